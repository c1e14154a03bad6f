"""One game: its log, its recap, and the reasons for its last ruling."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from cheat_ref.game.cards import claim_words
from cheat_ref.game.live_game import LiveGame
from cheat_ref.league.recap import Recap, facts
from cheat_ref.ledger.records import Record
from cheat_ref.support.text import counted, joined
from cheat_ref.views.announcements import result, seal_of
from cheat_ref.views.charts import hand_chart
from cheat_ref.views.wrapping import cells, spaced
from cheat_ref.wording.blocks import Block, Listing, Notice
from cheat_ref.wording.game_log import Numbered
from cheat_ref.wording.narration import Line, Phrase
from cheat_ref.wording.why import Reason

if TYPE_CHECKING:
    from cheat_ref.audit import Lie

_LINE_COLUMN = 20


def game_log(entries: Sequence[Numbered]) -> Iterator[Block]:
    if not entries:
        yield Notice("Nothing has been said in this game yet.")
    items = []
    for number, line, text in entries:
        gap = " " * max(2, _LINE_COLUMN - cells(line))
        phrases = [Phrase(line, "strong"), Phrase(gap + text, "faint")]
        items.append((Phrase(f"{number:>3} "), phrases))
    yield Listing(items)


def steps(reasons: Sequence[Reason]) -> Iterator[Block]:
    items: list[tuple[Phrase, Line]] = []
    for step, reason in enumerate(reasons, 1):
        items.append((Phrase(f"{step:>2}. "), [Phrase(reason.fact, "strong")]))
        if reason.because:
            items.append((Phrase(""), [Phrase(reason.because)]))
    yield Listing(items)


def audit_page(game: LiveGame, lies: Sequence["Lie"], record_fits: bool) -> Iterator[Block]:
    names, all_known = game.table.names, game.table.cards is not None
    for lie in lies:
        claim = f"{names[lie.seat]} claimed {claim_words(lie.count, lie.rank)}."
        number = Phrase(f"Claim {lie.claim}:", "faint")
        yield Notice(spaced([number, Phrase(claim, "strong"), Phrase(lie.reason)]), indent=2)
    if not record_fits:
        yield Notice("No deal fits this record, so something was mistyped, and nobody is accused.")
    elif all_known:
        count = counted(len(lies), "lie")
        yield Notice(f"{count} got away. Every card was known, so that is all of them.")
    else:
        count = counted(len(lies), "uncalled claim")
        yield Notice(f"{count} can be proved false. There may be more.")
    if game.table.has_gaps:
        gaps = "This game has gaps, and only claims that were heard in full are judged."
        yield Notice(gaps, tone="faint")
    if not any(game.setup.hands):
        yield Notice('To prove more, log the deal next time: --hand "Ann=7h 7s K …"', tone="faint")


def recap_page(record: Record, story: Recap, width: int) -> Iterator[Block]:
    yield Notice(f"Game {record.number}: {facts(record)}", tone="strong")
    if not record.places:
        yield Notice(f"  Players: {joined(record.names)}")
    yield from result(record)
    if story.note:
        yield Notice(f"Note: {story.note}")
    if record.moves:
        unsure = " (· is not known)" if record.has_gaps else ""
        yield Notice("", f"Cards in hand, from the deal on{unsure}", tone="strong")
        yield Notice(*hand_chart(story.hands, min(width, 100)))
    yield from _moments("Turning points", story.turning_points)
    yield from _moments("Rule changes, overrulings and notes", story.rulings)
    if story.amendments:
        yield Notice("", *story.amendments, tone="warning")
    yield from seal_of(record)


def _moments(heading: str, moments: Iterable[tuple[int, str]]) -> Iterator[Block]:
    if items := [(Phrase(f"{number:>5} ", "faint"), [Phrase(text)]) for number, text in moments]:
        yield Notice("", heading, tone="strong")
        yield Listing(items)
