"""`ask` and `why`."""

import os

import click

from cheat_ref.cli.common_options import game_option, reports, rules_option, set_option
from cheat_ref.cli.context import chosen_game, chosen_ledger, ledger_path
from cheat_ref.cli.moves import open_referee
from cheat_ref.cli.output import Data, Output
from cheat_ref.game.rule_set import AT_SET_UP
from cheat_ref.language.reader import check_length
from cheat_ref.referee.new_games import waiting_game
from cheat_ref.referee.referee import Referee
from cheat_ref.referee.replies import Answered, Explained
from cheat_ref.rule_files import library
from cheat_ref.rule_files.settings import read_settings
from cheat_ref.support.text import safe


def game_in_force() -> Referee | None:
    """The game that was asked for, or the current one while it is unfinished."""
    if chosen_game():
        return open_referee()
    if not os.path.exists(ledger_path()):  # noqa: PTH110 - Path's raises on an unreadable folder
        return None
    ledger = chosen_ledger()
    number = waiting_game(ledger)
    return Referee(ledger, number) if number else None


@click.command()
@click.argument("words", nargs=-1, required=True, metavar="QUESTION")
@rules_option
@set_option
@click.option(
    "--more", is_flag=True, help="Add the rule's key, other variants, and how to change it."
)
@game_option
@reports
def ask(words: tuple[str, ...], rules: str | None, settings: tuple[str, ...], more: bool) -> Output:
    """Settle a dispute about the rules, or ask about past games.

    The rules are those of the game in play, or else your default ones.
    """
    from cheat_ref import answers
    from cheat_ref.referee.inquiries import of_the_record

    question = safe(" ".join(words))
    check_length(question)
    referee = None if rules else game_in_force()
    response = None
    if os.path.exists(ledger_path()):  # noqa: PTH110 - as above
        response = of_the_record(chosen_ledger(), question, referee.record if referee else None)
    if response is None and referee:
        changed = referee.table.rules.changed(read_settings(settings), AT_SET_UP)
        response = answers.ask(question, changed, None if settings else referee.game)
    response = response or answers.ask(question, library.load(rules, settings))
    listed: list[dict[str, object]] = [
        {"rules": each.rules, "text": each.text, "more": each.more} for each in response.answers
    ]
    for best in response.answers[:1]:
        listed[0] |= {"verdict": best.verdict, "changes": best.changes}
    nearest, suggestions = response.nearest, response.suggestions
    yield Data({"answers": listed, "nearest": nearest, "suggestions": suggestions})
    yield Answered(response, in_full=more)


@click.command()
@game_option
@reports
def why() -> Output:
    """Explain the last ruling or refusal, step by step."""
    from cheat_ref.wording.why import explain

    referee = open_referee()
    reasons = explain(referee.game, referee.last_refusal())
    yield Data({"game": referee.number, "steps": [reason._asdict() for reason in reasons]})
    yield Explained(reasons)
