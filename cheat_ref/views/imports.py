"""What an import did, why it did nothing, or how it proposes to read a file."""

from collections.abc import Collection, Iterator, Sequence
from datetime import date
from itertools import groupby, islice

from cheat_ref.exchange.import_report import Report
from cheat_ref.exchange.incoming import Guess, Sample, SampleColumn, flag_words
from cheat_ref.exchange.proposal import Unconfirmed
from cheat_ref.exchange.sheets.headings import ROLES
from cheat_ref.language.finishing_order import Result, free_places
from cheat_ref.support.dates import Played, date_words
from cheat_ref.support.errors import Refusal
from cheat_ref.support.text import counted, joined, safe, truthy
from cheat_ref.views.wrapping import cells
from cheat_ref.wording.blocks import Block, Complaint, Grid, Notice, Verbatim
from cheat_ref.wording.narration import Line, Phrase, Tone

_WIDEST_CELL = 16
_GAP = 2
_MOST_FAULTS = 8
_MOST_PLAYERS = 60
_MOST_NAMED = 40
_GAMES_SHOWN = 3


def import_report(report: Report, dry_run: bool, width: int) -> Iterator[Block]:
    yield Notice(*(() if report.proposals else report.readings), indent=2)
    for problem in report.problems:
        if isinstance(problem, Unconfirmed):
            yield from proposal_blocks(problem, width)
            accept = f"If that is right, add {problem.way_in}. If not, edit"
            yield Notice(f"{accept if problem.way_in else 'Edit'} this and run it:")
            yield Verbatim(problem.command)
            yield Notice(f"The roles are {ROLES}." if problem.samples else "", tone="faint")
        else:
            yield Complaint(problem)
    if report.bad > len(report.problems):
        yield Notice(f"…and {report.bad - len(report.problems):,} more.", aside=True)
    if report.refused:
        rest = report.bad and report.added + report.extended and not report.unreadable
        advice = " Correct the file, or add --skip-bad to take the rest." if rest else ""
        yield Notice(f"Nothing was imported.{advice}", tone="warning", aside=True)
        return
    if report.new_players:
        names, more = report.new_players[:_MOST_NAMED], len(report.new_players) - _MOST_NAMED
        names += [f"{more} more"] if more > 0 else []
        yield Notice(f"New players: {joined(names)}.", indent=2)
    yield Notice(*report.cautions, *report.conflicts, tone="warning", indent=2)
    verb = "Would add" if dry_run else "Added"
    counts = (
        f"{verb} {counted(report.added, 'game')}{_span(report.nights)}",
        report.undated and f"{report.undated:,} of them undated",
        report.extended and f"{report.extended:,} extended",
        report.already_here and f"{report.already_here:,} already here",
        report.moved and f"{report.moved:,} of those moved into the league",
        report.corrected and f"{report.corrected:,} corrected",
        report.rule_files and counted(len(report.rule_files), "rule file"),
        report.player_changes and counted(report.player_changes, "change") + " to players",
        report.league_changes and counted(report.league_changes, "change") + " to leagues",
        report.bad and f"{report.bad:,} skipped",
    )
    yield Notice(f"{', '.join(truthy(counts))}.", tone="strong")
    if report.added and not dry_run:
        yield Notice("To take it back: cheat-ref import --undo", tone="faint")
    if report.is_remembered and not dry_run:
        yield Notice("The next sheet with these headings will be read the same way.", tone="faint")
    if report.totals:
        yield Notice("")
        yield Grid(("Player", ">Games", ">Wins"), report.totals)


def _span(nights: Collection[date]) -> str:
    """So that dates which were misread are seen at once."""
    ends = dict.fromkeys((min(nights), max(nights))) if nights else ()
    return f" ({' to '.join(map(date_words, ends))})" if ends else ""


def proposal_blocks(proposal: Unconfirmed, width: int) -> Iterator[Block]:
    yield Notice(f"Nothing is stored yet. Is this how {proposal.file} reads?", tone="strong")
    layouts: dict[tuple[SampleColumn, ...], list[Sample]] = {}
    for sample in proposal.samples:  # a workbook may have a tab for every night
        layouts.setdefault(tuple(sample.columns), []).append(sample)
    for alike in layouts.values():
        if alike[0].table:
            yield Notice("", f"{joined(each.table for each in alike)}:", tone="strong")
        yield Notice(*_bands(alike[0], width))
    if results := proposal.results:
        yield Notice("", f"That makes {counted(len(results), 'game')}, starting:", tone="strong")
        yield Notice(*(f"  {_sentence(*each)}" for each in results[:_GAMES_SHOWN]), indent=4)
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


def _sentence(played: Played, result: Result) -> str:
    """Those whose places aren't known come before anyone who is known to be last."""
    unknown = min(free_places(list(result.values())), default=0)
    order = sorted(result, key=lambda name: result[name] or unknown)
    (_, winners), *rest = [(place, joined(names)) for place, names in groupby(order, result.get)]
    after = "".join(f", {'then' if place else 'ahead of'} {names}" for place, names in rest)
    return f"{date_words(played)}: {winners} won{after}."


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
