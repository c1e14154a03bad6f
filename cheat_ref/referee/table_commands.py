"""Every table command. Each imports what it needs, to keep `play` and `say` quick.

A function that is decorated here works at the prompt, on the pad if its reach allows, and appears
in `help` and completion.
"""

import re
from collections.abc import Iterator

from cheat_ref.game.rule_set import HOUSE_RULE
from cheat_ref.game.stored import Seat
from cheat_ref.referee import replies
from cheat_ref.referee.commands import Arguments, Command, HelpRow, help_rows
from cheat_ref.referee.dealer import check_virtual
from cheat_ref.referee.joined_phones import PhoneServer
from cheat_ref.referee.replies import Private, Reply
from cheat_ref.referee.sitting import Reach, Sitting
from cheat_ref.support.errors import BadInput
from cheat_ref.wording.blocks import Notice
from cheat_ref.wording.citation import saved_words

_LONGEST_PAUSE = 60
_NAME_OF_RULES = re.compile(  # friday; or these as our family rules
    r"(?i)(?:.*\b(?:as|called) (?:the |our |my )?)?(?P<name>.+?)(?: (?:house )?rules)?\W*"
)
_NO_NAME = re.compile(
    r"(?i)(?:keep|remember|these|those|them|this|that|it|for|(?:the |our |my )?rules)\b"
    r"|(?:the )?game$"
)


def _is_virtual(sitting: Sitting) -> bool:
    return sitting.referee.table.virtual


def _has_phones(sitting: Sitting) -> bool:
    return sitting.phones.wants_seats


def _rule_sets() -> list[str]:
    from cheat_ref.rule_files import library

    return [file.name for file in library.catalogue()]


def _deal_words() -> list[str]:
    from cheat_ref.language.next_deal import KINDS_OF_DEAL

    return [*_rule_sets(), *KINDS_OF_DEAL]


def _person(sitting: Sitting, name: str) -> Seat:
    referee = sitting.referee
    seat = referee.reader.roster.seat(name)
    if seat in referee.record.computers:
        raise BadInput(f"{referee.table.names[seat]} is a computer, and keeps its cards to itself.")
    return seat


def _server(sitting: Sitting) -> PhoneServer:
    if sitting.phones.server is None:
        raise BadInput("Phones are off.", "Quit, and resume with: cheat-ref play --phones")
    return sitting.phones.server


@Command("hand", Reach.LAPTOP, HelpRow.HANDS, "hand NAME", "a private look", is_useful=_is_virtual)
def hand(sitting: Sitting, arguments: Arguments) -> Iterator[Reply]:
    table, record = sitting.referee.table, sitting.referee.record
    check_virtual(table)
    name, as_code = arguments.without_flag("qr")
    if not name and record.solo is not None:
        yield Private("hand", [record.solo])
    elif not name:
        raise BadInput("Whose hand?", "Type: hand NAME, hand NAME qr, or hand all")
    elif name.lower() == "all" and sitting.referee.reader.roster.exact(name) is None:
        elsewhere = {*record.computers, *sitting.phones.joined}
        yield Private("hand codes", [seat for seat in table.playing if seat not in elsewhere])
    else:
        yield Private("hand codes" if as_code else "hand", [_person(sitting, name)])


@Command("hint", Reach.LAPTOP, HelpRow.HANDS, "hint", "a suggestion", is_useful=_is_virtual)
def hint(sitting: Sitting, arguments: Arguments) -> Iterator[Reply]:
    table, record = sitting.referee.table, sitting.referee.record
    check_virtual(table)
    usual = table.turn if record.solo is None else record.solo
    seat = _person(sitting, arguments.text) if arguments.text else usual
    if seat is None or seat in record.computers:
        raise BadInput("A hint for whom?", "Type: hint NAME")
    yield Private("hint", [seat])


@Command("phone", Reach.LAPTOP, HelpRow.HANDS, "phone NAME", "a new code", is_useful=_has_phones)
def phone(sitting: Sitting, arguments: Arguments) -> Iterator[Reply]:
    _server(sitting)
    if arguments.text:
        seat = _person(sitting, arguments.text)
        sitting.phones.joined.discard(seat)
        yield Private("invitations", [seat])
    else:
        yield from sitting.phones.seat(sitting.referee, everyone=True)


@Command("pause", Reach.LAPTOP)
def pause(sitting: Sitting, arguments: Arguments) -> Iterator[Reply]:
    server, seconds = _server(sitting), arguments.number("second", "seconds")
    if seconds is None or seconds > _LONGEST_PAUSE:
        message = f"The pause after each claim is {server.pause:g} seconds."
        raise BadInput(message, f"To change it: pause N, from 0 to {_LONGEST_PAUSE}")
    server.pause = seconds
    yield Notice(f"Phones now wait {server.pause:g} seconds after each claim.")


