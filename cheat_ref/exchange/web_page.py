"""One page to send to the group. It has no scripts, and loads nothing."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from html import escape
from itertools import count
from pathlib import Path

from cheat_ref.exchange.archive import Archive
from cheat_ref.exchange.svg import line_chart
from cheat_ref.league import ratings
from cheat_ref.league.recap import facts, recap
from cheat_ref.league.standings import TIE_BREAK
from cheat_ref.league.titles import titles
from cheat_ref.ledger.listing import GameSummary
from cheat_ref.ledger.records import Record
from cheat_ref.support.dates import date_words
from cheat_ref.support.text import counted, joined, ordinal

_OPEN_GAMES = 3
_MOST_RATED = 8
_HEADINGS = ("#", "Player", "Games", "Wins", "Points", "Avg", "Rating", "Form")


def write(archive: Archive) -> Iterator[str]:
    style = (Path(__file__).parent / "page.css").read_text(encoding="utf-8")
    nights = list(dict.fromkeys(game.night for game in archive.games if game.night))
    scored = [game.number for game in archive.games if game.counts]
    span = " to ".join(dict.fromkeys(map(date_words, nights[:1] + nights[-1:])))
    yield (
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        '<link rel="icon" href="data:,">\n<title>Cheat: the standings</title>\n'
        f"<style>{style}</style>\n"
        '<header><span aria-hidden="true">♠ ♥ ♣ ♦</span><h1>Cheat</h1>'
        f"<p>{counted(len(scored), 'scored game')}{span and ', '}{span}</p></header>\n<main>\n"
    )
    colours: dict[str, int] = defaultdict(count().__next__)
    if archive.standings:
        yield from _standings(archive)
        yield _rating_chart(archive, colours)
    yield "<h2>Games</h2>\n" if archive.games else "<p>No games yet.</p>\n"
    for game, record in archive.records(newest_first=True):
        yield "".join(_game(archive, game, record, colours, game.number in scored[-_OPEN_GAMES:]))
    yield "</main>\n<footer>Kept with cheat-ref</footer>\n</html>\n"


def _standings(archive: Archive) -> Iterator[str]:
    yield '<h2>Standings</h2>\n<section><table class="standings"><tr>'
    yield "".join(f"<th>{heading}</th>" for heading in _HEADINGS) + "</tr>\n"
    for position, player in enumerate(archive.standings, 1):
        cells = (position, escape(player.name), *player.figures)
        yield f"<tr>{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>\n"
    yield f"</table><small>{ratings.EXPLANATION} {TIE_BREAK}</small></section>\n"
    yield '<div class="titles">'
    for title in titles(archive.standings):
        holder = escape(joined(title.players))
        yield f"<section><small>{title.title}</small><b>{holder}</b>{title.figure}</section>"
    yield "</div>\n"


def _rating_chart(archive: Archive, colours: Mapping[str, int]) -> str:
    order = {game.number: n for n, game in enumerate((g for g in archive.games if g.counts), 1)}
    regulars = sorted(archive.standings, key=lambda player: -player.games)[:_MOST_RATED]
    series = {
        player.name: [
            (order[player.ratings[0].game] - 1, ratings.START),
            *((order[rating.game], rating.value) for rating in player.ratings),
        ]
        for player in regulars
    }
    chart = line_chart(series, colours, f"Rating over {counted(len(order), 'game')}")
    return f"<h2>Ratings</h2>\n<section>{chart}</section>\n"


def _game(
    archive: Archive, game: GameSummary, record: Record, colours: Mapping[str, int], is_open: bool
) -> Iterator[str]:
    winners = joined(seat.name for seat in game.seats if seat.place == 1)
    losers = joined(seat.name for seat in game.seats if seat.last)
    outcome = f": {winners} won" if winners else f": {losers} lost" if losers else ""
    yield f"<details{' open' * is_open}><summary><b>Game {game.number}{escape(outcome)}</b>"
    yield f"<small>{escape(facts(record))}</small></summary><table>"
    for seat in game.by_place:
        points = archive.points(game, seat)
        cells = (
            ordinal(seat.place) if seat.place else "–",
            escape(seat.name),
            f"{seat.cards_left} left" if seat.cards_left else "",
            "" if points is None else counted(points, "pt"),
        )
        yield f"<tr>{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>"
    yield "</table>"
    story = recap(record)
    if record.moves:
        series = {name: list(enumerate(counts)) for name, counts in story.hands.items()}
        yield line_chart(series, colours, "Cards in hand, from the deal to the end", low=0)
    moments = sorted(story.turning_points + story.rulings)
    lines = (*(moment.text for moment in moments), *story.amendments)
    yield f"<ul>{''.join(f'<li>{escape(line)}</li>' for line in lines)}</ul></details>\n"
