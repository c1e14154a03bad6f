"""The plain lines that a chatty one may stand for, filled in from its words and the table."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from cheat_ref.game.cards import number_word, read_rank
from cheat_ref.game.outcomes import Claimed, PickedUp
from cheat_ref.language.likely_kinds import gist_of, guesser
from cheat_ref.league.forfeits import unpaid
from cheat_ref.referee.sitting import Sitting
from cheat_ref.rule_files import library
from cheat_ref.support.text import joined, nearest

A_RULE = "new rule "
_CLAUSE_ENDS = re.compile(r"[,.;:!]+(?: |$)| (?:so|but|because|as|while|after all|btw)\b ?")
_THING = re.compile(
    r"(?i)\b(?:owes?(?: us| me| everyone)?|buys?|buying|gets?|getting|does|doing|is on) (?!\w+ing)"
    r"((?:an?|the|\d) \w[\w ]*|\w+)"
)
_CARDS_DEALT = re.compile(r"(\d+) (?:cards|fewer|less|extra|more)")
_OF_A_DEAL = re.compile(r"(?i)card|deal|hand|few|less|extra|more|start|get|giv|ha[sv]|off|only")
_A_RESULT = re.compile(r"(?i)\b(?:won|wins|came|second|third)\b")
_AN_END_TO_IT = re.compile(
    r"(?i)n'?t\b|\b(?:no|not|off|out|stop|scrap|drop|cancel|remove|take|lose|forget|clear|reset"
    r"|end|without|enough|full|normal|usual|same|even|equal|level|everyone|rest)"
)
_NAME_OF_RULES = re.compile(r"(?i)\b(?:as|called|under|call (?:it|them|these)) (\w[\w ']*)")

# By kind of line: what to offer, best first. One whose slots can't be filled is left out.
_OFFERS = {
    "joins": "{newcomers} joins between {one} and {two}; {newcomers} joins after {beside}; "
    "{newcomers} joins; {one} joins",
    "leaves": "{one} leaves, {also} leaves; {one} leaves",
    "away": "{one} sits out",
    "back": "{one} is back; {leaver} is back; {sitter} is back",
    "not-playing": "{one} is not playing",
    "takes-over": "{new} takes over from {leaver}; {new} takes over from {last}",
    "instead": "{new} plays instead of {last} next game",
    "rename": "rename {one} to {spelling}; rename {misspelt} to {new}",
    "swap-seats": "swap {one} and {two}",
    "names-crossed": "{one} and {two} are the wrong way round",
    "order": "the order is {seated}; {winner} wins",
    "reverse": "go the other way round",
    "starts": "{last} starts{next_time}",
    "deals": "{last} deals",
    "fewer": "{players} get{s} {last_number} fewer",
    "dealt": "deal {players} {last_number} cards; {players} get{s} {last_number} cards next game",
    "extra": "{last} gets {last_number} extra cards{not_this_deal}",
    "no-handicap": "no handicap for {unburdened}",
    "share": "share {leaver}'s cards; share {one}'s cards",
    "share-some": "give {leaver}'s cards to {others}; share {leaver}'s cards",
    "share-pile": "put {leaver}'s cards on the pile; {one} leaves, put {one}'s cards on the pile",
    "set-aside": "{leaver}'s cards stay out; {one} leaves",
    "takes-pickup": "{other} takes {taker}'s pickup",
    "gives": "{one} gives {number} to {two}; {taker} gives {number} to {other}",
    "takes": "{two} gives {number} to {one}; {taker} gives {number} to {other}",
    "found-own": "{one} found {cards}; {taker} found {cards}",
    "found-pile": "found {cards}, put it on the pile",
    "found": "{one} found {cards}; found {cards}, put it on the pile",
    "lost-card": "{one} lost {cards}",
    "count": "{counts}",
    "late-lie": "{one} called {two}, it was a lie",
    "late-honest": "{one} called {two}, it was true",
    "late-count": "fix {claim} {one}: {meant} {rank}",
    "was-true": "sorry, it was true",
    "was-lie": "sorry, it was a lie",
    "wrong-caller": "sorry, it was {meant_player} who called",
    "wrong-claimant": "sorry, it was {meant_player} who played",
    "wrong-leaver": "fix {last_line} {not_leaver} leaves",
    "pile-count": "count pile {meant_number}",
    "pickup-count": "count {taker} {would_hold}",
    "play-on": "insert {winning_line} rule play_until=loser",
    "leaves-to": "{one} leaves, give {one}'s cards to {two}",
    "note": "note {line}",
    "missed": "{last_clause}; later",
    "too-fast": "calls only",
    "turn": "now {meant_player}",
    "undo": "undo",
    "redo": "redo",
    "rank": "sync on {named_rank}",
    "carry-on": "status",
    "owes": "{players} owe{s} {sum}; everyone owes {sum}",
    "owes-thing": "{one} owes {sum}; {one} owes {thing}",
    "paid": "{debtor} paid {sum}; {debtor} paid",
    "all-paid": "everyone paid",
    "let-off": "cancel {debtor}'s fine",
    "wrong-payer": "move {debtor}'s fine to {not_debtor}",
    "new-sum": "change {debtor}'s fine to {new_sum}",
    "kitty-in": "{players} put {sum} in the kitty; everyone put {sum} in the kitty",
    "who-owes": "forfeits",
    "rule": A_RULE + "{line}",
    "save-rules": "save {rules_name}; save ours",
    "old-rules": "play by {rule_set}",
    "show-rules": "rules",
    "start-over": "start over",
    "again": "again",
    "friendly": "this game doesn't count",
    "end": "end",
    "abandon": "abandon",
    "match": "match {number} games",
    "loses": "{one} loses",
    "wins": "{one} wins",
    "quit": "quit",
    "score": "score",
}
_FORMS = {
    **dict.fromkeys(("fewer", "dealt", "extra", "no-handicap"), "NAME gets 3 fewer"),
    **dict.fromkeys(("owes", "owes-thing"), "NAME owes 50p"),
    "joins": "NAME joins",
    "takes-over": "NAME takes over from NAME",
    "takes-pickup": "NAME takes NAME's pickup",
    "let-off": "cancel NAME's fine",
    "rename": "rename NAME to NAME",
}


class Chat:
    """A chatty line, and who or what it may mean without saying so. The latest comes last."""

    def __init__(self, sitting: Sitting, line: str) -> None:
        table, moves = sitting.referee.table, sitting.referee.record.moves
        self.line, self.table, self.moves = line, table, moves
        self.gist = guesser().with_strangers(gist_of(line, table.names))
        self.takers = [table.names[seat] for seat in table.takers]
        self.leavers = [table.names[seat] for seat in table.left]
        self.debts = unpaid(sitting.ledger)
        self.claims = {
            table.names[each.seat]: (number, each.count, each.rank)
            for number, move in enumerate(moves, 1)
            for each in move.outcomes
            if isinstance(each, Claimed)
        }
        parts = (each.strip() for each in _CLAUSE_ENDS.split(line))
        self.clauses = [each for each in parts if " " in each and each != line]

    def kinds(self) -> list[str]:
        """Likeliest first, given the moment."""
        moments = {
            "takes-pickup gives takes was-true wrong-caller pickup-count": self.takers,
            "share share-some share-pile set-aside takes-over back wrong-leaver": self.leavers,
            "paid all-paid let-off wrong-payer new-sum": self.debts,
            "fewer dealt starts deals rename order not-playing joins": not self.claims,
            "again instead count quit play-on undo": self.table.over,
        }
        expected = {kind for kinds, is_now in moments.items() if is_now for kind in kinds.split()}
        return guesser().kinds(self.gist, expected)

    def form(self) -> str | None:
        """How to type the likeliest kind, where the line itself can't fill that in."""
        return _FORMS.get(self.kinds()[0])

    def plain_lines(self) -> Iterator[str]:
        """Likeliest first. The table may be able to do none of them."""
        found = self._people() | self._things()
        slots = {slot: str(values[0]) for slot, values in found.items() if values}
        for kind in self.kinds():
            if kind == "chat":
                return
            for offer in _OFFERS[kind].split("; "):
                if all(slot in slots for slot in re.findall(r"{(\w+)", offer)):
                    yield offer.format(**slots)
        yield from sorted(self.clauses, key=len, reverse=True)

    def _people(self) -> dict[str, Sequence[object]]:
        """Each slot's possible values, best first."""
        gist, line, names = self.gist, self.line, self.table.names
        named, debtors = gist.players, [debt.player for debt in self.debts]
        denied = [name for name in named if re.search(rf"(?i)\bnot {re.escape(name)}", line)]
        owing = [name for name in (*denied, *named[::-1]) if name in debtors]
        others = [name for name in named if name not in self.leavers]
        odd_words = [word.title() for word in gist.words[::-1] if not word.isupper()]
        return {
            "one": named or ([names[0]] if {"I", "i"} & {*gist.words} else []),
            "two": named[1:],
            "last": named[::-1],
            "meant_player": [name for name in named if name not in denied],
            "players": _listed(named),
            "unburdened": _listed(named) if _AN_END_TO_IT.search(line) else [],
            "winner": named if re.search(r"(?i)\b(?:won|wins|first|1st)\b", line) else [],
            "seated": [] if self.claims and _A_RESULT.search(line) else _listed(named),
            "others": _listed(others),
            "not_leaver": others if self.leavers else [],
            "also": named[1:] if gist.words[:3] == ["PLAYER", "and", "PLAYER"] else [],
            "s": ["" if named[1:] else "s"],
            "beside": named if re.search(r"(?i)\b(?:next to|beside|after)\b", line) else [],
            "other": [name for name in named if name not in self.takers],
            "taker": self.takers[::-1],
            "leaver": self.leavers[::-1],
            "sitter": [names[seat] for seat in self.table.away],
            "debtor": owing if named else debtors[::-1],
            "not_debtor": [name for name in named if name not in owing[:1]],
            "new": gist.strangers[::-1],
            "newcomers": [" and ".join(gist.strangers)] if gist.strangers else [],
            "spelling": gist.strangers[::-1] or [w for w in odd_words if nearest(w, named, 0.5)],
            "misspelt": [like for new in gist.strangers if (like := nearest(new, names, 0.5))],
        }

    def _things(self) -> dict[str, Sequence[object]]:
        gist, line, names = self.gist, self.line, self.table.names
        numbers, forfeits = gist.numbers, [debt.forfeit for debt in self.debts]
        if not numbers and re.search(r"\bone\b|\ban? (?:\w+ )?card\b", line):
            numbers = [1]
        claim, count, rank = self.claims.get([*gist.players, names[0]][0], (0, None, None))
        denied = {b for a, b in pairwise(re.findall(r"\w+", line.lower())) if a == "not"}
        meant = [each for each in numbers if not denied & {str(each), number_word(each)}]
        last = (each for move in self.moves[-1:] for each in move.outcomes)
        pickups = (each for each in last if isinstance(each, PickedUp))
        held = [each.holds - each.count for each in pickups if each.holds and each.count]
        saved = sorted(library.personal_files(), key=lambda file: -file.path.stat().st_mtime)
        rule_sets = [*(file.name for file in saved), library.default_name()]
        marks = (word for word in gist.words if word in ("PLAYER", "NUMBER"))
        is_paired = list(marks) == ["PLAYER", "NUMBER"] * len(gist.players)
        is_a_recount = is_paired or len(meant) == 1
        counts = zip(gist.players, meant or gist.numbers, strict=False) if is_a_recount else ()
        dealt = numbers[::-1] if _OF_A_DEAL.search(line) else []
        ranks = [word for word in gist.words if word[2:] and read_rank(word)]
        return {
            "number": numbers,
            "last_number": [*_CARDS_DEALT.findall(line), *dealt],
            "cards": [*(f"{number} cards" for number in gist.numbers), "a card"],
            "counts": [", ".join(f"{name} has {cards}" for name, cards in counts)],
            "claim": [claim] if claim else [],
            "meant": [number for number in meant if number != count],
            "meant_number": meant,
            "would_hold": [before + number for before in held for number in meant],
            "last_line": [len(self.moves)],
            "winning_line": [len(self.moves)] if self.table.over else [],
            "rank": [*(read_rank(word) for word in ranks if word.endswith("s")), rank or "?"],
            "sum": gist.sums,
            "new_sum": [each for each in gist.sums if each not in forfeits],
            "thing": [*_THING.findall(line), *(["a round"] if "round" in gist.words else [])],
            "rules_name": _NAME_OF_RULES.findall(line),
            "rule_set": [each for each in rule_sets if each.lower() in line.lower()] or rule_sets,
            "named_rank": [*map(read_rank, ranks)],
            "not_this_deal": [" next game" if self.moves else ""],
            "next_time": [" next game" if self.table.over else ""],
            "last_clause": [each for each in self.clauses if any(name in each for name in names)],
            "line": [line],
        }


def _listed(names: Sequence[str]) -> list[str]:
    return [joined(names)] if names else []
