"""A rule set as it is stored, with every option spelt out so that no rule file is needed."""

from functools import lru_cache
from typing import Any

import msgspec
from msgspec import Struct

from cheat_ref.game.options import OPTIONS, Options
from cheat_ref.game.rule_set import Rules
from cheat_ref.game.stored import Text


class StoredRules(Struct):
    name: Text
    preset: Text
    options: dict[str, Any]
    origins: dict[str, Text]
    notes: tuple[Text, ...]


def encode_rules(rules: Rules) -> StoredRules:
    origins = dict(sorted(rules.origins.items()))
    return StoredRules(rules.name, rules.preset, rules.options.as_dict(), origins, rules.notes)


def decode_rules(stored: StoredRules) -> Rules:
    return Rules(
        name=stored.name,
        preset=stored.preset,
        options=decode_options(msgspec.json.encode(stored.options)),
        origins={OPTIONS[key].key: origin for key, origin in stored.origins.items()},
        notes=stored.notes,
    )


@lru_cache(maxsize=256)  # most games share their rules
def decode_options(stored: str | bytes) -> Options:
    given = msgspec.json.decode(stored)
    return Options({key: OPTIONS[key].read(raw) for key, raw in given.items()})
