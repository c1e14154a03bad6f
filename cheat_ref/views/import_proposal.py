"""How a file would be read, for its owner to accept or change."""

from collections.abc import Iterator, Sequence
from itertools import groupby, islice

from cheat_ref.exchange.incoming import Guess, Sample, flag_words
from cheat_ref.exchange.proposal import Unconfirmed
from cheat_ref.ledger.records import Record
from cheat_ref.support.dates import date_words
from cheat_ref.support.errors import Refusal
from cheat_ref.support.text import counted, joined, safe
from cheat_ref.views.wrapping import cells
from cheat_ref.wording.blocks import Block, Notice
from cheat_ref.wording.narration import Line, Phrase, Tone

_WIDEST_CELL = 16
_GAP = 2
_MOST_FAULTS = 8
_MOST_PLAYERS = 60


def proposal_blocks(proposal: Unconfirmed, width: int) -> Iterator[Block]:
    yield Notice(f"Nothing is stored yet. Is this how {proposal.file} reads?", tone="strong")
    for sample in _different(proposal.samples):
        alike = [each.table for each in proposal.samples if each.columns == sample.columns]
        yield Notice(*(("", f"{joined(alike)}:") if sample.table else ()), tone="strong")
        yield Notice(*_bands(sample, width))
    if proposal.games:
        yield Notice("", f"That makes {counted(proposal.games, 'game')}, starting:", tone="strong")
        yield Notice(*(f"  {_sentence(game)}" for game in proposal.first_games), indent=4)
        yield Notice("", "Wins, of games played:", tone="strong")
        yield Notice(*_totals(proposal.totals, width))
    if proposal.faults:
        yield Notice("", f"{counted(len(proposal.faults), 'game')} can't be read so:", tone="bad")
        yield Notice(*islice(_faults(proposal.faults), _MOST_FAULTS), indent=4)
    if proposal.cautions:
        yield Notice("", *proposal.cautions[:_MOST_FAULTS], tone="warning", indent=2)
    if proposal.guesses:
        yield Notice("", "To check:", tone="strong")
    for guess in {each.words: each for each in proposal.guesses}.values():
        yield Notice(_guess_line(guess), indent=4)
    yield Notice("")


def _different(samples: Sequence[Sample]) -> list[Sample]:
    """One for each layout, since a workbook may have a tab for every night."""
    return [*{tuple(each.columns): each for each in reversed(samples)}.values()][::-1]


def _bands(sample: Sample, width: int) -> Iterator[Line]:
    """The columns side by side, and then again below for those that don't fit."""
    bands: list[list[list[Phrase]]] = []
    used = width
    for at, column in enumerate(sample.columns):
        is_left_out = column.role == "ignored"
        tone: Tone = "warning" if column.is_guessed else "faint" if is_left_out else "accent"
        role = f"{column.number} {column.role}{'?' if column.is_guessed else ''}"
        texts = (_cut(row[at]) for row in sample.rows)
        phrases = [
            Phrase(role, tone),
            Phrase(_cut(column.heading), "faint" if is_left_out else "strong"),
            *(Phrase(text, "faint" if is_left_out else "plain") for text in texts),
        ]
        room = _GAP + max(cells(each.text) for each in phrases)
        if used + room > width:
            bands.append([])
            used = 0
        used += room
        bands[-1].append([_padded(each, room) for each in phrases])
    rows = len(sample.rows) if len(bands) == 1 else 2 if len(bands) < 4 else 1
    for band in bands:
        lines = [list(line) for line in zip(*band, strict=True)][: 2 + rows]
        yield from ([], *(line for line in lines if any(each.text.strip() for each in line)))


def _cut(text: str) -> str:
    text = safe(text[: 2 * _WIDEST_CELL])
    while cells(text) > _WIDEST_CELL:
        text = f"{text[:-2]}…"
    return text


def _padded(phrase: Phrase, room: int) -> Phrase:
    text = " " * _GAP + phrase.text
    return Phrase(text + " " * (room - cells(text)), phrase.tone)


def _sentence(game: Record) -> str:
    seats = sorted(zip(game.places or (), game.names, strict=False), key=lambda s: s[0] or 99)
    groups = [(at, [name for _, name in each]) for at, each in groupby(seats, lambda s: s[0])]
    (_, winners), *rest = groups
    after = "".join(f", {'then' if at else 'ahead of'} {joined(names)}" for at, names in rest)
    return f"{date_words(game.played)}: {joined(winners)} won{after}."


def _totals(totals: Sequence[tuple[str, int, int]], width: int) -> Iterator[Line]:
    texts = [f"{name} {wins:,} of {games:,}" for name, games, wins in totals[:_MOST_PLAYERS]]
    room = 2 * _GAP + max(map(cells, texts), default=0)
    across = max(1, width // room)
    for start in range(0, len(texts), across):
        yield [_padded(Phrase(text), room) for text in texts[start : start + across]]
    if len(totals) > len(texts):
        yield [Phrase(f"  …and {len(totals) - len(texts):,} more.")]


def _faults(faults: Sequence[Refusal]) -> Iterator[str]:
    """Each cause once."""
    lines: dict[str, list[str]] = {}
    for fault in faults:
        lines.setdefault(f"{fault.message} {fault.advice}", []).append(str(fault.line))
    for words, (first, *others) in lines.items():
        more = f" and {len(others):,} more" if others else ""
        yield f"  Line {first}{more}: {words}"


def _guess_line(guess: Guess) -> Line:
    others = [flag_words(way) for way in guess.ways if way != guess.flag]
    ways = f" {'Say' if guess.blocks else 'If not:'} {joined(others, 'or')}" if others else ""
    return [Phrase("  ? ", "warning"), Phrase(guess.words), Phrase(ways, "accent")]
