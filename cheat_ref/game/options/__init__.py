"""Every house rule, declared once. The defaults are the classic game.

A stored game lacks any option added since, so a new option's default must be the old behaviour.
"""

from collections.abc import Mapping
from typing import Any

from cheat_ref.game.declaration import Option, Value
from cheat_ref.game.options.calling import AfterCallOptions, CallOptions
from cheat_ref.game.options.dealing import DealOptions
from cheat_ref.game.options.ending import EndOptions, ScoringOptions
from cheat_ref.game.options.turns import ClaimOptions, DiscardOptions, PassOptions
from cheat_ref.support.errors import BadInput
from cheat_ref.support.text import did_you_mean, quoted


class Options(
    DealOptions,
    ClaimOptions,
    PassOptions,
    CallOptions,
    AfterCallOptions,
    DiscardOptions,
    EndOptions,
    ScoringOptions,
):
    """A value for every option, by attribute or by key. Never changed once made."""

    def __init__(self, values: Mapping[str, Value] | None = None) -> None:
        given = values or {}
        for key, option in OPTIONS.items():
            setattr(self, option.attribute, given.get(key, option.default))

    def __getitem__(self, key: str) -> Value:
        value: Value = getattr(self, OPTIONS[key].attribute)
        return value

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Options) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(tuple(vars(self).values()))

    def __repr__(self) -> str:
        return f"Options({self.differences(Options())})"

    def as_dict(self) -> dict[str, Value]:
        return dict(zip(OPTIONS, vars(self).values(), strict=True))

    def differences(self, base: "Options") -> dict[str, Value]:
        """The values here that `base` does not share."""
        return {key: value for key, value in self.as_dict().items() if value != base[key]}

    def sentence(self, key: str) -> str:
        return OPTIONS[key].sentence(self[key])


OPTIONS: dict[str, Option[Any]] = {
    option.key: option
    for section in Options.__bases__
    for option in vars(section).values()
    if isinstance(option, Option)
}


def option_named(key: str) -> Option[Any]:
    """The option with this key, in any case, and with hyphens or underscores."""
    option = OPTIONS.get(key.strip().lower().replace("-", "_"))
    if option is None:
        hint = did_you_mean(key, OPTIONS) or did_you_mean(f"scoring.{key}", OPTIONS)
        advice = hint or "`cheat-ref rules show --all` lists the keys."
        raise BadInput(f"There is no rule called {quoted(key)}.", advice)
    return option
