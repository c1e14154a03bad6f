"""Players as people list them: `Ann Bo`, `Mary Jo, Cy`, `Ed beat Flo and Gus`, `Ed then Flo`."""

import re
from collections.abc import Collection, Sequence
from itertools import groupby
from typing import NamedTuple

from cheat_ref.support.dates import DAY_WORDS, MONTHS, WEEKDAYS
from cheat_ref.support.errors import Refusal
from cheat_ref.support.text import name_key, quoted

_JOINTS = {
    **dict.fromkeys(("and", "&", "+"), "and"),
    **dict.fromkeys(("then", ">", "->"), "then"),
    **dict.fromkeys(("beat", "beats", "defeated"), "beat"),
    **dict.fromkeys(("vs", "vs.", "v", "versus", "against"), "vs"),
}
LIST_JOINTS = {word for word, joint in _JOINTS.items() if joint in ("and", "then")}
_ALSO_NAMES = ("beat", "v")  # so these join names only in lower case
_PLACE_WORDS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
_ORDINAL = re.compile(r"(\d\d?)(?:st|nd|rd|th|[.)])", re.IGNORECASE | re.ASCII)
_MONTH = "(?:{})".format("|".join(f"{name[:3]}(?:{name[3:]})?" for name in MONTHS))
_DATE = re.compile(
    rf"\d\d?(?:st|nd|rd|th)? (?:of )?{_MONTH}(?: \d{{4}})?|\d+[-/.]\d+[-/.]\d+", re.ASCII
)
_SIGNS = re.compile(r"[-–/.:;!?]+|\d+[-–/:]\d+")  # a dash between names, a score, or half a date
_MOST_WORDS = 5  # in a name
_HOW = "Give the names like Ann, Bo, Cy; or Ann beat Bo. A date goes after --date"
_LONGEST_SHORT_NAME = 3  # Jo and Sam are typed without their capitals, even beside Ann
_INFLECTED = re.compile(r"[a-z]{4,}(?:ed|ing)|[a-z]{5,}(?<![lr])ly")
# None of these is a likely name, so Will, May, Pat and the like are not here.
_EVERYDAY = frozenset(
    """
    about above after afternoon again against ago ahead all almost also am and another any anyone
    are as at away back bad badly barely be beat beaten beats because been before behind below
    best both bottom but by came can card cards caught champ champion cheat close come comes
    could day dealer deals dealt defeat defeats did didn't does don't down draw drawn draws each
    earlier early easily easy else end ends equal even evening everybody everyone except fair
    final finally finish finishes for friday friendly from game games get gets go goes gone good
    got had has have her here him his home how if in incl into is isn't it its joint just last
    late later league least left level lose loser losers loses loss lost match maybe me minus
    monday month more morning most much my myself never new next night no nobody none nor not now
    of off oh ok on once one only or other others our out over own place places play player
    players plays plus point points pts pub quit rematch rest result round rules runner said
    same saturday score scores season second shared she since so some someone still sunday than
    that the their them then there these they third this those though three thursday tie tied
    ties till time to today together tomorrow tonight too took top tuesday twice two under until
    up us versus very via victory vs was wasn't we wednesday week weekend went were what when
    where which while who whole win winner winners wins with without won worst yes yesterday yet
    you your xmas kids mon tue tues wed thu thur thurs fri sat
    """.split()  # noqa: SIM905
)


class NameList(NamedTuple):
    names: list[str]  # in the order meant; a tie is still one text, like Bo=Cy
    winners: Sequence[str] = ()  # given where the order of the others was not
    is_order: bool = True  # `Ann vs Bo` doesn't say who won
    date: str | None = None  # as it was said, like yesterday


def read_names(
    arguments: Sequence[str], known: Collection[str] = (), one_name_a_word: bool = True
) -> NameList:
    """From a command's arguments, or a whole line as one. `known` has the ledger's players.

    Where a single name is the likeliest, `one_name_a_word` is off, and `Mary Jo` is one.
    """
    return _NameReader(arguments, known, one_name_a_word).read()


def is_plain_word(text: str, among_capitals: bool = False) -> bool:
    """Whether it is an everyday word, which must never become a new player.

    Where the other names were given capitals, nearly any word without one is no name.
    """
    word = text.strip(".!?;()")
    if word in _EVERYDAY or _INFLECTED.fullmatch(word):
        return True
    return among_capitals and len(word) > _LONGEST_SHORT_NAME and bool(re.fullmatch("[a-z]+", word))


