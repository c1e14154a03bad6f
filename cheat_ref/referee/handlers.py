"""What each table command does. Each imports what it needs, to keep `play` quick."""

import re
from collections.abc import Iterator

from cheat_ref.game.stored import Seat
from cheat_ref.referee import replies
from cheat_ref.referee.dealer import check_virtual
from cheat_ref.referee.joined_phones import PhoneServer
from cheat_ref.referee.replies import Notice, Private, Reply
from cheat_ref.referee.rule_changes import change_rule_file
from cheat_ref.referee.sitting import Sitting
from cheat_ref.rule_files import library
from cheat_ref.support.errors import BadInput
from cheat_ref.wording.citation import saved_words

_LONGEST_PAUSE = 60


def ask(sitting: Sitting, text: str) -> Iterator[replies.Answered]:
    from cheat_ref import answers

    response = answers.ask(text, sitting.referee.table.rules, sitting.referee.game)
    yield replies.Answered(response)


def wish(sitting: Sitting, text: str) -> replies.Answered | None:
    """The answer to a line that is no statement, if it is a house rule in words."""
    (reply,) = ask(sitting, text)
    return reply if any(answer.changes for answer in reply.response.answers[:1]) else None


def why(sitting: Sitting, text: str) -> Iterator[Reply]:
    from cheat_ref.wording.why import explain

    if text.strip("?! ") in ("", "not"):
        yield replies.Explained(explain(sitting.referee.game, sitting.refusal))
    else:
        yield from ask(sitting, f"why {text}")


def rules(sitting: Sitting, text: str) -> Iterator[Reply]:
    from cheat_ref.wording.rulebook import rules_page

    verb, _, rest = text.partition(" ")
    if verb in ("save", "use"):
        yield from (save if verb == "save" else use)(sitting, rest.strip())
    elif verb == "list":
        yield replies.Catalogue(library.catalogue(), library.default_name())
    elif "=" in text:
        advice = f"Type: rule {text.removeprefix('set ')}"
        raise BadInput("To change a rule, leave off the s.", advice)
    else:
        name, everything = rest if verb in ("show", "all") else text, verb == "all"
        shown = library.load(name) if name else sitting.referee.table.rules
        yield replies.Rulebook(
            rules_page(shown, "", len(sitting.referee.table.names), everything),
            shown if everything else None,
        )


def save(sitting: Sitting, text: str) -> Iterator[Reply]:
    from cheat_ref.rule_files import editing

    if not text:
        advice = "To keep these rules for another night, name them: save friday"
        raise BadInput("The game is always saved as you go.", advice)
    played, table = sitting.referee.table.rules, sitting.referee.number
    before = editing.replaced_by(text, played)
    written, remarks = change_rule_file(sitting.ledger, lambda: editing.save(text, played), table)
    sitting.saved_as = written.path.stem
    told = saved_words(written, before, played, f"use {written.path.stem}")
    yield from map(Notice, (*told, *remarks))


def use(sitting: Sitting, text: str) -> Iterator[Reply]:
    from cheat_ref.rule_files import editing

    if not text:
        raise BadInput("Use which rules?", "For example: use russian. `rules list` has more.")
    change_rule_file(sitting.ledger, lambda: editing.use(text), sitting.referee.number)
    name = library.find(text).name
    yield Notice(f"From next time, games use the {name} rules. For tonight: again {name}", "good")


def log(sitting: Sitting, text: str) -> Iterator[Reply]:
    from cheat_ref.wording.game_log import exposure_words, numbered

    record = sitting.referee.record
    yield replies.Log(list(numbered(record)), whole=text == "all")
    if record.exposures:
        yield Notice(exposure_words(record), "warning")


def status(sitting: Sitting, text: str) -> Iterator[Reply]:
    yield replies.Board(sitting.referee)


def score(sitting: Sitting, text: str) -> Iterator[Reply]:
    tonight = None if text else sitting.race() or sitting.scores(tonight=True)
    yield tonight or sitting.scores(tonight=False) or Notice("No scored games yet.")


def hand(sitting: Sitting, text: str) -> Iterator[Reply]:
    table, roster = sitting.referee.table, sitting.referee.reader.roster
    check_virtual(table)
    name, record = re.sub(r"(?i)\s+(--)?qr$", "", text), sitting.referee.record
    if not name and record.solo is not None:
        yield Private("hand", [record.solo])
    elif not name:
        raise BadInput("Whose hand?", "Type: hand NAME, hand NAME qr, or hand all")
    elif name.lower() == "all" and roster.exact(name) is None:
        elsewhere = {*record.computers, *sitting.phones.joined}
        yield Private("hand codes", [seat for seat in table.playing if seat not in elsewhere])
    else:
        yield Private("hand" if name == text else "hand codes", [_person(sitting, name)])


def _person(sitting: Sitting, name: str) -> Seat:
    referee = sitting.referee
    seat = referee.reader.roster.seat(name)
    if seat in referee.record.computers:
        raise BadInput(f"{referee.table.names[seat]} is a computer, and keeps its cards to itself.")
    return seat


def hint(sitting: Sitting, text: str) -> Iterator[Reply]:
    table, record = sitting.referee.table, sitting.referee.record
    check_virtual(table)
    seat = _person(sitting, text) if text else table.turn if record.solo is None else record.solo
    if seat is None or seat in record.computers:
        raise BadInput("A hint for whom?", "Type: hint NAME")
    yield Private("hint", [seat])


def phone(sitting: Sitting, text: str) -> Iterator[Reply]:
    _server(sitting)
    if text:
        seat = _person(sitting, text)
        sitting.phones.joined.discard(seat)
        yield Private("invitations", [seat])
    else:
        yield from sitting.phones.seat(sitting.referee, everyone=True)


def pad(sitting: Sitting, text: str) -> Iterator[Reply]:
    return sitting.phones.add_pad(sitting.referee)


def pause(sitting: Sitting, text: str) -> Iterator[Reply]:
    server = _server(sitting)
    if not re.fullmatch(r"\d+(\.\d+)?", text) or float(text) > _LONGEST_PAUSE:
        message = f"The pause after each claim is {server.pause:g} seconds."
        raise BadInput(message, f"To change it: pause N, from 0 to {_LONGEST_PAUSE}")
    server.pause = float(text)
    yield Notice(f"Phones now wait {server.pause:g} seconds after each claim.")


def _server(sitting: Sitting) -> PhoneServer:
    if sitting.phones.server is None:
        raise BadInput("Phones are off.", "Quit, and resume with: cheat-ref play --phones")
    return sitting.phones.server


def quit_table(sitting: Sitting, text: str) -> tuple[()]:
    sitting.done = True
    return ()
