"""The written notation, once the names at a line's start have been set apart.

Each reader takes `tidy` text, and gives None for what it can't read.
"""

import re
from collections.abc import Callable

from msgspec.structs import replace

from cheat_ref.game import statements as said
from cheat_ref.game.cards import NUMBER_WORDS, SUITS, Cards, Rank, read_card, read_rank
from cheat_ref.game.pack import Pack
from cheat_ref.game.statements import Finding, Statement, Word
from cheat_ref.game.stored import Seat
from cheat_ref.language.roster import Roster
from cheat_ref.support.errors import BadInput
from cheat_ref.support.text import quoted

TYPOGRAPHY = str.maketrans("‘’ʼ`´−–", "'''''--")

# These are compiled only when they are needed, which saves 3 ms of every start.
_SHOUT = r"(?:cheat|bullshit|bs|bluff|ne verish)"
_CALL = (
    rf"(?:(?:calls?|called)(?::? {_SHOUT})?|{_SHOUT}|cheats|(?:i )?doubts?(?: it)?|challenges?"
    r"|(?:i )?(?:don't|doesn't) (?:believe|trust)(?: it| you)?)"
    r"(?![a-z0-9])[:,!]* ?(.*)"
)
_FORCE = r"force[sd]?(?![a-z0-9])(.*)"
_DRAW = r"(?:draws?|drew)(?: (?:a card|one card|one|1))?(?: from (?:the )?stock)?"
_TOUCH = r"touch(?:es|ed)?(?: (?:the )?pile)?(?![a-z0-9])[:,]? ?(.*)"
_BELIEVE = r"(?:i )?(?:believe[sd]?|trusts?|verish)(?: it)?(?![a-z0-9])[:,]? ?(.*)"
_DISCARD = r"discard(?:s|ed)? (?:(?:the|all) )?(?:(\S+) )?(\S+)"
_HOARD = r"hoard(?:s|ed)? (?:the )?(\S+)"
_HAS = r"(?:has|holds) (\S+)(?: cards?)?(?: left)?"
_GIVE = r"(?:gives?|gave) (\S+)(?: cards?)? to (.+)"
_OUT = r"(?:is |'s |goes |went )?out"
_COUNT = r"count (.+?):? (\S+)"
_SYNC = r"sync ([0-9][0-9, ]*?)((?: (?:pile|turn|on) .*)?)"
_SYNC_TAIL = r"(?: pile (?P<pile>[0-9]+),?| turn (?P<turn>.+?),?| on (?P<on>[^ ,]+),?){0,3}"

_ALONE: dict[str, Statement] = {
    "stands": said.Stands(),
    "stand": said.Stands(),
    "objection": said.Objection(),
    "end": said.End(),
    "abandon": said.Abandon(),
    "undo": said.Undo(),
    "u": said.Undo(),
    "redo": said.Redo(),
}
_PASSES = ("pass", "passes", "passed", "p", "skip", "skips")
_NEEDS_NAME: dict[str, Callable[[Seat], Statement]] = {
    **dict.fromkeys(("peeks", "peek", "peeked", "checks", "check"), said.Peek),
    **dict.fromkeys(("leaves", "leave", "left"), said.Leave),
    **dict.fromkeys(("objection", "objects"), lambda _: said.Objection()),
    "cards are shared": said.Share,
    "cards go on the pile": lambda seat: said.Share(seat, pile=True),
    "+": lambda seat: said.Call((seat,), said.Says("right")),
    "-": lambda seat: said.Call((seat,), said.Says("wrong")),
}
_NUMBERS = {word: number for number, word in enumerate(NUMBER_WORDS)}
_COUNTS = _NUMBERS | {"a": 1, "an": 1, "pair": 2, "pair of": 2, "a pair": 2, "a pair of": 2}
_VERB = r"(?:(?:plays?|played|claims?|claimed|lays?|puts? down) )?"
_SPELT_CLAIM = rf"{_VERB}(?P<count>(?:a )?pair(?: of)?|[a-z]+|[0-9]+)(?: (?:[x×] ?)?(?P<rank>\S+))?"
_TIGHT_CLAIM = rf"{_VERB}(?P<count>[0-9]+)(?:[x×] ?|(?=[^0-9 ]))(?P<rank>\S+)"
_FINDINGS: dict[str, Word] = {
    **dict.fromkeys(("lie", "a lie", "lied", "lies", "lying"), "lie"),
    **dict.fromkeys(("honest", "truth", "the truth", "told the truth", "truthful"), "honest"),
    **dict.fromkeys(("right", "+"), "right"),
    **dict.fromkeys(("wrong", "-"), "wrong"),
}


