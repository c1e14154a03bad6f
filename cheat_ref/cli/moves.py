"""Commands that make one statement, or show the game as it stands."""

from contextlib import suppress

import click

from cheat_ref.cli import completion
from cheat_ref.cli.common_options import combined, game_option, player_option, reports
from cheat_ref.cli.context import chosen_game, chosen_ledger
from cheat_ref.cli.output import Data, Output, accepted, fail, wants_json
from cheat_ref.game.cards import plural, read_rank
from cheat_ref.game.statements import Redo, Statement, Undo
from cheat_ref.ledger import log
from cheat_ref.ledger.database import Ledger
from cheat_ref.ledger.deeds import Done
from cheat_ref.referee import dispatcher, undoing
from cheat_ref.referee.referee import Referee
from cheat_ref.referee.replies import Board, Ending, Log, Private
from cheat_ref.referee.sitting import Reach, Sitting
from cheat_ref.support.errors import BadInput, Refusal, at_line
from cheat_ref.support.text import truthy
from cheat_ref.wording.blocks import Notice

on_a_game = combined(game_option, reports)


def open_referee() -> Referee:
    """The referee of the game that `--game` names, or of the current one."""
    ledger = chosen_ledger()
    return Referee(ledger, log.game_number(ledger, chosen_game()))


def table_json(referee: Referee) -> dict[str, object]:
    return {"game": referee.number, "state": referee.view().as_json()}


def _say(*lines: str, by: str | None = None, referee: Referee | None = None) -> Output:
    """Say each line in turn, and stop at the first that is refused. Earlier ones stand."""
    sitting = Sitting(referee or open_referee(), Reach.STATEMENTS)

    def check(statement: Statement) -> None:
        if isinstance(statement, Undo) and sitting.referee.table.over and not chosen_game():
            undoing.check_is_the_last_thing(sitting.ledger, sitting.referee.number)

    for number, line in enumerate(lines, 1):
        referee = sitting.referee
        try:
            roster = referee.reader.roster
            text = line if by is None else f"{roster.names[roster.seat(by)]}: {line}"
            for reply in dispatcher.take(sitting, text, check):
                assert not isinstance(reply, Private), "only a command shows a hand"
                yield reply
                if isinstance(reply, Ending) and referee.record.places and (race := sitting.race()):
                    yield race
        except Refusal as refusal:
            refusal.line = number
            referee.keep_refusal(refusal)
            unread = ["  (The lines after it were not read.)"] if lines[number:] else []
            fail(refusal, Notice(*unread, aside=True), **table_json(referee))
    if sitting.offered:
        advice = 'To accept it, add "yes" after that line, in the same command.'
        unanswered = at_line(len(lines), BadInput("That line changed nothing.", advice))
        fail(unanswered, **table_json(sitting.referee))
    yield from _report(sitting.referee)


def _reverse(wish: Undo | Redo, word: str) -> Output:
    """The last thing done, or else the last line of the game that `--game` names."""
    if chosen_game():
        yield from _say(word)
        return
    ledger = chosen_ledger()
    try:
        done = undoing.next_to_reverse(ledger, wish)
        if done.line_of is None:
            yield from _reverse_deed(ledger, done, wish)
            return
        if done.line_of != log.current_game(ledger):
            yield Notice(f"In game {done.line_of}:")
        yield from _say(word, referee=Referee(ledger, done.line_of))
    except Refusal as refusal:
        refusal.line = 1
        fail(refusal, **_current_table_json(ledger))


def _reverse_deed(ledger: Ledger, done: Done, wish: Undo | Redo) -> Output:
    from cheat_ref.league.race import honours
    from cheat_ref.views.scores import champion_news

    before = honours(ledger)
    words = undoing.reverse_deed(ledger, done, wish)
    yield accepted({**_current_table_json(ledger), "change": words})
    yield Notice(words)
    yield champion_news(before, honours(ledger))


def _current_table_json(ledger: Ledger) -> dict[str, object]:
    number = log.current_game(ledger)
    with suppress(Refusal):  # it no longer replays
        if number:
            return table_json(Referee(ledger, number))
    return {"game": None, "state": None}


def _report(referee: Referee) -> Output:
    yield accepted(table_json(referee))
    yield Board(referee)