def answer(sitting: Sitting, question: str) -> replies.Answered:
    from cheat_ref import answers
    from cheat_ref.referee.inquiries import of_the_record

    referee = sitting.referee
    response = of_the_record(sitting.ledger, question, referee.record)
    response = response or answers.ask(question, referee.table.rules, referee.game)
    sitting.last.response = response
    sitting.offer([line for each in response.answers[:1] for line in each.offered])
    return replies.Answered(response, can_pick=True)


def house_rule(sitting: Sitting, words: str) -> Reply:
    """Offer the options that would bring it about, or else to keep it as a note."""
    from cheat_ref.answers.composing import is_a_wish

    reply = answer(sitting, words)
    for first in reply.response.answers[:1]:
        is_left_to_the_table = first.changes == {"first_player": "any"}
        if (is_a_wish(first) or first.verdict is not None) and not is_left_to_the_table:
            return reply
    sitting.last.response = None
    sitting.offer([f"note {HOUSE_RULE}{words}"])
    return Notice("The referee can't enforce that, but can keep it as a note in your rules.")


def suggestion_picked(sitting: Sitting, text: str) -> str | None:
    offered = sitting.last.response.suggestions if sitting.last.response else ()
    return {str(number): line for number, line in enumerate(offered, 1)}.get(text)


@Command("? ask", Reach.TABLE, HelpRow.QUESTIONS, "? QUESTION", "settle an argument")
def ask(sitting: Sitting, arguments: Arguments) -> Iterator[Reply]:
    if arguments.text:
        yield answer(sitting, suggestion_picked(sitting, arguments.text) or arguments.text)
    else:
        yield from show_help(sitting, arguments)


@Command("why", Reach.TABLE, HelpRow.QUESTIONS, "why", "explain a ruling", phrase=r"more\W*$")
def why(sitting: Sitting, arguments: Arguments) -> Iterator[Reply]:
    from cheat_ref.wording.why import explain

    last = sitting.last
    if arguments.text.strip("?!. ").lower() not in ("", "not", "more"):
        yield answer(sitting, f"why {arguments.text}")
    elif last.response and last.response.answers:
        response, last.response = last.response, None
        yield replies.Answered(response._replace(suggestions=()), in_full=True)
    else:
        yield replies.Explained(explain(sitting.referee.game, last.refusal))


@Command("help", Reach.TABLE)
def show_help(sitting: Sitting, arguments: Arguments) -> Iterator[Reply]:
    from cheat_ref.wording.crib import statement_rows

    statements = statement_rows(sitting.referee.view(), sitting.referee.record.people)
    yield replies.Help([*statements, *help_rows(sitting)])


@Command("pad", Reach.LAPTOP, HelpRow.QUESTIONS, meaning="`pad` uses a phone")
def pad(sitting: Sitting, arguments: Arguments) -> Iterator[Reply]:
    return sitting.phones.add_pad(sitting.referee)


@Command(
    "rules",
    Reach.TABLE,
    HelpRow.RULES,
    "rules",
    "read (change: rule passing=yes)",
    completions=_rule_sets,
)
def rules(sitting: Sitting, arguments: Arguments) -> Iterator[Reply]:
    from cheat_ref.rule_files import library
    from cheat_ref.wording.rulebook import rules_page

    verb, rest = arguments.first_word()
    if verb in ("save", "use"):
        sitting.check_reaches_files()
        yield from (save if verb == "save" else use)(sitting, rest)
    elif verb == "list":
        yield replies.Catalogue(library.catalogue(), library.default_name())
    elif "=" in arguments.text:
        advice = f"Type: rule {(rest if verb == 'set' else arguments).text}"
        raise BadInput("To change a rule, leave off the s.", advice)
    else:
        name, everything = (rest if verb in ("show", "all") else arguments).text, verb == "all"
        sitting.check_may_name(name)
        shown = library.load(name) if name else sitting.referee.table.rules
        page = rules_page(shown, "", len(sitting.referee.table.names), everything)
        yield replies.Rulebook(page, shown if everything else None)


