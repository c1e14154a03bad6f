"""Naming the rule behind a ruling, and where that rule came from."""

from cheat_ref.game.options import OPTIONS
from cheat_ref.game.rules import AT_SET_UP, IN_GAME, Rules
from cheat_ref.rules.library import preset_names
from cheat_ref.rules.settings import write_value


def origin_words(key: str, rules: Rules) -> str:
    origin = rules.origin(key)
    if origin == IN_GAME:
        return "changed in this game"
    if origin == AT_SET_UP:
        return "set for this game"
    return f"from {origin}" if origin in preset_names() else f"from your file {origin}"


def cite(rule: str, rules: Rules) -> str:
    """`sequence = near, from classic`, or `fixed rule: turn`."""
    if rule not in OPTIONS:
        return f"fixed rule: {rule}"
    value = write_value(rules.options[rule]) or "none"
    return f"{rule} = {value}, {origin_words(rule, rules)}"
