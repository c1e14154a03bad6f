"""An answer that is worked out from a line's whole meaning: a verdict, a change, or a lesson."""

import re
from contextlib import suppress

from cheat_ref.answers import primer, variants
from cheat_ref.answers.case import Case
from cheat_ref.answers.composing import under, verdict_answer, wish_answer
from cheat_ref.answers.response import Answer
from cheat_ref.answers.scorer import trained
from cheat_ref.answers.verdicts import Decision, decided
from cheat_ref.answers.verdicts.worlds import World
from cheat_ref.game.live_game import LiveGame
from cheat_ref.language.questions import Setting, Utterance
from cheat_ref.language.reader import Reader
from cheat_ref.language.roster import Roster
from cheat_ref.rule_files.library import load
from cheat_ref.support.errors import Refusal

_PROPOSING = ("can we", "could we", "shall we", "how about", "what if we")


class Hearing:
    """At one table, as it stands."""

    def __init__(self, case: Case, game: LiveGame | None) -> None:
        self.case, self._world = case, World.of(game) if game else None
        if game is None:
            with suppress(Refusal):  # these rules may not be dealt to that many
                self._world = World.made_up(case.players, case.rules)._replace(knows_its_size=False)
        roster = Roster(game.table.names if game else ())
        statement = Reader(game).play_in if game else lambda _: None
        presets = variants.spoken_names(case.rules.preset)
        self._setting = Setting(roster, case.options, presets, statement)
        self._readings: dict[str, Utterance] = {}

    def read(self, line: str) -> Utterance:
        """With no game on, the one person whom a question names may as well be its asker."""
        if line in self._readings:
            return self._readings[line]
        heard = Utterance(line, self._setting)
        strange = [] if self.case.seen else heard.strange_words
        names = {word for word in strange if word.istitle() or trained().lexicon.is_a_name(word)}
        if len(names) == 1:
            heard = Utterance(re.sub(rf"\b{names.pop()}\b", "I", line), self._setting)
        self._readings[line] = heard
        return heard

    def decide(self, reading: Utterance) -> Decision | None:
        return self._world and decided(reading.questions, self._world)

    def answer(self, reading: Utterance) -> Answer | None:
        is_proposal = reading.line.lower().startswith(_PROPOSING)
        if (is_proposal or not reading.asks) and (values := reading.wish()):
            return wish_answer(values, self.case)
        decision, lesson = self.decide(reading), reading.lesson()
        ruled = decision and verdict_answer(decision, self.case)
        if lesson is None:
            return ruled
        name, variant = lesson
        taught = primer.lesson(name, Case(load(variant)) if variant else self.case)
        taught = taught._replace(ruling=under(variant, taught.ruling))
        if not (ruled and ruled.verdict):
            return taught
        if name in ("two", "pack"):  # the bare verdict would leave out what a beginner needs
            return ruled._replace(details=(taught.ruling, *taught.details))
        return ruled
