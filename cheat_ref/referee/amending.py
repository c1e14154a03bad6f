"""Correcting games afterwards. Each command is one deed, however many games it names."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import repeat
from typing import NamedTuple

from msgspec.structs import replace

from cheat_ref.game.deal import checked_players
from cheat_ref.game.rule_set import AT_SET_UP
from cheat_ref.language.finishing_order import Result, among, closed_up, with_new_ends
from cheat_ref.ledger import deeds, log, rival_versions
from cheat_ref.ledger.amendments import Amend, Person, Unamend, Unvoid, Void
from cheat_ref.ledger.codec import dump_game
from cheat_ref.ledger.database import Ledger
from cheat_ref.ledger.deeds import AddAmendment, Deed, Remedy, ReplaceGame
from cheat_ref.ledger.players import Players
from cheat_ref.ledger.recasting import recast
from cheat_ref.ledger.records import Record
from cheat_ref.ledger.reversal import do
from cheat_ref.ledger.stored_rules import encode_rules
from cheat_ref.referee.record_keeping import GivenResult, tidy_remark
from cheat_ref.rule_files import library
from cheat_ref.rule_files.settings import read_settings
from cheat_ref.support.errors import BadInput, Refusal
from cheat_ref.support.text import joined, name_key, quoted, truthy


class SeatChanges(NamedTuple):
    added: Sequence[str] = ()
    dropped: Sequence[str] = ()
    replaced: Mapping[str, str] = {}  # who really had each one's seat


def _named(numbers: Sequence[int]) -> str:
    return f"game{'s' if numbers[1:] else ''} {joined(map(str, numbers))}"


def leagues_of(ledger: Ledger, numbers: Sequence[int]) -> set[str | None]:
    """Each that the games have been in, since a correction may move them back to any."""
    games = [log.load(ledger, number) for number in numbers]
    moves = (each.league for game in games for each in game.amendments)
    return {*(game.opening.league for game in games), *truthy(moves)}


def amend(
    ledger: Ledger,
    numbers: Sequence[int],
    change: Amend,
    rules: str | None = None,
    settings: Sequence[str] = (),
    new_result: tuple[GivenResult, SeatChanges] | None = None,
) -> None:
    note = change.note and tidy_remark(change.note)
    change = replace(change, reason=tidy_remark(change.reason), note=note)
    remedies: list[Remedy] = []
    with ledger.writing():
        for game in (log.load(ledger, number) for number in numbers):
            own = _with_rules(change, game, rules, settings)
            if new_result:
                remedies.append(_with_result(ledger, game, own, *new_result))
            else:
                remedies.append(AddAmendment(game.number, own))
        do(ledger, f"the amendment of {_named(numbers)}", *remedies)


def _with_rules(change: Amend, game: Record, rules: str | None, settings: Sequence[str]) -> Amend:
    if not (rules or settings):
        return change
    if game.status == "unfinished":
        advice = "At the table, change a rule like this: rule passing=yes"
        raise BadInput(f"Game {game.number} is still being played.", advice)
    base = library.load(rules) if rules else game.rules
    return replace(change, rules=encode_rules(base.changed(read_settings(settings), AT_SET_UP)))


def _with_result(
    ledger: Ledger, game: Record, change: Amend, given: GivenResult, seats: SeatChanges
) -> Remedy:
    """A result that names other players changes who played."""
    typed = _as_known(ledger, given.read(ledger), game) if given.listed.names else None
    if typed and not any(seats):
        seats = _implied(game, list(typed))
    result = _reseated(ledger, game, seats)
    if typed and set(typed) != set(result):
        message = f"Game {game.number} has {joined(result)}: name each of them once."
        raise Refusal("players", message)
    names = list(result)
    if any(given.ends):
        winners, losers = given.ends
        result = with_new_ends(result, _shown(ledger, winners), _shown(ledger, losers))
    elif typed:
        result = typed
    has_places = not given.is_empty or game.opening.setup is None
    change = replace(change, places=tuple(map(result.get, names)) if has_places else None)
    if names == list(game.names):
        return AddAmendment(game.number, change)
    before = tuple(zip(game.opening.players, game.places or repeat(None), strict=False))
    people = dict(zip(game.names, game.opening.players, strict=True))
    seated = [people.get(name, Person("", name)) for name in names]
    new = recast(ledger, game, seated, change.places, replace(change, before=before))
    return ReplaceGame(game.number, dump_game(new))


def _shown(ledger: Ledger, names: Iterable[str]) -> list[str]:
    found = ((name, Players(ledger).by_name(name)) for name in names)
    return [player.shown if player else name for name, player in found]


def _as_known(ledger: Ledger, result: Result, game: Record) -> Result:
    """A word of one player's name is that player, as it is at the table, unless it is another's."""
    names = []
    for name, shown in zip(result, _shown(ledger, result), strict=True):
        fitting = [each for each in game.names if name_key(name) in name_key(each).split()]
        is_short = len(fitting) == 1 and not Players(ledger).by_name(name)
        names.append(fitting[0] if is_short and fitting[0] not in result else shown)
    return dict(zip(checked_players(names), result.values(), strict=True))


def _implied(game: Record, names: Sequence[str]) -> SeatChanges:
    """One name may go unasked. More than that is likelier to be an order that was cut short."""
    gone = [name for name in game.names if name not in names]
    new = [name for name in names if name not in game.names]
    if len(gone) == len(new) == 1:
        return SeatChanges(replaced={gone[0]: new[0]})
    if gone[1:] or (gone and new) or (game.opening.setup and (gone or new)):
        raise Refusal(
            "players",
            f"Game {game.number} was played by {joined(game.names)}: name each of them once.",
            "For only the winner: --winner NAME. For other players: --drop NAME, or --seat OLD=NEW",
        )
    return SeatChanges(added=new, dropped=gone)


def _reseated(ledger: Ledger, game: Record, seats: SeatChanges) -> Result:
    """The result as it stands, by seat, with these changes. Someone added comes last."""
    if game.opening.setup and (seats.added or seats.dropped):
        message = f"Game {game.number} has its moves, so its seats can't come or go."
        raise BadInput(message, "To say who really had one: --seat OLD=NEW")
    dropped = among(game.names, _shown(ledger, seats.dropped))
    old = among(game.names, _shown(ledger, seats.replaced))
    if game.computers and old:
        raise BadInput(f"Game {game.number} was practice against the computer.")
    renamed = dict(zip(old, _shown(ledger, seats.replaced.values()), strict=True))
    kept = [renamed.get(name, name) for name in game.names if name not in dropped]
    added = _shown(ledger, seats.added)
    names = checked_players([*kept, *added])
    new_places = closed_up(game.places or (), [game.names.index(name) for name in dropped])
    new_places = new_places or [None] * len(kept)
    is_whole = None not in new_places and len(added) == 1
    new_places += [len(names) if is_whole else None] * len(added)
    return dict(zip(names, new_places, strict=True))


def unamend(ledger: Ledger, numbers: Sequence[int], reason: str) -> None:
    """Take each game's last amendment back."""
    changes: list[Remedy] = []
    with ledger.writing():
        for game in (log.load(ledger, number) for number in numbers):
            if not game.amendments:
                raise BadInput(f"Game {game.number} has no amendment to take back.")
            undoing = Unamend(tidy_remark(reason))
            if before := game.amendments[-1].before:
                people, places = zip(*before, strict=True)
                old = recast(ledger, game, people, places, undoing)
                changes.append(ReplaceGame(game.number, dump_game(old)))
            else:
                changes.append(AddAmendment(game.number, undoing))
        do(ledger, f"the removal of the last amendment of {_named(numbers)}", *changes)


