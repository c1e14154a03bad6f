"""Saying so whenever a command crowns, changes or unseats a champion."""

from collections.abc import Iterator
from contextlib import contextmanager

from cheat_ref.cli.output import wants_json
from cheat_ref.league.race import changes_of_champion, honours
from cheat_ref.ledger.database import Ledger
from cheat_ref.support.text import counted
from cheat_ref.terminal.screen import show

_MOST_TOLD = 8


@contextmanager
def telling_champions(ledger: Ledger) -> Iterator[None]:
    """With --json it speaks on standard error."""
    before = honours(ledger)
    yield
    news = list(changes_of_champion(before, honours(ledger)))
    if earlier := news[:-_MOST_TOLD]:
        others = counted(len(earlier), "other season")
        news = [f"The champions of {others} have changed too.", *news[-_MOST_TOLD:]]
    show(*news, tone="good", error=wants_json())
