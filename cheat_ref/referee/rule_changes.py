"""Changing house-rule files as deeds, which `undo` can take back."""

from collections.abc import Callable

from cheat_ref.ledger import deeds
from cheat_ref.ledger.database import Ledger
from cheat_ref.ledger.deeds import ChangeSetting, Deed, Remedy, unwriting
from cheat_ref.ledger.leagues import WITH_OWN_RULES, Leagues
from cheat_ref.rule_files.library import DEFAULT_MARKER
from cheat_ref.rule_files.storing import Written
from cheat_ref.support.text import joined, safe


def change_rule_file(
    ledger: Ledger, write: Callable[[], Written], at_table: int | None = None
) -> tuple[Written, list[str]]:
    """Gives what was written, and a word on any league that has other rules of that name."""
    with ledger.writing():
        written, leagues = write(), Leagues(ledger)
        name, is_new = safe(written.path.stem), written.was is None
        remedies: list[Remedy] = [unwriting(written)]
        namesakes = [
            each for each in leagues.all() if each.terms.rules and each.terms.rules.name == name
        ]
        if is_new and namesakes:
            remedies.append(ChangeSetting(WITH_OWN_RULES, ledger.setting(WITH_OWN_RULES)))
            leagues.keep_own_rules(namesakes)
        words = f"the {'making of' if is_new else 'change to'} the {name} rules"
        if written.path.name == DEFAULT_MARKER:
            words = "the choice of default rules"
        other_way = f"Change it back with `cheat-ref rules set`, or copy {safe(str(written.copy))}."
        deed = Deed(words, remedies) if written.is_personal else Deed(words, other_way=other_way)
        deeds.note(ledger, deed, at_table)
    apart = joined(each.name for each in namesakes if is_new or each.has_own_rules)
    return written, [f"The league {apart} keeps its own {name} rules."] if apart else []
