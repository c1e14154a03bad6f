"""All that a ruling may draw on. None of it is hidden from the table."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cheat_ref.answers.question import Keywords
from cheat_ref.game.cards import Rank, plural
from cheat_ref.game.options import Options
from cheat_ref.game.outcomes import Outcome
from cheat_ref.game.pack import Pack
from cheat_ref.game.rule_set import Rules
from cheat_ref.game.view import View
from cheat_ref.rule_files.library import USUAL_PLAYERS
from cheat_ref.support.text import joined
from cheat_ref.wording.citation import rule_sentence
from cheat_ref.wording.narration import full_stop


class Case(NamedTuple):
    question: Keywords
    rules: Rules
    seen: View | None = None
    history: Sequence[Sequence[Outcome]] = ()

    @property
    def options(self) -> Options:
        return self.rules.options

    @property
    def players(self) -> int:
        return len(self.seen.names) if self.seen else USUAL_PLAYERS

    @property
    def pack(self) -> Pack:
        return Pack.of(self.options, self.players)

    @property
    def pack_is_known(self) -> bool:
        """False where the ranks depend on how many play, and no game is on."""
        return self.seen is not None or not isinstance(self.options.ranks, str)

    @property
    def dead_ranks(self) -> list[Rank]:
        return list(self.seen.dead_ranks) if self.seen else []

    def says(self, *keys: str) -> str:
        """These rules' own sentences."""
        return " ".join(_closed(rule_sentence(key, self.options)) for key in keys)


def either(ranks: Iterable[Rank]) -> str:
    return joined(map(plural, ranks), "or")


def _closed(sentence: str) -> str:
    return sentence if sentence.endswith(('!"', '?"', '."')) else full_stop(sentence)
