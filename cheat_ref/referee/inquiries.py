"""Where a question goes: to the record, if it is wholly one about past games, or to the rules."""

from cheat_ref.answers import Response
from cheat_ref.language.questions.record import read_record_question
from cheat_ref.ledger.database import Ledger
from cheat_ref.ledger.leagues import Leagues
from cheat_ref.ledger.listing import rule_names
from cheat_ref.ledger.players import Players
from cheat_ref.ledger.records import Record
from cheat_ref.rule_files.library import preset_names


def of_the_record(ledger: Ledger, line: str, at_table: Record | None) -> Response | None:
    shown = {each.name: each.shown for each in Players(ledger).people()}
    rule_sets = [*rule_names(ledger), *preset_names()]
    question = read_record_question(line, list(shown), Leagues(ledger).names(), rule_sets)
    if question is None:
        return None
    from cheat_ref.league.record_answers import answer_from_record

    who, other = shown.get(question.who, ""), shown.get(question.other, "")
    answer = answer_from_record(ledger, question._replace(who=who, other=other), at_table)
    return Response([answer], []) if answer else None
