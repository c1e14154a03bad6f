"""Reading the lines that are about the evening, and not about the cards."""

from collections.abc import Iterator
from pathlib import Path

from cheat_ref.game.cards import read_rank
from cheat_ref.language.money import sums_in
from cheat_ref.language.name_lists import is_plain_word
from cheat_ref.language.roster import Roster
from cheat_ref.language.speech.inflection import listed, verbs
from cheat_ref.language.speech.lexicon import WORDS, in_turn
from cheat_ref.language.speech.matching import Language, Match, rules_in, tokens
from cheat_ref.language.speech.parser import STATEMENTS, Clause, Parser

_MOST_TOKENS = 40
_LONGEST_NAME = 3  # in tokens, as in Mary-Jo
_KITTIES = listed("kitty, pot, jar, swear jar, tin")
_OWN_WORDS: dict[str, dict[str, object]] = {
    "JOINS": verbs("join, join in, join us, want to play, want in, want to join")
    | listed("will play, will join"),
    "NOT": listed("'s not"),
    "I_HAVE": listed("i 've got, ive got, i have, i had, i got, got"),
    "TAKES_OVER": verbs("take over"),
    "LETS": listed("lets, let 's, can we, we 'll"),
    "STARTS_OVER": listed(
        "start over, start again, restart, restart the game, start from scratch, misdeal, "
        "start this game again, start the game again, scrap this game, redeal"
    ),
    "NEW_GAME": listed("new game, a new game, start a new game, next game, another game"),
    "ONE_MORE": listed("play again, go again, again, one more, one more game, same again"),
    "GOES_BACK": listed("go back to, back to, resume, return to, carry on with"),
    "OWES": verbs("owe, owe the kitty, get fined") | listed("is fined, was fined, fined"),
    "PAID": listed("paid, has paid, 's paid, have paid, pays, settled, has settled, settles"),
    "KITTY": in_turn(listed("in, into, to, for"), ["the"], _KITTIES),
    "FINE": listed("fine, fines, forfeit, debt"),
    "WRONG_WAY": listed("the wrong way round, the wrong way around, mixed up, muddled up"),
    "ALL_OF_IT": listed("everything, all, it all, the lot, in full"),
    "SETTLES_UP": listed(
        "all square, we 're all square, settle up, settle everything, settle all, "
        "all settled, clear the fines"
    ),
    "FORFEITS_OWED": listed(
        "forfeits, fines, kitty, the kitty, who owes what, who owes what ?, show fines, "
        "show forfeits"
    ),
    "NEW_RULE": listed("new rule, house rule, new house rule, our rule, family rule"),
    "RULE_OPENER": listed(
        "youngest, oldest, eldest, the youngest, the oldest, the eldest, if you, when you, you, "
        "whoever, anyone who, loser, the loser, winner, the winner, no talking, no swearing, "
        "no phones, no peeking"
    ),
    "GOODNIGHT": listed(
        "stop, bye, goodbye, goodnight, good night, thats it for tonight, that 's it for tonight, "
        "stopping here, done for tonight, we 're done, were done, stop for now, save and quit"
    ),
}
EVENING = Language(rules_in(Path(__file__).with_name("evening.grammar")), {**WORDS, **_OWN_WORDS})


class _EveningParser(Parser):
    def happenings(self) -> Iterator[Clause]:
        self.language, self._tokens = EVENING, tokens(self.line)
        self.start_on(token.word for token in self._tokens)
        starts = {0, *(lead.end for lead in self.match("lead_in", 0))}
        starts |= {pause.end for at in starts for pause in self.match("PAUSE", at) if at}
        for name in EVENING.rules if len(self._tokens) <= _MOST_TOKENS else ():
            matches = (m for at in sorted(starts) for m in self.match(name, at) if name[:2] == "a ")
            yield from (Clause(name[2:], m.slots) for m in matches if self._is_edge("END", m.end))

    def special(self, symbol: str, at: int) -> Iterator[Match[int]]:
        rest = self._tokens[at:]
        if symbol in ("TEXT", "SETTINGS"):
            text = self.line[rest[0].start :].strip(" .!") if rest else ""
            is_fit = "=" in text if symbol == "SETTINGS" else text and not text.endswith("?")
            yield from [Match(len(self._tokens), text)] if is_fit else []
        elif symbol == "MONEY":
            starts = {token.start for token, _ in self.steps(at)}
            for found in sums_in(self.line):
                after = sum(token.start < found.end() for token in self._tokens)
                yield from [Match(after, found[0])] if found.start() in starts else []
        elif symbol == "CAPITAL":
            yield from [Match(at)] if rest and self.line[rest[0].start].isupper() else []
        elif symbol == "NEWCOMER":
            yield from (each for _, after in self.steps(at) for each in self._newcomer(after - 1))
        else:
            yield from super().special(symbol, at)

    def _newcomer(self, at: int) -> Iterator[Match[int]]:
        """One word that means nothing else, or several with capitals."""
        run = self._tokens[at : at + _LONGEST_NAME]
        for size, last in enumerate(run, 1):
            name = self.line[run[0].start : last.end]
            is_known = last.word in EVENING.vocabulary or last.word in STATEMENTS.vocabulary
            is_table_talk = is_known or is_plain_word(last.word) or read_rank(name)
            if last.word.isalpha() and (size == 1 or name.istitle()) and not is_table_talk:
                yield Match(at + size, name[0].upper() + name[1:])
            elif last.word not in ("-", "'"):
                return


def happening_in(line: str, roster: Roster) -> Clause | None:
    """The first rule of `evening.grammar` that takes the whole line, if it does so in one way."""
    found = list(_EveningParser(line, roster, False, lambda _: None).happenings())
    people = {each.get("who") for each in found if each.kind == found[0].kind} - {None}
    return found[0] if found and len(people) < 2 else None
