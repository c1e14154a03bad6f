"""Telling an app's players apart by its own ids, in one file and from one import to the next."""

from itertools import count

from cheat_ref.exchange.incoming import Guess, ImportOptions, Remembered
from cheat_ref.ledger.guests import is_guest_word
from cheat_ref.support.text import name_key

BG_STATS, BGG = "BG Stats", "BoardGameGeek"
CHEAT_ON_BGG = 15832
_LIARS_DICE_ON_BGG = 45  # which is also sold as Bluff


def title_on_bgg(name: str, bgg_id: object, choices: ImportOptions) -> str:
    known = {str(CHEAT_ON_BGG): "Cheat", str(_LIARS_DICE_ON_BGG): "Liar's Dice"}
    return (name if choices.game_name else known.get(str(bgg_id), name)) or "unnamed"


class AppPeople:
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
            words = (
                f"The app has another id for {name} than last time. Taken as: someone else, {free}."
            )
            ways = [("--rename", f"{free}={each}") for each in (free, name)]
            self.guesses.append(Guess(words, ways[0], ways))
        return free

    @property
    def memory(self) -> Remembered:
        names = {each: self._renames.get(name, name) for each, name in self._names.items()}
        return {self._key: list((self._earlier | names).items())} if names else {}
