"""The scoreboard, one player's figures, and the list of games."""

from collections.abc import Iterator, Sequence, Set
from itertools import combinations

from cheat_ref.league import ratings, titles
from cheat_ref.league.profile import Profile
from cheat_ref.league.race import Honours, changes_of_champion, method_words, race_words
from cheat_ref.league.seasons import Season
from cheat_ref.league.standings import Award, Standing, gaps_note, unfinished
from cheat_ref.ledger.listing import GameSummary
from cheat_ref.referee.replies import Scores
from cheat_ref.support.dates import date_words
from cheat_ref.support.text import counted, joined, truthy
from cheat_ref.views.charts import sparkline
from cheat_ref.wording.blocks import Block, Grid, Notice, Verbatim
from cheat_ref.wording.narration import Phrase

_MOST_NAMED = 6
_MOST_TOLD = 8
_FIGURES = ("Games", "Wins", "Points", "Won", "Points a game", "Rating", "Form")
_TOTALS = {"Calls": "calls", "Catches": "catches", "Times caught": "caught"}


def _standings_table(players: Sequence[Standing], in_full: bool = True) -> Grid:
    """Without the columns that would be empty."""
    headings = ("#", "Player", ">Games", ">Wins", ">Points", ">Win %", ">Avg", "Rating", "Form")
    rows = [(each.position, each.name, *each.figures) for each in players]
    return _filled_columns(headings if in_full else headings[: headings.index(">Win %")], rows)


def _filled_columns(headings: Sequence[str], rows: Sequence[Sequence[object]]) -> Grid:
    columns = [at for at in range(len(headings)) if any(str(row[at]) for row in rows)]
    return Grid([headings[at] for at in columns], ([row[at] for at in columns] for row in rows))


def scores_table(scores: Scores) -> Iterator[Block]:
    yield Notice("", scores.heading, tone="strong")
    if scores.players:
        yield _standings_table(scores.players, scores.rated)


def race_page(season: Season, hidden: Set[str] = frozenset()) -> Iterator[Block]:
    by_average = season.terms.rank_by == "average"
    yield from scores_table(Scores(season.title, season.table(hidden), rated=by_average))
    yield Notice(*map(str, season.awards), indent=2)
    if season.is_over:
        yield Notice("", [Phrase(f" {race_words(season)} ", "highlight")], "")
    else:
        yield Notice(race_words(season))


def champion_news(before: Honours, after: Honours) -> Notice:
    news = list(changes_of_champion(before, after))
    if earlier := news[:-_MOST_TOLD]:
        others = counted(len(earlier), "other season")
        news = [f"The champions of {others} have changed too.", *news[-_MOST_TOLD:]]
    return Notice(*news, tone="good", vital=True)


def league_page(seasons: Sequence[Season], hidden: Set[str]) -> Iterator[Block]:
    *over, now = seasons
    yield from race_page(now, hidden)
    if method := method_words(now.league.terms):
        yield Notice(f"In this league: {', '.join(method)}.", tone="faint")
    if over:
        rows = (
            (s.number, joined(s.leaders), s.best, s.scored, date_words(s.games[-1].night))
            for s in over
        )
        yield Notice("")
        yield Grid((">Season", "Champion", ">Points", ">Games", "Last game"), rows)
    yield from unfinished_note(now.games)


def scoreboard_page(
    heading: str, players: Sequence[Standing], race: str = "", awards: Sequence[Award] = ()
) -> Iterator[Block]:
    yield Notice(heading, "", tone="strong")
    yield _standings_table(players)
    yield Notice(*map(str, awards), indent=2)
    if race:
        yield Notice("", race, tone="good")
    if held := [str(title) for title in titles.titles(players)]:
        yield Notice("", *held, indent=2)


def for_sharing(heading: str, players: Sequence[Standing], race: str) -> Verbatim:
    """Plain lines that need no fixed-width font."""
    lines = [
        f"{player.rank}{'=' if player.is_shared else '.'} {player.name}: "
        f"{counted(player.points, 'pt')}, "
        f"{counted(player.wins, 'win')} in {counted(player.games, 'game')}"
        for player in players
    ]
    closing = [race] if race else map(str, titles.titles(players))
    return Verbatim("\n".join((heading, *lines, *closing)))


