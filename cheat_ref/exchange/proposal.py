"""A reading that rests on guesses, held back until its owner has seen it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from cheat_ref.exchange import incoming
from cheat_ref.exchange.incoming import Flag, Guess, ImportOptions, IncomingGame, Item, Reading
from cheat_ref.exchange.player_enrolment import PlayerEnrolment
from cheat_ref.language.finishing_order import Result
from cheat_ref.ledger.guests import is_guest
from cheat_ref.support.dates import Played, check_not_ahead
from cheat_ref.support.errors import BadInput, Refusal, at_line
from cheat_ref.support.text import as_argument, name_key


class PlayerTotal(NamedTuple):
    name: str
    games: int
    wins: int


def ranked_totals(places: Iterable[tuple[str, int | None]]) -> list[PlayerTotal]:
    games, wins = Counter[str](), Counter[str]()
    for name, place in places:
        games[name] += 1
        wins[name] += place == 1
    totals = (PlayerTotal(name, games[name], wins[name]) for name in games)
    return sorted(totals, key=lambda each: (-each.wins, -each.games, name_key(each.name)))


class Unconfirmed(BadInput):
    """All that the screen shows of a proposal, once the importer has tried it out."""

    def __init__(self, items: Sequence[Item], file_name: str, flags: Iterable[Flag]) -> None:
        self.guesses = [each for each in items if isinstance(each, Guess)]
        self.samples = [each.sample for each in items if isinstance(each, Reading) and each.sample]
        self.cautions = [each.text for each in items if isinstance(each, incoming.Caution)]
        self.results: list[tuple[Played, Result]] = []
        self.faults: list[Refusal] = []
        self.can_be_accepted = not any(guess.blocks for guess in self.guesses)
        self.file_name = self.file = file_name
        self.flags = [*(flag for each in self.samples for flag in each.flags), *flags]
        self.flags += [guess.flag for guess in self.guesses if guess.flag]
        self._items = items
        super().__init__(f"Its reading needs confirming. {' '.join(g.words for g in self.guesses)}")

    def try_out(self, file: str, people: PlayerEnrolment) -> None:
        """Find what the ledger would make of each game, and who each name there stands for."""
        self.file = file
        for item in self._items:
            if isinstance(item, Refusal):
                self.faults.append(item)
            elif isinstance(item, IncomingGame):
                try:
                    check_not_ahead(item.record.played)
                    names = (player.shown for player in people.seat(item.record.opening.players))
                except Refusal as refusal:
                    self.faults.append(at_line(item.line, refusal))
                else:
                    result = dict(zip(names, item.record.places or (), strict=True))
                    self.results.append((item.record.played, result))

    def __str__(self) -> str:
        accept = f"Add {self.way_in} to accept it, or" if self.way_in else "Give"
        return f"{self.message} {accept} flags to change it."

    @property
    def way_in(self) -> str:
        """The flags that would store it as it is shown, if any would."""
        if not self.can_be_accepted or (self.faults and not self.results):
            return ""
        return "--yes --skip-bad" if self.faults else "--yes"

    @property
    def totals(self) -> list[PlayerTotal]:
        places = (each for _, result in self.results for each in result.items())
        return ranked_totals((name, place) for name, place in places if not is_guest(name))

    @property
    def command(self) -> str:
        """One that reads the file just so, with nothing left to guess."""
        file = as_argument(f"./{self.file}" if self.file.startswith("-") else self.file)
        flags = [*self.flags, ("--skip-bad", "")] if self.faults and self.way_in else self.flags
        return " ".join(("cheat-ref import", file, *map(incoming.flag_words, dict.fromkeys(flags))))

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
            "games": len(self.results),
            "players": [each._asdict() for each in self.totals],
            "problems": [{"line": each.line, "message": str(each)} for each in self.faults[:200]],
            "can_be_accepted": self.can_be_accepted,
            "command": self.command,
        }


def confirmed(
    items: Sequence[Item], choices: ImportOptions, flags: Sequence[Flag] = ()
) -> Iterator[Item]:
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
    faults = sum(isinstance(each, incoming.Contradiction) for each in items)
    if faults > max(games, 1) and not is_accepted and not choices.columns:
        raise BadInput(
            f"{faults:,} of {faults + games:,} games are at odds, so a column is misread.",
            'Give its role with --column "HEADING=ROLE", or take the rest with --yes --skip-bad.',
        )