@Command("save", Reach.LAPTOP, HelpRow.RULES, "save", "keep", phrase=r"(?:keep|remember) these")
def save(sitting: Sitting, arguments: Arguments) -> Iterator[Reply]:
    from cheat_ref.referee.rule_changes import change_rule_file
    from cheat_ref.rule_files import editing

    found = _NAME_OF_RULES.fullmatch(arguments.text)
    if not (name := found and found["name"]) or (_NO_NAME.match(name) and "-" not in name):
        refusal = BadInput("The game is always saved as you go.", "Or name the rules: save friday")
        raise refusal.offering("Keep these rules for another night?", "save ours")
    played, table = sitting.referee.table.rules, sitting.referee.number
    before = editing.replaced_by(name, played)
    written, remarks = change_rule_file(sitting.ledger, lambda: editing.save(name, played), table)
    sitting.saved_as = written.path.stem
    yield Notice(*saved_words(written, before, played, f"use {written.path.stem}"), *remarks)
    sitting.offer([f"use {written.path.stem}"])


@Command("use", Reach.LAPTOP, HelpRow.RULES, "use", "make usual", completions=_rule_sets)
def use(sitting: Sitting, arguments: Arguments) -> Iterator[Reply]:
    from cheat_ref.referee.rule_changes import change_rule_file
    from cheat_ref.rule_files import editing, library

    if not arguments.text:
        raise BadInput("Use which rules?", "For example: use russian. `rules list` has more.")
    change_rule_file(sitting.ledger, lambda: editing.use(arguments.text), sitting.referee.number)
    name = library.find(arguments.text).name
    yield Notice(
        f"From next time, games use the {name} rules. For tonight: again {name}", tone="good"
    )


@Command(
    "again rematch",
    Reach.TABLE,
    HelpRow.NEXT_GAME,
    "again",
    "a rematch (+Ed -Di)",
    completions=_deal_words,
)
def again(sitting: Sitting, arguments: Arguments) -> Iterator[Reply]:
    from cheat_ref.referee import rematch

    return rematch.again(sitting, rematch.asked_for(sitting, arguments.text))


@Command("redeal", Reach.TABLE, HelpRow.NEXT_GAME, "redeal", "deal afresh", completions=_deal_words)
def redeal(sitting: Sitting, arguments: Arguments) -> Iterator[Reply]:
    from cheat_ref.referee import rematch

    return rematch.redeal(sitting, rematch.asked_for(sitting, arguments.text))


@Command(
    "match",
    Reach.TABLE,
    HelpRow.NEXT_GAME,
    meaning="`match 10` starts a race",
    phrase=r"first to \d",
)
def match(sitting: Sitting, arguments: Arguments) -> Iterator[Reply]:
    from cheat_ref.ledger.league_events import MOST_OF_A_TARGET, Terms
    from cheat_ref.referee.league_changes import start_match

    target = arguments.number("first", "to", "of", "point", "points", "game", "games")
    if not (target and target.is_integer() and target <= MOST_OF_A_TARGET):
        raise BadInput("A match to what?", "Type: match 10 (points), or match 5 games")
    by_games = arguments.has("game", "games")
    return start_match(sitting, Terms(games=int(target)) if by_games else Terms(points=int(target)))


@Command("league", Reach.TABLE)
def league(sitting: Sitting, arguments: Arguments) -> Iterator[Reply]:
    from cheat_ref.ledger.leagues import Leagues
    from cheat_ref.referee.league_changes import play_in

    if arguments.text:
        yield from play_in(sitting, Leagues(sitting.ledger).chosen(arguments.text))
    elif race := sitting.race():
        yield race
    else:
        raise BadInput("This game is in no league.", "To start a short one: match 10")


@Command("log", Reach.TABLE, HelpRow.RECORD, "log", "the lines so far")
def log(sitting: Sitting, arguments: Arguments) -> Iterator[Reply]:
    from cheat_ref.wording.game_log import exposure_words, numbered

    record = sitting.referee.record
    yield replies.Log(list(numbered(record)), whole=arguments.has("all"))
    if record.exposures:
        yield Notice(exposure_words(record), tone="warning")


@Command("status", Reach.TABLE)
def status(sitting: Sitting, arguments: Arguments) -> Iterator[Reply]:
    yield replies.Board(sitting.referee)


@Command(
    "score scoreboard scores leaderboard standings",
    Reach.TABLE,
    HelpRow.RECORD,
    "score",
    "standings",
)
def score(sitting: Sitting, arguments: Arguments) -> Iterator[Reply]:
    tonight = None if arguments.text else sitting.race() or sitting.scores(tonight=True)
    yield tonight or sitting.scores(tonight=False) or Notice("No scored games yet.")


@Command("quit exit", Reach.LAPTOP, HelpRow.RECORD, "quit", "leave (all is saved)")
def quit_table(sitting: Sitting, arguments: Arguments) -> tuple[()]:
    sitting.done = True
    return ()
