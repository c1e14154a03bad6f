"""One game: its log, its recap, and the reasons for its last ruling."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from cheat_ref.game.cards import claim_words
from cheat_ref.game.live_game import LiveGame
from cheat_ref.league.recap import Recap, facts
from cheat_ref.ledger.records import Record
from cheat_ref.support.text import counted, joined
from cheat_ref.terminal.announcements import show_result, show_seal
from cheat_ref.terminal.charts import hand_chart
from cheat_ref.terminal.screen import cells, show, spaced, width
from cheat_ref.wording.game_log import Numbered
from cheat_ref.wording.narration import Phrase
from cheat_ref.wording.why import Reason

if TYPE_CHECKING:
    from cheat_ref.audit import Lie

_LINE_COLUMN = 20


def show_log(entries: Sequence[Numbered]) -> None:
    if not entries:
        show("Nothing has been said in this game yet.")
    for number, line, text in entries:
        gap = " " * max(2, _LINE_COLUMN - cells(line))
        show(
            [Phrase(f"{number:>3} "), Phrase(line, "strong"), Phrase(gap + text, "faint")], indent=4
        )


def show_reasons(reasons: Sequence[Reason]) -> None:
    for step, reason in enumerate(reasons, 1):
        show([Phrase(f"{step:>2}. "), Phrase(reason.fact, "strong")], indent=4)
        if reason.because:
            show(f"    {reason.because}", indent=4)


def show_audit(game: LiveGame, lies: Sequence["Lie"], record_fits: bool) -> None:
    names, all_known = game.table.names, game.table.cards is not None
    for lie in lies:
        claim = f"{names[lie.seat]} claimed {claim_words(lie.count, lie.rank)}."
        number = Phrase(f"Claim {lie.claim}:", "faint")
        show(spaced([number, Phrase(claim, "strong"), Phrase(lie.reason)]), indent=2)
    if not record_fits:
        show("No deal fits this record, so something was mistyped, and nobody is accused.")
    elif all_known:
        show(f"{counted(len(lies), 'lie')} got away. Every card was known, so that is all of them.")
    else:
        show(f"{counted(len(lies), 'unchallenged claim')} can be proved false. There may be more.")
    if game.table.has_gaps:
        show(
            "This game has gaps, and only claims that were heard in full are judged.", tone="faint"
        )
    if not any(game.setup.hands):
        show('To prove more, log the deal next time: --hand "Ann=7h 7s K …"', tone="faint")


def show_recap(record: Record, story: Recap) -> None:
    show(f"Game {record.number}: {facts(record)}", tone="strong")
    if not record.places:
        show(f"  Players: {joined(record.names)}")
    show_result(record)
    if story.note:
        show(f"Note: {story.note}")
    if record.moves:
        unsure = " (· is not known)" if record.has_gaps else ""
        show("", f"Cards in hand, from the deal on{unsure}", tone="strong")
        show(*hand_chart(story.hands, min(width(), 100)))
    _show_moments("Turning points", story.turning_points)
    _show_moments("Rule changes, overrulings and notes", story.rulings)
    if story.amendments:
        show("", *story.amendments, tone="warning")
    show_seal(record)


def _show_moments(heading: str, moments: Iterable[tuple[int, str]]) -> None:
    lines = [[Phrase(f"{number:>5} ", "faint"), Phrase(text)] for number, text in moments]
    if lines:
        show("", heading, tone="strong")
        show(*lines, indent=6)
