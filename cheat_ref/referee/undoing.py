"""`undo` and `redo`: of the last thing done, whichever command did it."""

from cheat_ref.game.statements import Redo, Undo
from cheat_ref.game.timeline import MOST_STATEMENTS
from cheat_ref.ledger import deeds, log
from cheat_ref.ledger.database import Ledger
from cheat_ref.ledger.deeds import Done
from cheat_ref.referee.sitting import Sitting
from cheat_ref.support.errors import Refusal


def next_to_reverse(ledger: Ledger, wish: Undo | Redo) -> Done:
    """Of everything that was done on this laptop."""
    is_redo = isinstance(wish, Redo)
    if done := deeds.latest(ledger, is_undone=is_redo):
        return done
    game, verb = log.current_game(ledger), "redo" if is_redo else "undo"
    advice = f"For a line of game {game}: cheat-ref {verb} --game {game}" if game else ""
    raise Refusal("undo", f"There is nothing to {'restore' if is_redo else 'take back'}.", advice)


def reverse_deed(ledger: Ledger, done: Done, wish: Undo | Redo, at_table: int | None = None) -> str:
    """Anything but a line, which its game's referee takes back. Says what it was."""
    from cheat_ref.ledger.reversal import turn_over

    assert done.deed is not None
    if done.deed.other_way:
        message = f"The last thing done was {done.deed.words}, which can't be taken back."
        raise Refusal("undo", message, done.deed.other_way)
    turn_over(ledger, done, isinstance(wish, Redo), at_table)
    return f"{'Restored' if isinstance(wish, Redo) else 'Took back'} {done.deed.words}."


def reverse_at_table(sitting: Sitting, wish: Undo | Redo) -> str:
    """Reverse a command given at this table, and say so. Nothing, if a line is more recent."""
    referee, ledger, is_redo = sitting.referee, sitting.ledger, isinstance(wish, Redo)
    steps = min(wish.lines, MOST_STATEMENTS) if isinstance(wish, Undo) else 1
    recent = [each for each in deeds.recent(ledger, steps, is_redo, referee.number) if each.deed]
    if not (recent and recent[0].deed):
        return ""
    if steps > 1:
        message = f"That would go back past {recent[0].deed.words}."
        raise Refusal("undo", message, "Undo one at a time.")
    if any(isinstance(each, deeds.WriteRuleFile) for each in recent[0].deed.remedies):
        sitting.check_reaches_files()
    referee.check_is_as_seen()
    words = reverse_deed(ledger, recent[0], wish, referee.number)
    referee.reload()
    return words


def check_is_the_last_thing(ledger: Ledger, game: int) -> None:
    """For `say undo` on a finished game, whose result must not go in place of something newer."""
    done = deeds.latest(ledger, is_undone=False)
    if done and done.line_of != game:
        since = done.deed.words if done.deed else f"a line of game {done.line_of}"
        raise Refusal(
            "undo",
            f"Game {game} is over, and the last thing done was {since}.",
            f"For that: cheat-ref undo. For this game's last line: cheat-ref undo --game {game}",
        )
