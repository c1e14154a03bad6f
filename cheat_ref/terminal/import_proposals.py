"""Talking a proposal over with the file's owner, until it is accepted or given up."""

import re
from collections.abc import Iterator

from cheat_ref.exchange.incoming import Flag, ImportOptions
from cheat_ref.exchange.proposal import Unconfirmed
from cheat_ref.exchange.sheets.headings import ROLES, chosen_heading
from cheat_ref.exchange.sheets.meanings import ROUNDS, VALUES
from cheat_ref.support.errors import BadInput, Refusal
from cheat_ref.support.files import is_an_encoding
from cheat_ref.support.text import did_you_mean, loose_key, quoted
from cheat_ref.terminal.drawing import draw
from cheat_ref.terminal.screen import complain, show, width
from cheat_ref.views.import_proposal import proposal_blocks

_SWITCHES = (
    *("day-first", "month-first", "year-first", "across", "down"),
    *("listed-twice", "listed-once", "running-totals", "own-scores"),
)
_ALWAYS: tuple[Flag, ...] = (
    *((f"--{each}", "") for each in _SWITCHES),
    *(("--values", each) for each in VALUES),
    *(("--rounds", each) for each in ROUNDS),
)
_PLAIN_WORDS = {"lowest": "cards-left", "low": "cards-left", "highest": "points", "high": "points"}
_HELP = (
    "3=winner, or a heading in place of the 3, gives a column its role. 4-9=ignored does several.",
    f"The roles are {ROLES}.",
    f"What the numbers mean: {', '.join(VALUES)}.",
    "Dates: day-first, month-first, year-first.",
    "The table: header 3 (its line), header none, across (a column for each game), down.",
    "Names: rename OLD=NEW, or encoding cp1250 if they are garbled.",
)


def ask_about(proposal: Unconfirmed, choices: ImportOptions) -> ImportOptions | None:
    """The options with a change or with the proposal accepted, or None if its owner gives up."""
    show("")
    draw(*proposal_blocks(proposal, width()))
    example = "3=winner" if proposal.samples else "rename OLD=NEW"
    accept = "Enter accepts. " if proposal.can_be_accepted else ""
    show(f"{accept}Type a change like {example}, ? for more, or q to stop.", tone="faint")
    while True:
        try:
            typed = input("import> ").strip()
        except EOFError:
            return None
        if typed.lower() in ("q", "quit", "n", "no", "stop"):
            return None
        if typed.lower() in ("", "y", "yes", "--yes") and proposal.can_be_accepted:
            return choices._replace(accepted=choices.accepted | {proposal.file_name})
        if typed.lower() in ("", "y", "yes", "--yes", "?", "help"):
            show(*(f"  {line}" for line in _HELP), indent=4)
            continue
        try:
            return choices.with_flags(_flags_in(typed, proposal))
        except Refusal as refusal:
            complain(refusal)


def _flags_in(typed: str, proposal: Unconfirmed) -> list[Flag]:
    """A flag may be typed whole, or as little of it as tells it from the others."""
    typed = _PLAIN_WORDS.get(typed.lower().removesuffix(" wins"), typed)
    for flag in (*(way for guess in proposal.guesses for way in guess.ways), *_ALWAYS):
        if _words(typed) in (_words(" ".join(flag)), _words(flag[1])):
            return [flag]
    name, _, value = typed.removeprefix("--").partition(" ")
    name, value = name.lower(), value.strip(" \"'")
    if (
        (name == "header" and re.fullmatch(r"[0-9]{1,7}|none", value))
        or (name == "rename" and all(map(str.strip, value.rpartition("="))))
        or (name == "encoding" and is_an_encoding(value))
        or (name in ("sheet", "game-name") and value and "=" not in value)
    ):
        return [(f"--{name}", value)]
    typed = value if typed.startswith("--column") else typed
    found = re.fullmatch(r"(.+)=(.+)|([\d, -]+) (.+)|(.+) is (.+)", typed[:500])
    if found is None:
        raise BadInput(f"I don't know {quoted(typed)}.", "Type ? to see what can be changed.")
    wanted, role = (part.strip() for part in found.groups() if part)
    chosen_heading(role)
    return [("--column", f"{each}={role}") for each in _columns_named(wanted, proposal)]


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", loose_key(text)) or [text]


def _columns_named(wanted: str, proposal: Unconfirmed) -> list[str]:
    columns = [column for sample in proposal.samples for column in sample.columns]
    numbers = set(_numbers_in(wanted))
    names = [each.name for each in columns if each.number in numbers] or [
        each.name for each in columns if loose_key(wanted) in map(loose_key, each.names)
    ]
    if not names:
        advice = did_you_mean(wanted, (each.name for each in columns))
        raise BadInput(f"No column is {quoted(wanted)}.", advice or "Give the number above it.")
    return names


def _numbers_in(text: str) -> Iterator[int]:
    """2, 4-6."""
    if re.fullmatch(r"[0-9, -]+", text):
        for first, last in re.findall(r"(\d{1,4})(?: ?- ?(\d{1,4}))?", text):
            yield from range(int(first), int(last or first) + 1)
