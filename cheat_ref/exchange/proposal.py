"""A reading that rests on guesses, held back until its owner has seen it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cheat_ref.exchange.incoming import (
    Caution,
    Contradiction,
    Flag,
    Guess,
    ImportOptions,
    Incoming,
    IncomingGame,
    Item,
    Reading,
    flag_words,
)
from cheat_ref.ledger.guests import is_guest
from cheat_ref.ledger.records import Record
from cheat_ref.support.errors import BadInput, Refusal
from cheat_ref.support.text import as_argument, name_key

_GAMES_SHOWN = 3


class PlayerTotal(NamedTuple):
    name: str
    games: int
    wins: int


def ranked_totals(games: Counter[str], wins: Counter[str]) -> list[PlayerTotal]:
    totals = (PlayerTotal(name, games[name], wins[name]) for name in games)
    return sorted(totals, key=lambda each: (-each.wins, -each.games, name_key(each.name)))


class Unconfirmed(BadInput):
    """All that the screen shows of a proposal."""

    def __init__(self, items: Sequence[Item], file_name: str, flags: Iterable[Flag]) -> None:
        self.guesses = [each for each in items if isinstance(each, Guess)]
        self.samples = [each.sample for each in items if isinstance(each, Reading) and each.sample]
        self.faults = [each for each in items if isinstance(each, Refusal)]
        self.cautions = [each.text for each in items if isinstance(each, Caution)]
        games = [each.record for each in items if isinstance(each, IncomingGame)]
        self.games, self.first_games, self.totals = len(games), games[:_GAMES_SHOWN], _totals(games)
        self.can_be_accepted = not any(guess.blocks for guess in self.guesses)
        self.file_name = self.file = file_name  # the importer knows its whole path
        self._flags = [*(flag for each in self.samples for flag in each.flags), *flags]
        self._flags += [guess.flag for guess in self.guesses if guess.flag]
        causes = " ".join(guess.words for guess in self.guesses)
        accept = "Add --yes to accept it, or" if self.can_be_accepted else "Give"
        super().__init__(f"Its reading needs confirming. {causes}", f"{accept} flags to change it.")

    def add_flags(self, flags: Iterable[Flag]) -> None:
        self._flags += flags

    @property
    def command(self) -> str:
        """One that reads the file just so, with nothing left to guess."""
        file = as_argument(f"./{self.file}" if self.file.startswith("-") else self.file)
        return " ".join(("cheat-ref import", file, *map(flag_words, dict.fromkeys(self._flags))))

    def as_json(self) -> dict[str, object]:
        columns = (
            {"table": sample.table, "column": c.name, "role": c.role, "guessed": c.is_guessed}
            for sample in self.samples
            for c in sample.columns
        )
        return {
            "file": self.file,
            "guesses": [guess.words for guess in self.guesses],
            "columns": list(columns),
            "games": self.games,
            "players": [each._asdict() for each in self.totals],
            "problems": [{"line": each.line, "message": str(each)} for each in self.faults[:200]],
            "can_be_accepted": self.can_be_accepted,
            "command": self.command,
        }


def _totals(games: Iterable[Record]) -> list[PlayerTotal]:
    spelling: dict[str, str] = {}
    played, won = Counter[str](), Counter[str]()
    for game in games:
        for name, place in zip(game.names, game.places or (), strict=False):
            name = spelling.setdefault(name_key(name), name)
            played[name] += not is_guest(name)
            won[name] += place == 1
    return ranked_totals(+played, won)


def confirmed(
    items: Sequence[Item], choices: ImportOptions, flags: Sequence[Flag] = ()
) -> Incoming:
    """The items, if nothing was guessed or the guesses were accepted. `flags` are for the file."""
    guesses = [each for each in items if isinstance(each, Guess)]
    is_accepted = choices.yes or choices.file_name in choices.accepted
    is_waiting = (guesses or choices.is_talked_over) and not is_accepted
    if is_waiting or any(guess.blocks for guess in guesses):
        yield from (each for each in items if isinstance(each, Reading))
        raise Unconfirmed(items, choices.file_name, flags)
    for item in items:
        if isinstance(item, Reading) and item.sample and flags:
            sample = item.sample._replace(flags=[*item.sample.flags, *flags], is_certain=False)
            item = item._replace(sample=sample)
        if not isinstance(item, Guess):
            yield item
    games = sum(isinstance(each, IncomingGame) for each in items)
    faults = sum(isinstance(each, Contradiction) for each in items)
    if faults > max(games, 1) and not is_accepted and not choices.columns:
        raise BadInput(
            f"{faults:,} of {faults + games:,} games are at odds, so a column is misread.",
            'Give its role with --column "HEADING=ROLE", or take the rest with --yes --skip-bad.',
        )