def tidy(text: str) -> str:
    return " ".join(text.lower().split()).rstrip("!. ").translate(TYPOGRAPHY)


class Grammar:
    def __init__(self, roster: Roster, pack: Pack) -> None:
        self._roster = roster
        self._pack = pack

    def read(self, text: str, seats: tuple[Seat, ...]) -> Statement | None:
        if len(seats) > 1:
            return self._call("calls " + text if text in ("+", "-") else text, seats)
        seat = seats[0] if seats else None
        if text in _PASSES:
            return said.Pass(seat)
        if re.fullmatch(_DRAW, text):
            return said.Draw(seat)
        return (
            _read_claim(text, seat, self._pack.by_suit)
            or (self._unnamed(text) if seat is None else self._named(text, seat))
            or self._call(text, seats)
            or _read_finding(text, seat)
            or self._believe(text, seat)
            or self._discard(text, seat)
        )

    def _unnamed(self, text: str) -> Statement | None:
        if text in _ALONE:
            return _ALONE[text]
        verb, _, rest = text.partition(" ")
        if verb == "drop" and (number := _read_number(rest)) is not None:
            return said.Drop(number)
        if verb == "penalty" and rest:
            return said.Penalty(self._roster.seat(rest))
        is_stock = verb == "stock" and not self._roster.candidates(verb)
        if (verb == "pile" or is_stock) and (found := re.fullmatch(_HAS, rest)):
            return self._count(verb, found[1])
        if found := re.fullmatch(_COUNT, text):
            return self._count(found[1], found[2])
        if found := re.fullmatch(_SYNC, text):
            return self._sync(found[1], found[2])
        return None

    def _named(self, text: str, seat: Seat) -> Statement | None:
        if text in _NEEDS_NAME:
            return _NEEDS_NAME[text](seat)
        if found := re.fullmatch(_TOUCH, text):
            finding = self._finding(found[1])
            return said.Touch(seat, finding) if finding or not found[1] else None
        if (found := re.fullmatch(_HOARD, text)) and (rank := read_rank(found[1])):
            return said.Hoard(seat, rank)
        if (found := re.fullmatch(_HAS, text)) and (count := _read_number(found[1])) is not None:
            return said.Count(seat, count)
        if (found := re.fullmatch(_GIVE, text)) and (count := _read_number(found[1])) is not None:
            return said.Give(seat, count, self._roster.seat(found[2]))
        if text.startswith("cards go to "):
            takers = text.removeprefix("cards go to ").split(", ")
            return said.Share(seat, tuple(map(self._roster.seat, takers)))
        if re.fullmatch(_OUT, text):
            return said.Stands(out=seat)
        return None

    def _call(self, text: str, seats: tuple[Seat, ...]) -> said.Call | None:
        if found := re.fullmatch(_FORCE, text):
            call = self._call(f"calls{found[1]}", seats)
            return call and replace(call, force=True)
        found = re.fullmatch(_CALL, text)
        if found is None:
            return None
        rest = found[1]
        if not rest or (finding := self._finding(rest)):
            return said.Call(seats, finding if rest else None)
        # `Cy calls Bo`, `Cy calls cheat on Bo: lie`
        words = re.sub("^(?:on|out) ", "", rest).split()
        for length in range(len(words), 0, -1):
            name, after = " ".join(words[:length]).rstrip(":,"), " ".join(words[length:])
            if not after and name[-1:] in ("+", "-") and not self._roster.candidates(name):
                name, after = name[:-1], name[-1]
            if self._roster.candidates(name):
                finding = self._finding(after)
                if finding or not after:
                    return said.Call(seats, finding, self._roster.find(name))
        return None

    def _finding(self, text: str) -> Finding | None:
        """An outcome that follows a call, where `lied` may have the claimant's name before it."""
        finding = _read_finding(text)
        name, _, word = text.rpartition(" ")
        if finding is None and word == "lied" and (seat := self._roster.find(name)) is not None:
            return said.Says("lie", seat)
        return finding

    def _believe(self, text: str, seat: Seat | None) -> said.Believe | None:
        found = re.fullmatch(_BELIEVE, text)
        finding = found and self._finding(found[1])
        return said.Believe(seat, finding) if found and (finding or not found[1]) else None

    def _discard(self, text: str, seat: Seat | None) -> said.Discard | None:
        found = re.fullmatch(_DISCARD, text)
        if found is None:
            return None
        rank = read_rank(found[2])
        if found[1] is not None:
            count = _read_number(found[1])
            return said.Discard(seat, rank, count) if rank and count is not None else None
        if (number := _read_number(found[2])) in (4, self._pack.set_size):
            advice = f"For the {number}s, type: discards {number}s. Otherwise name the rank."
            raise BadInput(f"The {number}s, or {number} cards?", advice)
        return said.Discard(seat, rank) if rank else None

    def _count(self, whose: str, number: str) -> said.Count | None:
        count = _read_number(number)
        if count is None:
            return None
        if whose == "the stock" or (whose == "stock" and not self._roster.candidates(whose)):
            return said.Count(None, count, stock=True)
        return said.Count(None if whose == "pile" else self._roster.seat(whose), count)

    def _sync(self, hands: str, tail: str) -> said.Sync | None:
        found = re.fullmatch(_SYNC_TAIL, tail)
        if found is None or (found["on"] and not read_rank(found["on"])):
            return None
        return said.Sync(
            tuple(map(int, hands.replace(",", " ").split())),
            int(found["pile"]) if found["pile"] else None,
            self._roster.seat(found["turn"]) if found["turn"] else None,
            read_rank(found["on"]) if found["on"] else None,
        )


