"""What the prompt takes besides statements. Each imports what it needs, to keep `play` quick."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from cheat_ref.ledger.database import Ledger
from cheat_ref.ledger.listing import EVERY_GAME, Selection, list_games
from cheat_ref.notation.reader import Reader
from cheat_ref.rule_files import library
from cheat_ref.support import dates
from cheat_ref.support.errors import BadInput
from cheat_ref.support.text import safe
from cheat_ref.terminal import announcements, crib, hands, rematch
from cheat_ref.terminal.invitations import PhoneServer, invite
from cheat_ref.terminal.screen import is_interactive, show

if TYPE_CHECKING:
    from cheat_ref.terminal.sitting import Sitting

_LONGEST_PAUSE = 60
_RECENT_LINES = 14
_QUESTION = re.compile(
    r"\?$|^(?:who|whose|what|whats|how|when|which|can|is|are|does)\b", re.IGNORECASE
)


def find(line: str, reader: Reader) -> partial[None] | None:
    """The command that a line gives, to be called with the sitting. A player's line comes first."""
    text = safe(line).strip()
    word, _, rest = text.replace("?", "? ", text.startswith("?")).partition(" ")
    command = COMMANDS.get(word.lower().rstrip("?!.") or word)
    if command is None:
        is_question = len(text.split()) > 2 and _QUESTION.search(text) and not reader.reads(line)
        return partial(_ask, text=text) if is_question else None
    if reader.roster.exact(word) is not None and reader.reads(line):
        return None
    return partial(command, text=rest.strip())


def _help(sitting: Sitting, text: str) -> None:
    crib.show_help(sitting.referee.view())


def _ask(sitting: Sitting, text: str) -> None:
    from cheat_ref.disputes import ask
    from cheat_ref.terminal.rule_views import show_reply

    seen = sitting.referee.view()
    if text:
        show_reply(ask(text, seen.rules, seen, sitting.referee.history))
    else:
        crib.show_help(seen)


def _why(sitting: Sitting, text: str) -> None:
    from cheat_ref.terminal.game_views import show_reasons
    from cheat_ref.wording.why import explain

    if text.strip("?! ") in ("", "not"):
        show_reasons(explain(sitting.referee.game, sitting.refusal))
    else:
        _ask(sitting, f"why {text}")


def _rules(sitting: Sitting, text: str) -> None:
    from cheat_ref.terminal.rule_views import show_catalogue, show_page
    from cheat_ref.wording.rulebook import rules_page

    verb, _, rest = text.partition(" ")
    if verb in ("save", "use"):
        COMMANDS[verb](sitting, rest.strip())
    elif verb == "list":
        show_catalogue(library.catalogue(), library.default_name())
    elif "=" in text:
        raise BadInput(
            "To change a rule, leave off the s.", f"Type: rule {text.removeprefix('set ')}"
        )
    else:
        name = rest if verb in ("show", "all") else text
        rules = library.load(name) if name else sitting.referee.table.rules
        show_page(
            rules_page(rules, "", rules.notes, verb == "all"), rules if verb == "all" else None
        )


def _save(sitting: Sitting, text: str) -> None:
    from cheat_ref.rule_files.editing import save
    from cheat_ref.terminal.rule_views import saved_words

    if not text:
        advice = "To keep these rules for another night, name them: save friday"
        raise BadInput("The game is always saved as you go.", advice)
    rules = sitting.referee.table.rules
    path, before = save(text, rules)
    show(*saved_words(path, before, rules, f"use {path.stem}"))
    sitting.saved = library.load(text)


def _use(sitting: Sitting, text: str) -> None:
    from cheat_ref.rule_files.editing import use

    if not text:
        raise BadInput("Use which rules?", "For example: use russian. `rules list` has more.")
    name = use(text).name
    show(f"From next time, games use the {name} rules. For tonight: again {name}", tone="good")


def _log(sitting: Sitting, text: str) -> None:
    from cheat_ref.terminal.game_views import show_log
    from cheat_ref.wording.numbered import numbered

    entries = list(numbered(sitting.referee.record))
    if is_interactive() and text != "all" and len(entries) > _RECENT_LINES:
        entries = entries[-_RECENT_LINES:]
        show("The latest lines. `log all` has every one.", tone="faint")
    show_log(entries)


def _status(sitting: Sitting, text: str) -> None:
    announcements.show_board(sitting.referee)


def _show_standings(ledger: Ledger, heading: str, chosen: Selection) -> bool:
    from cheat_ref.league.standings import standings
    from cheat_ref.terminal.league_views import show_standings

    players = standings(list_games(ledger, chosen))
    if players:
        show("", heading, tone="strong")
        show_standings(players, rated=chosen == EVERY_GAME)
    return bool(players)


def show_tonight(ledger: Ledger) -> bool:
    night = dates.tonight()
    return _show_standings(ledger, "Tonight's standings", Selection(since=night, until=night))


def _score(sitting: Sitting, text: str) -> None:
    shown = not text and show_tonight(sitting.ledger)
    if not shown and not _show_standings(sitting.ledger, "All-time standings", EVERY_GAME):
        show("No scored games yet.")


def _hand(sitting: Sitting, text: str) -> None:
    referee = sitting.referee
    hands.check_virtual(referee)
    name, roster = re.sub(r"(?i)\s+(--)?qr$", "", text), referee.reader.roster
    if not name:
        raise BadInput("Whose hand?", "Type: hand NAME, hand NAME qr, or hand all")
    if name.lower() == "all" and roster.exact(name) is None:
        sitting.interlude = partial(hands.show_hand_codes, referee, list(referee.table.playing))
    elif name != text:
        sitting.interlude = partial(hands.show_hand_codes, referee, [roster.seat(name)])
    elif is_interactive():
        sitting.interlude = partial(sitting.pass_laptop, roster.seat(name))
    else:
        hands.show_hand(referee, roster.seat(name))


def _server(sitting: Sitting) -> PhoneServer:
    if sitting.phones is None:
        raise BadInput("Phones are off.", "Quit, and resume with: cheat-ref play --phones")
    return sitting.phones


def _phone(sitting: Sitting, text: str) -> None:
    server = _server(sitting)
    if text:
        seat = sitting.referee.reader.roster.seat(text)
        sitting.joined.discard(seat)
        sitting.interlude = partial(invite, server, sitting.referee, [seat])
    else:
        sitting.seat_phones()


def _pause(sitting: Sitting, text: str) -> None:
    server = _server(sitting)
    if not re.fullmatch(r"\d+(\.\d+)?", text) or float(text) > _LONGEST_PAUSE:
        message = f"The pause after each claim is {server.pause:g} seconds."
        raise BadInput(message, f"To change it: pause N, from 0 to {_LONGEST_PAUSE}")
    server.pause = float(text)
    show(f"Phones now wait {server.pause:g} seconds after each claim.")


def quit_table(sitting: Sitting, text: str) -> None:
    sitting.done = True


COMMANDS: dict[str, Callable[..., None]] = {
    "?": _ask,
    "ask": _ask,
    "why": _why,
    "help": _help,
    "rules": _rules,
    "save": _save,
    "use": _use,
    "log": _log,
    "status": _status,
    "score": _score,
    "scoreboard": _score,
    "hand": _hand,
    "phone": _phone,
    "pause": _pause,
    "again": rematch.again,
    "rematch": rematch.again,
    "redeal": rematch.redeal,
    "quit": quit_table,
    "exit": quit_table,
}