by_option = player_option("--by", help="Who.")


@click.command()
@click.argument("count")
@click.argument("rank", default="")
@by_option
@on_a_game
def claim(count: str, rank: str, by: str | None) -> Output:
    """Record a claim of COUNT cards of RANK, by the player on turn.

    RANK may be left out when only one is allowed.
    """
    yield from _say(f"claims {count} {rank}".strip(), by=by)


@click.command("pass")
@on_a_game
def pass_turn() -> Output:
    """Record a pass by the player on turn."""
    yield from _say("pass")


@click.command()
@by_option
@click.option("--lie", is_flag=True, help="The claim was a lie.")
@click.option("--honest", is_flag=True, help="The claim was honest.")
@click.option("--shows", metavar="CARDS", help='The cards turned up, like "7h 7s K".')
@on_a_game
def challenge(by: str | None, lie: bool, honest: bool, shows: str | None) -> Output:
    """Record a call on the open claim. With no outcome, play waits for one."""
    if lie + honest + (shows is not None) > 1:
        raise click.UsageError("Give only one of --lie, --honest and --shows.")
    outcome = "lie" if lie else "honest" if honest else "" if shows is None else f"shows {shows}"
    yield from _say(f"calls {outcome}".strip(), by=by)


@click.command()
@click.argument("name", shell_complete=completion.players)
@click.argument("rank")
@on_a_game
def discard(name: str, rank: str) -> Output:
    """Record that NAME lays down a set of RANK."""
    known = read_rank(rank)
    yield from _say(f"discards {plural(known) if known else rank}", by=name)


@click.command()
@click.argument("lines", nargs=-1, required=True, metavar="LINE...")
@on_a_game
def say(lines: tuple[str, ...]) -> Output:
    """Say any statements of the notation, one to an argument.

    It stops at the first that is refused. Those before it stand.
    """
    yield from _say(*lines)


@click.command()
@on_a_game
def undo() -> Output:
    """Take back the last thing that was done. With --game, that game's last line."""
    yield from _reverse(Undo(), "undo")


@click.command()
@on_a_game
def redo() -> Output:
    """Restore what was last taken back."""
    yield from _reverse(Redo(), "redo")


@click.command()
@on_a_game
def status() -> Output:
    """Show the table as it stands."""
    yield from _report(open_referee())


@click.command("log")
@on_a_game
def game_log() -> Output:
    """List the statements that stand, with the numbers that fix, drop and insert take."""

    from cheat_ref.views.announcements import exposures
    from cheat_ref.wording.game_log import numbered

    ledger = chosen_ledger()
    record = log.load(ledger, log.game_number(ledger, chosen_game()))
    entries = list(numbered(record))
    yield Data(
        {
            "game": record.number,
            "statements": [each._asdict() for each in entries],
            "cards_shown": record.exposures,
        }
    )
    if record.opening.setup is None:
        yield Notice(f"Game {record.number} is a result with no moves.")
    else:
        yield Log(entries)
        yield from exposures(record)


@click.command()
@click.argument("name", required=False, shell_complete=completion.players)
@click.option("--qr", is_flag=True, help="As a QR code for a phone. With no NAME, seat by seat.")
@click.option("--large", is_flag=True, help="A bigger code, for when the small one won't scan.")
@on_a_game
def hand(name: str | None, qr: bool, large: bool) -> Output:
    """Show one player's cards in a virtual game, privately."""
    from cheat_ref.referee.dealer import check_virtual
    from cheat_ref.terminal import hands

    if name is None and (wants_json() or not qr):
        raise click.UsageError("Whose hand? Give a NAME.")
    referee = open_referee()
    check_virtual(referee.table)
    seats = list(referee.table.playing) if name is None else [referee.reader.roster.seat(name)]
    yield Notice(*truthy([referee.open_hands(seats)]), tone="warning", aside=True, vital=True)
    if wants_json():  # a private screen is no reply, but takes the terminal over
        seen = referee.view(seats[0])
        yield Data({"player": seen.names[seats[0]], "cards": seen.cards, "peeked": seen.peeked})
    elif qr or large:
        hands.show_hand_codes(referee, seats, large)
    else:
        hands.show_hand(referee, seats[0])