def unfinished_note(games: Sequence[GameSummary], aside: bool = False) -> Iterator[Block]:
    if numbers := unfinished(games):
        listed = joined(map(str, numbers[-_MOST_NAMED:]))
        yield Notice(
            f"{counted(len(numbers), 'unfinished game')} not counted ({listed}). Resume with "
            f"`cheat-ref play --game {numbers[-1]}`, or give the result with `cheat-ref amend`.",
            tone="warning",
            aside=aside,
        )


def profile_page(profile: Profile, width: int) -> Iterator[Block]:
    player = profile.standing
    if not player.games:
        yield Notice(f"{player.name} has no scored games yet.")
        return
    record = (
        counted(player.games, "game"),
        f"{counted(player.wins, 'win')} ({player.win_percent:.0f}%)",
        counted(player.points, "point"),
    )
    yield Notice(f"{player.name}: {', '.join(record)}", tone="strong")
    history = [ratings.START, *(rating.value for rating in player.ratings)]
    trend = sparkline(history, min(40, max(10, width - 30)))
    if not player.rating.provisional:
        yield Notice(f"Rating {player.rating}  {trend}  best {max(history)}")
    yield Notice(f"Form {player.form}. Longest winning streak: {player.longest_streak}.")
    if profile.games_with_moves:
        yield from _moves(profile)
    yield Notice("")
    if len(profile.by_rules) > 1:
        yield Grid(("Rules", ">Games", ">Wins", ">Points"), profile.by_rules)
        yield Notice("")
    rows = ((r.name, r.games, r.ahead, r.behind, r.level) for r in profile.rivalries)
    yield Grid(("Head to head", ">Games", ">Ahead", ">Behind", ">Level"), rows)
    if rival := profile.nemesis:
        yield Notice("", f"Nemesis: {rival.name}, ahead in {rival.behind} of {rival.games} games.")


def side_by_side(profiles: Sequence[Profile]) -> Iterator[Block]:
    players = [each.standing for each in profiles]
    rows: list[tuple[object, ...]] = [
        (label, *(each.figures[at] for each in players)) for at, label in enumerate(_FIGURES)
    ]
    if any(each.games_with_moves for each in profiles):
        rows += [(label, *(each.total(key) for each in players)) for label, key in _TOTALS.items()]
    rows = [row for row in rows if any(map(str, row[1:]))]
    yield Grid(("", *(f">{each.name}" for each in players)), rows)
    yield Notice("")
    for one, other in combinations(profiles, 2):
        name, theirs = one.standing.name, other.standing.name
        met = next((each for each in one.rivalries if each.name == theirs), None)
        yield Notice(
            f"In {counted(met.games, 'game')} together, {name} finished ahead in {met.ahead}, "
            f"and {theirs} in {met.behind}."
            if met
            else f"{name} and {theirs} have no scored game together."
        )


def _moves(profile: Profile) -> Iterator[Block]:
    total = profile.standing.total
    calls, catches = total("calls"), total("catches")
    games = counted(profile.games_with_moves, "game")
    yield Notice("", f"In {games} with the moves kept", tone="strong")
    yield Notice(
        f"  {counted(total('claims'), 'claim')}: "
        f"{total('challenged')} called, {total('caught')} caught",
        f"  {counted(calls, 'call')}: "
        f"{counted(catches, 'catch', 'catches')}, {counted(calls - catches, 'wrong call')}",
        f"  {counted(total('picked_up'), 'card')} picked up, "
        f"{counted(total('sets'), 'set')} discarded",
    )
    yield Notice(*truthy([gaps_note(profile.games_with_gaps)]), tone="faint")


def games_table(games: Sequence[GameSummary]) -> Grid:
    rows = []
    for game in games:
        places = ". ".join(truthy((game.result_words, game.note)))
        rows.append((game.number, date_words(game.night), game.league or "", game.rules, places))
    return _filled_columns((">Game", "Date", "League", "Rules", "Places"), rows)