def set_void(ledger: Ledger, numbers: Sequence[int], void: bool, reason: str) -> list[int]:
    """Stop games from counting, or let them count again. Gives those that changed."""
    change = (Void if void else Unvoid)(tidy_remark(reason))
    with ledger.writing():
        changing = [each for each in numbers if void != (log.load(ledger, each).void is not None)]
        if not changing:
            state = f"{'are' if numbers[1:] else 'is'} {'void already' if void else 'not void'}"
            raise BadInput(f"{_named(numbers).capitalize()} {state}.")
        words = f"the {'voiding' if void else 'unvoiding'} of {_named(changing)}"
        do(ledger, words, *(AddAmendment(each, change) for each in changing))
    return changing


def other_versions(ledger: Ledger, number: int) -> Mapping[int, Record]:
    if others := rival_versions.rivals_of(ledger, number):
        return others
    raise BadInput(f"Game {number} has only one version.")


def choose_version(ledger: Ledger, number: int, which: str) -> None:
    """`which` is mine, theirs, or a version's number."""
    with ledger.writing():
        others = other_versions(ledger, number)
        rows = {"mine": None, "theirs": max(others)}
        rows |= {str(nth): row for nth, row in enumerate(others, 1)}
        if which.lower() not in rows:
            raise BadInput(f"There is no version {quoted(which)}.", f"Give {joined(rows, 'or')}.")
        rival_versions.choose(ledger, number, rows[which.lower()])
        other_way = f"To take the other version: cheat-ref choose {number} theirs"
        deeds.note(ledger, Deed(f"the choice for game {number}", other_way=other_way))
