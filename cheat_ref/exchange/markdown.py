"""The standings and each game's recap, as Markdown."""

from collections.abc import Iterator

from cheat_ref.exchange.archive import Archive
from cheat_ref.league import ratings
from cheat_ref.league.recap import facts, recap
from cheat_ref.league.standings import gaps_note, with_gaps
from cheat_ref.league.titles import titles
from cheat_ref.support.text import markdown_text, ordinal


def write(archive: Archive) -> Iterator[str]:
    scale = f", {markdown_text(archive.scale)}" if archive.scale else ""
    yield f"# Cheat\n\n## Standings{scale}\n\n"
    yield "| # | Player | Games | Wins | Points | Won | Per game | Rating | Form |\n"
    yield "|--:|---|--:|--:|--:|--:|--:|--:|---|\n"
    for player in archive.shown_standings:
        cells = (player.position, markdown_text(player.name), *player.figures)
        yield f"| {' | '.join(map(str, cells))} |\n"
    yield (f"\n{ratings.EXPLANATION} {gaps_note(with_gaps(archive.games))}".rstrip() + "\n\n")
    yield from (f"- {markdown_text(str(title))}\n" for title in titles(archive.shown_standings))
    yield "\n## Games\n"
    for game, record in archive.records(newest_first=True):
        yield f"\n### Game {game.number}: {markdown_text(facts(record))}\n\n"
        places = (f"{ordinal(s.place) if s.place else ''} {s.name}".strip() for s in game.by_place)
        yield f"{markdown_text(', '.join(places))}\n\n"
        yield from (f"- {markdown_text(line)}\n" for line in recap(record).lines)
