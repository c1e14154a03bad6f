"""The scoreboard, one player's figures, and the list of games."""

from collections.abc import Sequence
from dataclasses import astuple

from cheat_ref.league import ratings, titles
from cheat_ref.league.profile import Profile
from cheat_ref.league.seasons import Season
from cheat_ref.league.standings import TIE_BREAK, Standing, gaps_note, unfinished
from cheat_ref.ledger.listing import GameSummary
from cheat_ref.referee.replies import Scores
from cheat_ref.support.dates import date_words
from cheat_ref.support.text import counted, joined, truthy
from cheat_ref.terminal.charts import sparkline
from cheat_ref.terminal.screen import show, show_verbatim, width
from cheat_ref.terminal.tables import show_table
from cheat_ref.wording.narration import Phrase

_MOST_NAMED = 6


def show_standings(players: Sequence[Standing], rated: bool = True) -> None:
    rows = ((each.position, each.name, *each.figures) for each in players)
    headings = ("#", "Player", ">Games", ">Wins", ">Points", ">Win %", ">Avg", "Rating", "Form")
    shown = len(headings) if rated else headings.index(">Win %")
    show_table(headings[:shown], (row[:shown] for row in rows))


def show_scores(scores: Scores) -> None:
    show("", scores.heading, tone="strong")
    if scores.players:
        show_standings(scores.players, scores.rated)
    if scores.is_won:
        show("", [Phrase(f" {scores.race} ", "highlight")], "")
    elif scores.race:
        show(scores.race)


def show_champions(seasons: Sequence[Season]) -> None:
    if won := [each for each in seasons if each.is_over]:
        show("")
        show_table(
            (">Season", "Champion", ">Points", ">Games", "Last game"),
            (
                (s.number, joined(s.leaders), s.best, s.scored, date_words(s.games[-1].night))
                for s in won
            ),
        )


def show_scoreboard(heading: str, players: Sequence[Standing], race: str = "") -> None:
    show(heading, "", tone="strong")
    show_standings(players)
    if race:
        show("", race, tone="good")
    if held := [str(title) for title in titles.titles(players)]:
        show("", *held, indent=2)
    notes = (ratings.EXPLANATION, f"Form is recent places, latest last. {TIE_BREAK}")
    show("", *notes, titles.MINIMUMS, tone="faint")


def show_for_sharing(heading: str, players: Sequence[Standing], race: str) -> None:
    """Plain lines that need no fixed-width font."""
    lines = [
        f"{player.rank}{'=' if player.is_shared else '.'} {player.name}: "
        f"{counted(player.points, 'pt')}, "
        f"{counted(player.wins, 'win')} in {counted(player.games, 'game')}"
        for player in players
    ]
    closing = [race] if race else map(str, titles.titles(players))
    show_verbatim("\n".join((heading, *lines, *closing)))


def mention_unfinished(games: Sequence[GameSummary], error: bool = False) -> None:
    if numbers := unfinished(games):
        listed = joined(map(str, numbers[-_MOST_NAMED:]))
        show(
            f"{counted(len(numbers), 'unfinished game')} not counted ({listed}). Resume with "
            f"`cheat-ref play --game {numbers[-1]}`, or give the result with `cheat-ref amend`.",
            tone="warning",
            error=error,
        )


def show_profile(profile: Profile) -> None:
    player = profile.standing
    if not player.games:
        show(f"{player.name} has no scored games yet.")
        return
    record = (
        counted(player.games, "game"),
        f"{counted(player.wins, 'win')} ({player.win_percent:.0f}%)",
        counted(player.points, "point"),
    )
    show(f"{player.name}: {', '.join(record)}", tone="strong")
    history = [ratings.START, *(rating.value for rating in player.ratings)]
    trend = sparkline(history, min(40, max(10, width() - 30)))
    show(f"Rating {player.rating}  {trend}  best {max(history)}")
    show(f"Form {player.form}. Longest winning streak: {player.longest_streak}.")
    if profile.games_with_moves:
        _show_moves(profile)
    show("")
    if len(profile.by_rules) > 1:
        show_table(("Rules", ">Games", ">Wins", ">Points"), map(astuple, profile.by_rules))
        show("")
    rows = ((r.name, r.games, r.ahead, r.behind, r.level) for r in profile.rivalries)
    show_table(("Head to head", ">Games", ">Ahead", ">Behind", ">Level"), rows)
    if rival := profile.nemesis:
        show("", f"Nemesis: {rival.name}, ahead in {rival.behind} of {rival.games} games.")


def _show_moves(profile: Profile) -> None:
    total = profile.standing.total
    calls, catches = total("calls"), total("catches")
    show("", f"In {counted(profile.games_with_moves, 'game')} with the moves kept", tone="strong")
    show(
        f"  {counted(total('claims'), 'claim')}: "
        f"caught in {total('caught')} of {counted(total('challenged'), 'challenge')}",
        f"  {counted(calls, 'call')}: "
        f"{counted(catches, 'catch', 'catches')}, {counted(calls - catches, 'wrong call')}",
        f"  {counted(total('picked_up'), 'card')} picked up, "
        f"{counted(total('sets'), 'set')} discarded",
    )
    show(*truthy([gaps_note(profile.games_with_gaps)]), tone="faint")


def show_games(games: Sequence[GameSummary]) -> None:
    headings = [">Game", "Date", "Rules", "Places"]
    rows = [
        [g.number, date_words(g.night), g.rules, ". ".join(truthy((g.result_words, g.note)))]
        for g in games
    ]
    if any(game.league for game in games):
        headings.insert(2, "League")
        for row, game in zip(rows, games, strict=True):
            row.insert(2, game.league or "")
    show_table(headings, rows)
