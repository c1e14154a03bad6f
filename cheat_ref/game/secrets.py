"""Whether the answer to a line could tell its typist of a card that they may not see."""

from collections.abc import Container
from contextlib import suppress
from typing import Literal, TypeAlias

from cheat_ref.game import statements as said
from cheat_ref.game.claims import check_cards_named
from cheat_ref.game.engine import apply, first_refused, may
from cheat_ref.game.live_game import LiveGame
from cheat_ref.game.statements import Play, Statement
from cheat_ref.game.stored import Seat
from cheat_ref.game.table import Table
from cheat_ref.game.view import face_down, public_table
from cheat_ref.support.errors import BadInput, NeedsName, Refusal

# A move that is accepted is made in the open, so often only a refusal would give anything away.
Leak: TypeAlias = Literal["never", "if refused", "always"]

_CHANGES_NOTHING = said.Note | said.Foul
_NEEDS_NO_CARD = _CHANGES_NOTHING | said.Rule | said.Pass | said.Stands | said.SitOut | said.Return


def leak_in(
    game: LiveGame, statement: Statement, own: Container[Seat], is_alone: bool = False
) -> Leak:
    """For a virtual game. `own` has the hands that the typist may see.

    Raises any refusal that public facts give, where a hidden card might have changed its words.
    """
    if isinstance(statement, said.Undo | said.Redo):
        return "never"
    if isinstance(statement, said.Fix | said.Insert | said.Drop):
        return _leak_in_correction(game, statement, own)
    *earlier, last = said.plays_of(statement)
    for play in earlier:
        if not (isinstance(play, _NEEDS_NO_CARD) or (is_alone and isinstance(play, said.Discard))):
            raise BadInput(
                "In a virtual game, a move that plays or shows cards must end its line.",
                "None of that was taken. Type it a move at a time.",
            )
    accepted, table = first_refused(game.table, earlier)
    return _leak_in_play(table, last, own) if accepted == len(earlier) else "never"


def _leak_in_correction(
    game: LiveGame, correction: said.Fix | said.Insert | said.Drop, own: Container[Seat]
) -> Leak:
    start, is_insert = correction.number - 1, isinstance(correction, said.Insert)
    if not 0 <= start < len(game.steps) + is_insert:
        return "never"
    table, later = game.table_after(start), [step.play for step in game.steps[start:]]
    changed = [] if is_insert else [later.pop(0)]
    leak: Leak = "never"
    if not isinstance(correction, said.Drop):
        if isinstance(correction.play, _NEEDS_NO_CARD) and not may(table, correction.play):
            return "never"
        leak = _leak_in_play(table, correction.play, own)
        changed.append(correction.play)
    is_harmless = all(isinstance(play, _CHANGES_NOTHING) for play in changed)
    if is_harmless or all(isinstance(play, _NEEDS_NO_CARD) for play in later):
        return leak
    return "always"  # hidden cards decide whether the later plays still hold


def _leak_in_play(table: Table, play: Play, own: Container[Seat]) -> Leak:
    if isinstance(play, said.Now) and play.play and play.seat == table.turn:
        play = play.play
    if isinstance(play, said.Claim) and (table.turn if play.seat is None else play.seat) not in own:
        _check_publicly(table, play)
        check_cards_named(table, play)
        is_anyones_turn = play.seat not in (None, table.turn) and not play.allow
        return "if refused" if is_anyones_turn else "always"
    if isinstance(play, said.Discard):
        return _leak_in_discard(table, play, own)
    if isinstance(getattr(play, "finding", play), said.Flips) and table.claim:
        may_be_miscounted = table.options.count_lies or any(table.slipped_in_pile)
        return "if refused" if may_be_miscounted else "never"
    return "never"


def _leak_in_discard(table: Table, discard: said.Discard, own: Container[Seat]) -> Leak:
    seat = discard.seat
    if seat is None and table.options.discards == "after-pickup":
        seat = next(iter(table.takers), None)
    if seat in own:
        return "never"
    with suppress(NeedsName):  # the referee knows who holds the set
        _check_publicly(table, discard)
    return "if refused"


def _check_publicly(table: Table, play: Play) -> None:
    try:
        apply(public_table(table), face_down(play))
    except Refusal as refusal:
        if refusal.rule == "hand_size":
            refusal.advice = ""  # which is to count real cards again
        raise
