"""The base of what is stored: statements, outcomes and amendments. Their types are their checks."""

import re
from typing import Annotated, Literal, TypeAlias, dataclass_transform

from msgspec import Meta, Struct

from cheat_ref.support.text import UNSAFE_SIGNS

Number: TypeAlias = Annotated[int, Meta(ge=0, lt=1_000_000)]
Text: TypeAlias = Annotated[str, Meta(pattern=rf"\A[^{UNSAFE_SIGNS}]*\Z")]
# Seats count from 0, in the order that the players were named.
Seat: TypeAlias = Annotated[int, Meta(ge=0, title="seat")]
Holder: TypeAlias = Seat | Literal["pile", "burned", "aside", "stock"]  # where cards can be counted
ONE_FOR_EACH_SEAT = Meta(title="by seat")
BySeat: TypeAlias = Annotated[tuple[Number, ...], ONE_FOR_EACH_SEAT]
KnownBySeat: TypeAlias = Annotated[tuple[Number | None, ...], ONE_FOR_EACH_SEAT]  # None: not known


def _snake_case(name: str) -> str:
    return re.sub("(?<!^)(?=[A-Z])", "_", name).lower()


@dataclass_transform(frozen_default=True)
class Stored(
    Struct,
    frozen=True,
    gc=False,
    tag_field="kind",
    tag=_snake_case,
    omit_defaults=True,
    forbid_unknown_fields=True,
):
    """In JSON: its `kind` (the class name in snake case), and its fields less those at default.

    So renaming a class or a field changes the stored format.
    """
