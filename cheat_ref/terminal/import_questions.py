"""Asking a file's owner which things are the same."""

from cheat_ref.exchange.import_report import Report
from cheat_ref.exchange.incoming import ImportOptions
from cheat_ref.terminal.screen import show

_ARE_SAME = {
    **dict.fromkeys(("y", "yes", "same"), True),
    **dict.fromkeys(("n", "no", "separate", "different"), False),
}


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
