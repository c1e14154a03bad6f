"""Who the names in a sheet or an app's log stand for."""

import re
from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from contextlib import suppress
from itertools import count

from cheat_ref.exchange.incoming import Guess, ImportOptions, Remembered
from cheat_ref.exchange.logged_results import LoggedGame
from cheat_ref.exchange.sheets.headings import FIGURES
from cheat_ref.game.deal import LONGEST_NAME, checked_name
from cheat_ref.ledger.guests import is_guest_word
from cheat_ref.support.errors import Refusal
from cheat_ref.support.text import name_key, quoted

BG_STATS, BGG = "BG Stats", "BoardGameGeek"
_REMARK = re.compile(
    r"""
    (?<=\w)[ ]?[(\[][^\W\d].*                             # Di (again)
    | (?<=\w)[ ]?[!\u2600-\u27bf\U0001f300-\U0001faff].*  # Di!, or with an emoji
    | (?<=\w)(?:[ ]-[ ]|,[ ]|\n)[a-z].*                   # Di - again
    | (?<=\w\w)\.$                                        # Di.
    """,
    re.VERBOSE,
)
_LOWER_CASE_TAIL = re.compile(r"^([A-Z]\w*)(?: [a-z]{3,})+$")  # Di again


def renamings(log: Sequence[LoggedGame], choices: ImportOptions) -> Iterator[Guess]:
    games: dict[str, list[LoggedGame]] = defaultdict(list)  # in which each name is written
    for logged in log:
        for name in dict.fromkeys(entry.player for entry in logged.entries):
            games[name].append(logged)
    renamed = {name_key(old): new for old, new in choices.renames}
    known = {*map(name_key, games), *choices.people}
    for name in (each for each in games if each and name_key(each) not in renamed):
        if re.fullmatch("#.*[!?]", name):  # a formula's error, which is refused on its line
            continue
        is_new = name_key(name) not in choices.people
        if is_new and (bare := _less_remark(name, games[name], known)):
            new = renamed.get(name_key(bare), bare)
            ways = [("--rename", f"{name}={each}") for each in (new, name)]
            yield Guess(f"{quoted(name)} seems to hold a remark. Taken as: {new}.", ways[0], ways)
            continue
        if name_key(name) in ("me", "i", "myself") and is_new:
            words = f"{quoted(name)} is whoever kept the file. Taken as: a player called that."
            yield Guess(words, ("--rename", f"{name}={name}"), [("--rename", f"{name}=NAME")])
        try:
            checked_name(name)
        except Refusal as refusal:
            plain = " ".join(re.sub("[,:#]", " ", name).split())[:LONGEST_NAME]
            for new in (plain, f"Player {plain}"):
                with suppress(Refusal):
                    flag = ("--rename", f"{name}={checked_name(new)}")
                    yield Guess(f"{refusal.message} Taken as: {new}.", flag)
                    break


def _bare(name: str) -> str:
    return _LOWER_CASE_TAIL.sub(r"\1", _REMARK.sub("", name))


def _less_remark(name: str, games: Sequence[LoggedGame], known: Container[str]) -> str | None:
    """Di, for Di (again!). But Sam (work) is someone else if Sam is at the same table."""
    bare = _bare(name)
    if bare == name or games[0].about.get("id"):  # a program wrote it, and a name is a name
        return None
    for logged in games:
        seated = {entry.player for entry in logged.with_role("seat", *FIGURES) or logged.entries}
        if "!" not in name and sum(name_key(_bare(each)) == name_key(bare) for each in seated) > 1:
            return None
    is_passing = len(games) == 1 and re.search(r"!|(?:\(| - )[a-z]", name)
    return bare if name_key(bare) in known or is_passing else None


class AppPeople:
    """Tells an app's players apart by its own ids, in one file and from one import to the next."""

    def __init__(self, app: str, choices: ImportOptions) -> None:
        self._key, self._renames = f"people of {app}", dict(choices.renames)
        self._earlier = dict(choices.remembered.get(self._key, ()))
        self._names: dict[str, str] = {}  # by id, of those in this file
        self._holders = {name_key(name): each for each, name in self._earlier.items()}
        self.guesses: list[Guess] = []

    def name(self, person_id: str, name: str) -> str:
        """Someone keeps the name that they first came with, and a namesake gets a number."""
        if not person_id or is_guest_word(name):
            return name
        if person_id not in self._names:
            self._names[person_id] = self._earlier.get(person_id) or self._free(name)
            self._holders[name_key(self._names[person_id])] = person_id
        return self._names[person_id]

    def _free(self, name: str) -> str:
        holder = self._holders.get(name_key(name))
        if holder is None:
            return name
        free = next(each for n in count(2) if name_key(each := f"{name} {n}") not in self._holders)
        if holder not in self._names and free not in self._renames:  # it may be a friend's log
            doubt = f"The app has another id for {name} than last time."
            ways = [("--rename", f"{free}={each}") for each in (free, name)]
            self.guesses.append(Guess(f"{doubt} Taken as: someone else, {free}.", ways[0], ways))
        return free

    @property
    def memory(self) -> Remembered:
        names = {each: self._renames.get(name, name) for each, name in self._names.items()}
        return {self._key: list((self._earlier | names).items())} if names else {}
