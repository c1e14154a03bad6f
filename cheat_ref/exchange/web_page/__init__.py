"""One page to send to the group. It has no scripts, and loads nothing.

Each part is a section that CSS shows while it is the link's target. Without that, it is one scroll.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from cheat_ref.exchange.archive import Archive
from cheat_ref.exchange.web_page import charts
from cheat_ref.exchange.web_page.contests import Contest, contests_of, featured
from cheat_ref.league import ratings
from cheat_ref.league.feats import Feats
from cheat_ref.league.profile import profiles
from cheat_ref.league.recap import facts, is_amended, recap
from cheat_ref.league.standings import gaps_note, with_gaps
from cheat_ref.league.titles import titles
from cheat_ref.ledger.listing import GameSummary
from cheat_ref.ledger.players import Players
from cheat_ref.ledger.records import Record
from cheat_ref.support.dates import date_words
from cheat_ref.support.text import counted, joined, name_key, ordinal, truthy


class NightInBrief(NamedTuple):
    id: str
    date: str
    games: str
    winners: str


class GameInFull:
    def __init__(self, game: GameSummary, record: Record, rescored_in: str | None) -> None:
        story = recap(record)
        self.summary, self.story, self.has_result = game, story.lines, bool(record.places)
        self.heading, self.is_amended = f"Game {game.number}{_outcome(game)}", is_amended(record)
        self.facts = ", ".join(truthy((facts(record, with_date=False), game.league)))
        self.hands: dict[str, str] = {}  # as SVG paths
        key = []
        if any(n for counts in story.hands.values() for n in counts[1:]):
            most = max(n for counts in story.hands.values() for n in counts if n)
            self.hands = {name: charts.hand_path(each, most) for name, each in story.hands.items()}
            key.append(f"Lines show cards held (0 to {most}){', where known' * game.gaps}.")
        if self.has_result and not all(seat.place for seat in game.seats):
            key.append("? is a place that was not recorded.")
        if rescored_in:
            key.append(f"{rescored_in} scores it by its own scale.")
        self.key = " ".join(key)  # to the table


def write(archive: Archive) -> Iterator[str]:
    """The page in pieces, so that only one night's games are in memory at a time."""
    from cheat_ref.support.templates import template

    ledger, games = archive.ledger, [game for game in archive.games if not game.was_redealt]
    hidden, people = Players(ledger).hidden(), {each.shown for each in Players(ledger).people()}
    names = sorted({seat.name for game in games for seat in game.seats} & people, key=name_key)
    groups, feats = contests_of(archive, hidden), Feats(archive.shown_standings, games)
    contests = [each for group in groups.values() for each in group]
    race, champion = featured(archive, groups)
    profile = profiles(archive.scored_games, archive.method)
    nights = [_in_brief(list(run)) for _, run in groupby(games, lambda game: game.night)][::-1]
    return template(Path(__file__).parent / "templates" / "page.html").generate(
        title=f"{archive.year} in review" if archive.year else "",
        summary=_summary(archive),
        ids={name: f"p{number}" for number, name in enumerate(names, 1)},
        numbers={game.number for game in games},
        race=race,
        champion=champion,
        groups=groups,
        contests=contests,
        standings=archive.shown_standings,
        footnote=f"{ratings.EXPLANATION} {gaps_note(with_gaps(games))}",
        titles=list(titles(archive.shown_standings)),
        profiles=(profile(name) for name in names),
        crowns=lambda name: [each for each in contests if name in each.champions],
        last_night=next((each for each in nights if each.winners), None),
        calendar=_calendar(nights),
        nights=_nights_in_full(archive, feats, contests),
        points=archive.points,
        feats=feats,
        charts=charts,
        counted=counted,
        date_words=date_words,
        ordinal=ordinal,
    )


def _summary(archive: Archive) -> str:
    nights = [game.night for game in archive.games if game.night]
    span = " to ".join(dict.fromkeys(map(date_words, nights[:1] + nights[-1:])))
    scored = counted(sum(game.counts for game in archive.games), "scored game")
    return ", ".join(truthy((scored, span, archive.scale)))


def _night_id(night: str | None) -> str:
    return f"n{night or 'undated'}"


def _nights_in_full(
    archive: Archive, feats: Feats, contests: Sequence[Contest]
) -> Iterator[tuple[str, str, Iterator[GameInFull]]]:
    """Latest first. `feats` hears of each game as it is read."""
    rescored = {number: each.title for each in contests for number in each.season.rescored}

    def read() -> Iterator[GameInFull]:
        for game, record in archive.records(newest_first=True):
            if not game.was_redealt:
                feats.consider(game, record)
                yield GameInFull(game, record, rescored.get(game.number))

    for night, games in groupby(read(), lambda game: game.summary.night):
        yield _night_id(night), date_words(night), games


def _outcome(game: GameSummary) -> str:
    if game.void or game.status != "finished":
        return f": {'void' if game.void else game.status}"
    if winners := joined(seat.name for seat in game.seats if seat.place == 1):
        return f": {winners} won"
    losers = joined(seat.name for seat in game.seats if seat.last)
    return f": {losers} lost" if losers else ""


def _in_brief(games: Sequence[GameSummary]) -> NightInBrief:
    wins = Counter(s.name for game in games if game.counts for s in game.seats if s.place == 1)
    won = joined(name if times == 1 else f"{name} (×{times})" for name, times in wins.most_common())
    night = games[0].night
    return NightInBrief(_night_id(night), date_words(night), counted(len(games), "game"), won)


def _calendar(nights: Sequence[NightInBrief]) -> dict[str, dict[str, list[NightInBrief]]]:
    """By year and month, latest first."""
    years: dict[str, dict[str, list[NightInBrief]]] = {}
    for night in nights:
        *_, month, year = ("Undated", "Undated") if " " not in night.date else night.date.split()
        years.setdefault(year, {}).setdefault(month, []).append(night)
    return years
