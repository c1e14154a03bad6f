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
from cheat_ref.exchange.web_page.games import Nights, night_id
from cheat_ref.league import ratings
from cheat_ref.league.feats import Feats
from cheat_ref.league.profile import profiles
from cheat_ref.league.standings import gaps_note, with_gaps
from cheat_ref.league.titles import titles
from cheat_ref.ledger.listing import GameSummary
from cheat_ref.ledger.players import Players
from cheat_ref.support.dates import date_words
from cheat_ref.support.text import counted, joined, name_key, truthy


class NightInBrief(NamedTuple):
    id: str
    date: str
    games: str
    winners: str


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
    nights = [_in_brief(list(run)) for _, run in groupby(games, night_id)][::-1]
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
        crowns=lambda name: _won_by(name, contests),
        last_night=next((each for each in nights if each.winners), None),
        calendar=_calendar(nights),
        nights=Nights(archive, feats, contests),
        feats=feats,
        charts=charts,
        counted=counted,
        date_words=date_words,
    )


def _summary(archive: Archive) -> str:
    nights = [game.night for game in archive.games if game.night]
    span = " to ".join(dict.fromkeys(map(date_words, nights[:1] + nights[-1:])))
    scored = counted(sum(game.counts for game in archive.games), "scored game")
    return ", ".join(truthy((scored, span, archive.scale)))


def _won_by(name: str, contests: Sequence[Contest]) -> list[Contest]:
    return [each for each in contests if name in each.champions]


def _in_brief(games: Sequence[GameSummary]) -> NightInBrief:
    wins = Counter(s.name for game in games if game.counts for s in game.seats if s.place == 1)
    won = joined(name if times == 1 else f"{name} (×{times})" for name, times in wins.most_common())
    first = games[0]
    return NightInBrief(night_id(first), date_words(first.night), counted(len(games), "game"), won)


def _calendar(nights: Sequence[NightInBrief]) -> dict[str, dict[str, list[NightInBrief]]]:
    """By year and month, latest first."""
    years: dict[str, dict[str, list[NightInBrief]]] = {}
    for night in nights:
        *_, month, year = ("Undated", "Undated") if " " not in night.date else night.date.split()
        years.setdefault(year, {}).setdefault(month, []).append(night)
    return years
