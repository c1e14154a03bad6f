"""An answer that is worked out from a line's whole meaning: a verdict, a change, or a lesson."""

import re

from cheat_ref.answers import primer, variants
from cheat_ref.answers.case import Case
from cheat_ref.answers.composing import verdict_answer, wish_answer
from cheat_ref.answers.response import Answer
from cheat_ref.answers.scorer import trained
from cheat_ref.answers.verdicts import Decision, World, decided
from cheat_ref.answers.verdicts.deed_words import DEEDS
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
        self.case, self._game = case, game
        roster = Roster(game.table.names if game else ())
        statement = Reader(game).play_in if game else lambda _: None
        self._setting = Setting(
            roster, case.options, variants.spoken_names(case.rules.preset), statement
        )

    def read(self, line: str) -> Utterance:
        """With no game on, the one person whom a question names may as well be its asker."""
        heard = Utterance(line, self._setting)
        if self._game:
            return heard
        is_a_name = trained().lexicon.is_a_name
        names = {word for word in heard.strange_words if word.istitle() or is_a_name(word)}
        if len(names) != 1:
            return heard
        return Utterance(re.sub(rf"\b{names.pop()}\b", "I", line), self._setting)

    def decide(self, reading: Utterance) -> Decision | None:
        if self._game:
            return decided(reading.questions(), World.of(self._game))
        try:
            world = World.made_up(self.case.players, self.case.rules)
        except Refusal:  # these rules can't be dealt to that many
            return None
        return decided(reading.questions(), world._replace(knows_its_size=False))

    def topics(self, reading: Utterance) -> list[str]:
        """The rules of a question that was read whole, though it has no verdict here."""
        verbs = (each.about.verb for each in reading.questions())
        return [DEEDS[verb][1].split()[0] for verb in verbs if verb in DEEDS][:1]

    def answer(self, reading: Utterance) -> Answer | None:
        case = self.case
        is_proposal = reading.line.lower().startswith(_PROPOSING)
        if (is_proposal or not reading.asks) and (values := reading.wish()):
            return wish_answer(values, case)
        decision, lesson = self.decide(reading), reading.lesson()
        verdict = decision and verdict_answer(decision, case)
        if lesson is None or (verdict and verdict.verdict and lesson.name not in ("two", "pack")):
            return verdict
        there = Case(case.question, load(lesson.variant)) if lesson.variant else case
        taught = primer.lesson(lesson.name, there, lesson.variant)
        return (
            verdict._replace(details=(taught.ruling, *taught.details))
            if verdict and verdict.verdict
            else taught
        )
