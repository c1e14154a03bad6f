"""Talking an import over with the file's owner: how it reads, and which things are the same."""

import re
from collections.abc import Callable

from cheat_ref.exchange.import_report import Report
from cheat_ref.exchange.incoming import Flag, ImportOptions
from cheat_ref.exchange.proposal import Unconfirmed
from cheat_ref.exchange.sheets.headings import ROLES, chosen_heading
from cheat_ref.exchange.sheets.meanings import ROUNDS, VALUES
from cheat_ref.support.errors import BadInput, Refusal
from cheat_ref.support.files import is_an_encoding
from cheat_ref.support.text import did_you_mean, loose_key, quoted
from cheat_ref.terminal.drawing import draw
from cheat_ref.terminal.screen import complain, show, width
from cheat_ref.views.imports import proposal_blocks

_Attempt = Callable[[ImportOptions, bool], Report]  # given whether to skip bad games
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
_ARE_SAME = {
    **dict.fromkeys(("y", "yes", "same"), True),
    **dict.fromkeys(("n", "no", "separate", "different"), False),
}


def talked_over(attempt: _Attempt, choices: ImportOptions, skip_bad: bool) -> Report:
    """Try the import again after each answer, until nothing is unsure or its owner gives up."""
    report = attempt(choices, skip_bad)
    while report.proposals:
        proposal = report.proposals[0]
        if (changed := _ask_about(proposal, choices)) is None:
            return Report(refused=True)
        is_accepted = changed.accepted != choices.accepted
        skip_bad |= is_accepted and bool(proposal.faults)
        # A change is always shown before it is stored, even one that leaves nothing to guess.
        changed = changed._replace(is_talked_over=True)
        trial = attempt(changed, skip_bad)
        if trial.proposals or is_accepted:
            choices, report = changed, trial
        else:
            complain(trial.problems[0])
    while report.questions and (answered := _ask_which_are_same(report, choices)):
        choices, report = answered, attempt(answered, skip_bad)
    return report


def _typed(prompt: str) -> str:
    try:
        return input(prompt).strip()
    except EOFError:
        return "q"


def _ask_about(proposal: Unconfirmed, choices: ImportOptions) -> ImportOptions | None:
    """The options with a change or with the proposal accepted, or None if its owner gives up."""
    show("")
    draw(*proposal_blocks(proposal, width()))
    example = "3=winner" if proposal.samples else "rename OLD=NEW"
    accept = "Enter accepts, without the bad games. " if proposal.faults else "Enter accepts. "
    accept = accept if proposal.way_in else ""
    show(f"{accept}Type a change like {example}, ? for more, or q to stop.", tone="faint")
    while (typed := _typed("import> ")).lower() not in ("q", "quit", "n", "no", "stop"):
        is_yes = typed.lower() in ("", "y", "yes", "--yes")
        if is_yes and proposal.way_in:
            return choices._replace(accepted=choices.accepted | {proposal.file_name})
        if is_yes or typed.lower() in ("?", "help"):
            show(*(f"  {line}" for line in _HELP), indent=4)
            continue
        try:
            return choices.with_flags(_flags_in(typed, proposal))
        except Refusal as refusal:
            complain(refusal)
    return None


def _flags_in(typed: str, proposal: Unconfirmed) -> list[Flag]:
    """A flag may be typed whole, or as little of it as tells it from the others."""
    typed = re.sub(r"(?i)^(?:they|(?:the )?(?:numbers|scores|dates)) are ", "", typed)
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
    if _is_only_a_player(wanted, proposal):  # Granny is Grandma
        return [("--rename", f"{wanted}={role}")]
    chosen_heading(role)
    return [("--column", f"{each}={role}") for each in _columns_named(wanted, proposal)]


def _is_only_a_player(name: str, proposal: Unconfirmed) -> bool:
    headings = (each.heading for sample in proposal.samples for each in sample.columns)
    players = {loose_key(each.name) for each in proposal.totals}
    return loose_key(name) in players - {*map(loose_key, headings)}


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", loose_key(text)) or [text]


def _columns_named(wanted: str, proposal: Unconfirmed) -> list[str]:
    columns = [column for sample in proposal.samples for column in sample.columns]
    numbers: set[int] = set()
    if re.fullmatch(r"[0-9, -]+", wanted):  # 2, 4-6
        for first, last in re.findall(r"(\d{1,4})(?: ?- ?(\d{1,4}))?", wanted):
            numbers.update(range(int(first), int(last or first) + 1))
    names = [each.name for each in columns if each.number in numbers] or [
        each.name for each in columns if loose_key(wanted) in map(loose_key, each.names)
    ]
    if not names:
        advice = did_you_mean(wanted, (each.name for each in columns))
        raise BadInput(f"No column is {quoted(wanted)}.", advice or "Give the number above it.")
    return names


def _ask_which_are_same(report: Report, choices: ImportOptions) -> ImportOptions | None:
    """The options with every answer added, or None if their owner gives up."""
    answers = dict(choices.answers)
    for likeness in report.questions.values():
        if likeness.subject in answers:
            continue
        show("", likeness.question, tone="warning")
        has_more = sum(each.subject == likeness.subject for each in report.questions.values()) > 1
        for_all = f" (add `all` for all the {likeness.subject})" if has_more else ""
        word, rest = "", ""
        while word not in _ARE_SAME:
            typed = _typed(f"Type y or n{for_all}, or q to stop: ")
            word, _, rest = typed.lower().partition(" ")
            if word in ("q", "quit", "stop"):
                return None
        answers[likeness.subject if rest.endswith("all") else likeness.key] = _ARE_SAME[word]
    return choices._replace(answers=tuple(answers.items()))
