"""Letting a file's owner settle an unsure reading, and say which things are the same."""

from cheat_ref.exchange.import_report import Report, result_words
from cheat_ref.exchange.incoming import ImportOptions, Unsure, flag_words
from cheat_ref.exchange.sheets.headings import ROLES, chosen_column
from cheat_ref.support.errors import Refusal
from cheat_ref.terminal.reports import show_grid
from cheat_ref.terminal.screen import complain, show
from cheat_ref.wording.blocks import Grid

_MEANINGS = {
    "places": "They are places: 1 is the winner",
    "wins": "1 is a win, and 0 a loss",
    "points": "The highest wins",
    "cards-left": "The lowest wins, as with cards left",
    "results": "It holds a player's results",
    "seat": "They played",
    "ignored": "Leave it out",
}
_ARE_SAME = {
    **dict.fromkeys(("y", "yes", "same"), True),
    **dict.fromkeys(("n", "no", "separate", "different"), False),
}


def _in_words(way: tuple[str, str]) -> str:
    flag, value = way
    meaning = flag in ("--values", "--column") and _MEANINGS.get(value.rpartition("=")[2])
    return f"{meaning} ({flag_words(way)})" if meaning else flag_words(way)


def doubt_in(report: Report) -> Unsure | None:
    return next((each for each in report.problems if isinstance(each, Unsure)), None)


def ask_about(report: Report, choices: ImportOptions) -> ImportOptions | bool:
    """The options as changed, or else whether to import the reading as it stands."""
    _show_reading(report)
    doubt = doubt_in(report)
    ways = dict(enumerate(doubt.ways if doubt else (), 1))
    if doubt:
        show(doubt.message, tone="warning")
        show(*(f"  {number}  {_in_words(way)}" for number, way in ways.items()), indent=5)
    for problem in () if doubt else report.problems[:3]:
        complain(problem)
    show(f"To change a role, type HEADING=ROLE. The roles are {ROLES}.", tone="faint")
    go_on = "a number, " if ways else "" if report.refused else "y to import, "
    while True:
        try:
            typed = input(f"Type {go_on}HEADING=ROLE, or q to stop: ").strip()
            if typed.isdecimal() and int(typed[:9]) in ways:
                return _with_flag(choices, *ways[int(typed[:9])])
            if way := next((each for each in ways.values() if typed == each[1]), None):
                return _with_flag(choices, *way)
            if "=" in typed:
                typed = typed.removeprefix("--column").strip(' "')
                report.check_heading(chosen_column(typed)[0])
                return _with_flag(choices, "--column", typed)
            if typed.lower() in ("q", "quit", "n", "no", "stop"):
                return False
            if typed.lower() in ("y", "yes") and not report.refused:
                return True
        except Refusal as refusal:
            complain(refusal)
        except EOFError:
            return False


def ask_which_are_same(report: Report, choices: ImportOptions) -> ImportOptions | None:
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
            try:
                typed = input(f"Type y or n{for_all}, or q to stop: ")
            except EOFError:
                return None
            word, _, rest = typed.strip().lower().partition(" ")
            if word in ("q", "quit", "stop"):
                return None
        answers[likeness.subject if rest.endswith("all") else likeness.key] = _ARE_SAME[word]
    return choices._replace(answers=tuple(answers.items()))


def _show_reading(report: Report) -> None:
    for roles in report.sheets[-1:]:
        show("")
        show_grid(Grid(("Column", "Read as"), roles[:30]))
    if report.first_games:
        show("", "The first games, as they would be stored:")
    for game in report.first_games:
        show(f"  {result_words(game)}", indent=4)
    show("")


def _with_flag(choices: ImportOptions, flag: str, value: str) -> ImportOptions:
    match flag:
        case "--column":
            return choices._replace(columns=(*choices.columns, chosen_column(value)))
        case "--sheet":
            return choices._replace(sheets=(value,))
        case "--values":
            return choices._replace(values=value)
        case "--game-name":
            return choices._replace(game_name=value)
    return choices._replace(order="day-first" if flag == "--day-first" else "month-first")