def not_a_name(word: str) -> Refusal:
    advice = f"{_HOW}. A player's name can start with a capital."
    return Refusal("players", f"{quoted(word)} doesn't look like a name.", advice)


class _NameReader:
    def __init__(
        self, arguments: Sequence[str], known: Collection[str], one_name_a_word: bool
    ) -> None:
        self._one_name_a_word = one_name_a_word
        self._known = {name_key(name): name for name in known}
        self._words = [word for text in arguments for word in self._split(text, len(arguments))]
        self._has_capitals = any(text != text.lower() for text in arguments)

    def _split(self, text: str, arguments: int) -> list[str]:
        """One argument among several was quoted to keep a name whole, unless it is a sentence."""
        may_be_a_list = arguments == 1 or " " not in text
        words = re.findall(r",|[^\s,]+", re.sub(r";(?= |$)", ",", text) if may_be_a_list else text)
        is_sentence = "," in words or any(_JOINTS.get(word, "and") != "and" for word in words)
        is_whole = len(words) != 1 and (self._is_known(text) or (arguments > 1 and not is_sentence))
        return [text] if is_whole else words

    def _is_known(self, name: str) -> bool:
        return name_key(name) in self._known

    def _is_player(self, word: str) -> bool:
        """`won` is the player Won only in a line that has no capitals at all."""
        stored = self._known.get(name_key(word))
        return stored is not None and (
            not word.islower() or not (self._has_capitals or stored.islower())
        )

    def _joint(self, word: str) -> str | None:
        if self._is_player(word) or (word.lower() in _ALSO_NAMES and word.istitle()):
            return None
        is_initial = word.lower() == "v" and all(len(each) == 1 for each in self._words)
        return None if is_initial else _JOINTS.get(word.lower())

    def read(self) -> NameList:
        words, date = self._without_date(self._without_full_stop(self._words))
        if "Beat" in words[1:-1] and "," not in words and not self._is_known("Beat"):
            advice = "For the verb, write beat. For a player, put commas between the names."
            raise Refusal("players", 'Is "Beat" a player?', advice)
        if any(map(self._place, words)):
            return NameList(self._by_place(words), date=date)
        joints = {self._joint(word) for word in words}
        if joints & {"then", "beat"}:
            return self._sentence(words, joints)._replace(date=date)
        return NameList(
            self._listed(words, not self._one_name_a_word), is_order="vs" not in joints, date=date
        )

    def _without_full_stop(self, words: list[str]) -> list[str]:
        """Unless it may belong to the name, as in Sam K."""
        last = words[-1] if words else ""
        bare, is_sentence = last.rstrip(".!"), any(map(self._joint, words))
        is_a_stop = self._is_known(bare) or (is_sentence and len(bare) > 1 and " " not in bare)
        return [*words[:-1], bare] if is_a_stop and not self._is_known(last) else words

    def _without_date(self, words: list[str]) -> tuple[list[str], str | None]:
        for size in (4, 3, 2, 1):
            for said, rest in ((words[-size:], words[:-size]), (words[:size], words[size:])):
                date = " ".join(said).lower().removeprefix("on ")
                is_a_day = date.removeprefix("last ") in WEEKDAYS or date in DAY_WORDS
                if not (is_a_day or _DATE.fullmatch(date)) or self._is_player(" ".join(said)):
                    continue
                if not is_a_day and any(map(self._place, rest)):  # 1st May 2nd Jan
                    continue
                if size == 1 and date in WEEKDAYS and not said[0].islower():
                    self._check_day_is_a_name(said[0], rest)
                    continue
                return rest, date
        return words, None

    def _check_day_is_a_name(self, day: str, rest: Sequence[str]) -> None:
        if len(rest) > 1 and "," not in rest:
            advice = f"For the day, add --date {day}. For a player, put commas between the names."
            raise Refusal("players", f"Is {quoted(day)} a player, or the day?", advice)

    def _place(self, word: str) -> int | None:
        if self._is_player(word):
            return None
        if found := _ORDINAL.fullmatch(word):
            return int(found[1])
        return _PLACE_WORDS.index(word) + 1 if word in _PLACE_WORDS else None

    def _by_place(self, words: Sequence[str]) -> list[str]:
        """`Ann 1st Bo 2nd`, or `1st Ann, 2nd Bo`."""
        words = [word for word in words if word != "," and self._joint(word) != "and"]
        places = [place for word in words if (place := self._place(word))]
        runs = groupby(words, lambda word: self._place(word) is not None)
        groups = [self._listed(list(run), True) for is_place, run in runs if not is_place]
        names = [name for group in groups for name in group]
        if sorted(places) != list(range(1, len(names) + 1)) or len(groups) != len(names):
            advice = "Give the names in finishing order, with Bo=Cy for a tie."
            raise Refusal(
                "players", "Those places don't give each player one of their own.", advice
            )
        return [name for _, name in sorted(zip(places, names, strict=True))]

    def _sentence(self, words: Sequence[str], joints: set[str | None]) -> NameList:
        """Each part finished ahead of the next."""
        runs = groupby(words, lambda word: self._joint(word) in ("then", "beat"))
        parts = [list(run) for is_joint, run in runs if not is_joint]
        if "vs" in joints or len(parts) < 2 or parts[0] == ["I"]:
            raise Refusal("players", "That doesn't say who played.", _HOW)
        if "then" not in joints and len(parts) == 2:
            winners, others = self._listed(parts[0], True), self._listed(parts[1])
            if others == parts[1] and len(others) == 2 and not any(map(self._is_known, others)):
                others = self._one_name(others)  # Mary Jo beat Mary Ann
            is_whole_order = len(winners) == len(others) == 1 and "=" in winners[0] + others[0]
            return NameList([*winners, *others], () if is_whole_order else winners)
        for part in parts:
            if any(self._joint(word) == "and" for word in part[:-1]):  # "and then" is just "then"
                advice = "For a tie write Bo=Cy, and otherwise put `then` between them."
                raise Refusal("players", f"Is {quoted(' '.join(part))} a tie?", advice)
        return NameList([name for part in parts for name in self._listed(part, True)])

    def _listed(self, words: Sequence[str], whole_names: bool = False) -> list[str]:
        """Commas part names, and so does `beat` or `then`. With none of them, each word is one."""
        runs = groupby(words, lambda word: word == "," or self._joint(word) is not None)
        pieces = [list(run) for is_joint, run in runs if not is_joint]
        if "," in words[1:-1]:
            return [name for piece in pieces for name in self._one_name(piece)]
        if whole_names:
            for piece in pieces:
                self._check_is_not_several(piece)
            return [name for piece in pieces for name in self._one_name(piece)]
        return [name for piece in pieces for name in self._a_name_a_word(piece)]

    def _check_is_not_several(self, words: Sequence[str]) -> None:
        whole = " ".join(words)
        if all(map(self._is_known, words)) and not self._is_known(whole):
            advice = "Put `and` between players. For one player, list everyone with commas."
            raise Refusal("players", f"Is {quoted(whole)} one player, or more?", advice)

    def _one_name(self, words: Sequence[str]) -> list[str]:
        """Unless some of it was quoted, which parts names as a comma does."""
        if any(" " in word for word in words):
            return self._a_name_a_word(words)
        if len(words) == 1 or not self._is_known(" ".join(words)):
            for word in words:
                self._check_word(word)
        return [" ".join(words)]

    def _a_name_a_word(self, words: Sequence[str]) -> list[str]:
        """But `Mary Jo` is one where the ledger has her, and not both a Mary and a Jo."""
        names, rest = [], list(words)
        while rest:
            starts = (rest[:size] for size in range(min(len(rest), _MOST_WORDS), 1, -1))
            name = next((start for start in starts if self._is_known(" ".join(start))), None)
            if name is None or all(map(self._is_known, name)):
                name = rest[:1]
                self._check_word(rest[0])
            names.append(" ".join(name))
            del rest[: len(name)]
        return names

    def _check_word(self, text: str) -> None:
        for word in text.split("="):
            is_stray = self._has_capitals and not self._is_known(word)
            is_sign = _SIGNS.fullmatch(text) and not self._is_known(text)
            if is_sign or (not self._is_player(word) and is_plain_word(word, is_stray)):
                raise not_a_name(word)
