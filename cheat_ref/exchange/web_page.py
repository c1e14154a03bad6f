"""One page to send to the group. It has no scripts, and loads nothing."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import NamedTuple

from cheat_ref.exchange.archive import Archive
from cheat_ref.exchange.line_chart import Chart, Points, line_charts
from cheat_ref.league import ratings
from cheat_ref.league.points import points
from cheat_ref.league.race import race_words
from cheat_ref.league.recap import facts, recap
from cheat_ref.league.seasons import Season, latest_played, seasons_of
from cheat_ref.league.standings import Standing, gaps_note, with_gaps
from cheat_ref.league.titles import titles
from cheat_ref.ledger.league_events import League
from cheat_ref.ledger.listing import GameSummary
from cheat_ref.ledger.players import Players
from cheat_ref.ledger.records import Record
from cheat_ref.support.dates import date_words
from cheat_ref.support.text import counted, joined, ordinal

_OPEN_GAMES = 3


class _Race(NamedTuple):
    season: Season
    words: str
    players: list[Standing]
    charts: list[Chart]
    won: list[Season]  # latest first


class _Entry(NamedTuple):
    """One game, as the page shows it."""

    night: str
    heading: str
    facts: str
    is_open: bool
    rows: list[tuple[str, ...]]
    charts: list[Chart]
    story: list[str]


def write(archive: Archive) -> Iterator[str]:
    """The page in pieces, so that only one game is in memory at a time."""
    from cheat_ref.support.templates import template

    nights = list(dict.fromkeys(game.night for game in archive.games if game.night))
    scored = [game.number for game in archive.games if game.counts]
    span = " to ".join(dict.fromkeys(map(date_words, nights[:1] + nights[-1:])))
    colours: dict[str, int] = defaultdict(count().__next__)
    league = None if archive.scoring else _racing(archive)  # a race has its own points
    last_night = [game for game in archive.games if game.night == archive.games[-1].night]
    unfolded = [game.number for game in last_night if game.counts][-_OPEN_GAMES:]
    return template(Path(__file__).parent / "templates" / "page.html").generate(
        summary=", ".join(filter(None, (counted(len(scored), "scored game"), span, archive.scale))),
        race=_race(archive, league, colours) if league else None,
        standings=archive.shown_standings,
        footnote=f"{ratings.EXPLANATION} {gaps_note(with_gaps(archive.games))}",
        titles=list(titles(archive.shown_standings)),
        ratings=_rating_charts(archive, colours),
        games=(
            _entry(archive, game, record, colours, game.number in unfolded)
            for game, record in archive.records(newest_first=True)
            if not game.was_redealt
        ),
        joined=joined,
        race_words=race_words,
        date_words=date_words,
    )


def _racing(archive: Archive) -> League | None:
    """The league that was asked for or is in use, or else that of the latest game to have one."""
    leagues = {league.name: league for league in archive.leagues()}
    if archive.league and archive.league.name in leagues:
        return archive.league
    return next((leagues[game.league] for game in reversed(archive.games) if game.league), None)


def _race(archive: Archive, league: League, colours: Mapping[str, int]) -> _Race:
    seasons, numbers = seasons_of(archive.ledger, league), {game.number for game in archive.games}
    season = latest_played([s for s in seasons if any(g.number in numbers for g in s.games)])
    hidden = season.left_out(Players(archive.ledger).hidden())
    players = season.table(hidden)
    caption = f"Points over {counted(season.scored, 'game')}"
    charts = line_charts(_running_totals(season, players), colours, caption)
    won = [each for each in reversed(seasons) if each.is_over]
    return _Race(season, race_words(season), players, charts, won)


def _running_totals(season: Season, players: Sequence[Standing]) -> Mapping[str, Points]:
    totals: dict[str, list[tuple[int, float]]] = {player.name: [(0, 0)] for player in players}
    for nth, game in enumerate((game for game in season.games if game.counts), 1):
        earned = {seat.name: points(seat, game.seats, game.scoring) for seat in game.seats}
        for name, so_far in totals.items():
            so_far.append((nth, so_far[-1][1] + earned.get(name, 0)))
    return totals


def _rating_charts(archive: Archive, colours: Mapping[str, int]) -> list[Chart]:
    order = {game.number: n for n, game in enumerate((g for g in archive.games if g.counts), 1)}
    series = {
        player.name: [
            (order[player.ratings[0].game] - 1, ratings.START),
            *((order[rating.game], rating.value) for rating in player.ratings),
        ]
        for player in sorted(archive.shown_standings, key=lambda player: -player.games)
    }
    return line_charts(series, colours, f"Rating over {counted(len(order), 'game')}")


def _outcome(game: GameSummary) -> str:
    if game.void or game.status != "finished":
        return f": {'void' if game.void else game.status}"
    winners = joined(seat.name for seat in game.seats if seat.place == 1)
    losers = joined(seat.name for seat in game.seats if seat.last)
    return f": {winners} won" if winners else f": {losers} lost" if losers else ""


def _entry(
    archive: Archive, game: GameSummary, record: Record, colours: Mapping[str, int], is_open: bool
) -> _Entry:
    rows: list[tuple[str, ...]] = []
    for seat in game.by_place:
        earned = archive.points(game, seat)
        place = ordinal(seat.place) if seat.place else "?"
        left = f"{seat.cards_left} left" if seat.cards_left else ""
        rows.append((place, seat.name, left, "" if earned is None else counted(earned, "pt")))
    story, charts = recap(record), []
    if record.moves:
        series = {name: list(enumerate(counts)) for name, counts in story.hands.items()}
        extent = "where known" if game.gaps else "from the deal to the end"
        charts = line_charts(series, colours, f"Cards in hand, {extent}", low=0)
    about = ", ".join(filter(None, (facts(record, with_date=False), game.league)))
    heading = f"Game {game.number}{_outcome(game)}"
    return _Entry(date_words(game.night), heading, about, is_open, rows, charts, story.lines)
