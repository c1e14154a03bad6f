"""A referee and record-keeper for the card game Cheat.

`Game`, `State` and `Refusal` are the public interface. Every module below this one is internal.
"""

from typing import TYPE_CHECKING

from cheat_ref.support.errors import Refusal

if TYPE_CHECKING:
    from cheat_ref.referee.api import Game, State

__version__ = "3.0.0"
__all__ = ["Game", "Refusal", "State"]


def __getattr__(name: str) -> object:
    # Loaded on first use, so that the command line doesn't pay for it at start-up.
    if name in __all__:
        from cheat_ref.referee import api

        return getattr(api, name)
    raise AttributeError(f"module 'cheat_ref' has no attribute {name!r}")
