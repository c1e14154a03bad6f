"""All that a ruling may draw on. None of it is hidden from the table."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from cheat_ref.answers.features import split
from cheat_ref.game.cards import Rank, plural
from cheat_ref.game.live_game import LiveGame
from cheat_ref.game.options import Options
from cheat_ref.game.outcomes import Outcome
from cheat_ref.game.pack import Pack
from cheat_ref.game.rule_set import Rules
from cheat_ref.game.stored import Seat
from cheat_ref.game.view import View, view
from cheat_ref.rule_files.library import USUAL_PLAYERS
from cheat_ref.support.text import joined
from cheat_ref.wording.citation import rule_sentence
from cheat_ref.wording.narration import full_stop

_ACCUSING = {"call", "calling", "called", "challenge", "doubt", "accuse", "on"}
_ACCUSED_OF = {"lied", "cheated", "bluffed", "lying"}


class Case(NamedTuple):
    rules: Rules
    words: Sequence[str] = ()  # of the question, with "someone" for each player's name
    seen: View | None = None
    history: Sequence[Sequence[Outcome]] = ()
    named: Sequence[Seat] = ()
    accused: Seat | None = None  # whose claim is in dispute, where the wording shows it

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
    def is_in_play(self) -> bool:
        return self.seen is not None and self.seen.phase != "over"

    def latest_first(self) -> Iterator[Outcome]:
        return (outcome for outcomes in reversed(self.history) for outcome in reversed(outcomes))

    def says(self, *keys: str) -> str:
        """These rules' own sentences."""
        sentences = (rule_sentence(key, self.options) for key in keys)
        ends = ('!"', '?"', '."')
        return " ".join(each if each.endswith(ends) else full_stop(each) for each in sentences)

    def worded(self, template: str) -> str:
        """With that rule's own sentence for each `{rule}`."""
        return re.sub(r"\{([\w.]+)\}", lambda rule: self.says(rule[1]), template)


def case_at(game: LiveGame, text: str, is_ordinary: Callable[[str], bool]) -> Case:
    """A name that is also an ordinary word, like Jack, is a player only when typed as one."""
    spelt = [
        (parts, seat)
        for seat, name in enumerate(game.table.names)
        if (parts := split(name))
        and (not is_ordinary(" ".join(parts)) or (not name.islower() and name in text))
    ]
    spelt.sort(key=lambda each: -len(each[0]))
    words, named, accused = split(text), [], None
    for start, _ in enumerate(words):
        for parts, seat in spelt:
            end = start + len(parts)
            owns = words[start:end] == [*parts[:-1], parts[-1] + "s"]
            if words[start:end] == parts or (owns and not is_ordinary(words[end - 1])):
                before, after = words[max(start - 1, 0) : start], words[end : end + 2]
                if accused is None and (owns or _ACCUSING & {*before} or _ACCUSED_OF & {*after}):
                    accused = seat
                words[start:end] = ["someone"]
                named.append(seat)
                break
    seen, history = view(game.table), [step.outcomes for step in game.steps]
    return Case(seen.rules, words, seen, history, list(dict.fromkeys(named)), accused)


def either(ranks: Iterable[Rank]) -> str:
    return joined(map(plural, ranks), "or")