def _read_number(word: str) -> int | None:
    return int(word) if word.isascii() and word.isdigit() else _NUMBERS.get(word)


def read_cards(text: str) -> Cards:
    cards = []
    for word in text.replace(",", " ").replace(" and ", " ").split():
        card = read_card(word)
        if card is None:
            raise BadInput(
                f"{quoted(word)} is not a card.", "Write cards like 7h, 10S, Q or joker."
            )
        cards.append(card)
    return tuple(cards)


def _read_claim(text: str, seat: Seat | None, by_suit: bool) -> said.Claim | None:
    words, has_cards, cards = text.partition(" with ")
    count_and_rank = _count_and_rank(words, by_suit)
    if count_and_rank is None:
        return None
    return said.Claim(seat, *count_and_rank, read_cards(cards) or None if has_cards else None)


def _count_and_rank(text: str, by_suit: bool) -> tuple[int, Rank | None] | None:
    if found := re.fullmatch(_TIGHT_CLAIM, text):
        rank = read_rank(found["rank"])
        # Where ranks are claimed, a lone `7s` is "sevens" with no count, not seven spades.
        return (int(found["count"]), rank) if rank and (by_suit or rank not in SUITS) else None
    if found := re.fullmatch(_SPELT_CLAIM, text):
        word = found["count"]
        count = int(word) if word.isdigit() else _COUNTS.get(word)
        if count is None:
            return None
        if found["rank"] is None:
            return None if word in ("a", "an") else (count, None)
        rank = read_rank(found["rank"])
        return (count, rank) if rank else None
    return None


def _read_finding(text: str, about: Seat | None = None) -> Finding | None:
    plain = re.sub(
        "^(?:and )?(?:(?:it|he|she|they) (?=was|is|were|lied|told))?(?:(?:was|is|were) )?", "", text
    )
    if plain in _FINDINGS:
        return said.Says(_FINDINGS[plain], about)
    if plain in ("true", "false"):
        advice = "Say lie or honest of the claim, or right or wrong of the call."
        raise BadInput(f"{quoted(plain)} could be said of either side.", advice)
    verb, _, rest = text.partition(" ")
    if verb.rstrip(":") in ("shows", "show", "showed") and (cards := read_cards(rest)):
        return said.Shows(cards)
    if verb in ("flips", "flip") and (position := _read_number(rest)) is not None:
        return said.Flips(position)
    return None
