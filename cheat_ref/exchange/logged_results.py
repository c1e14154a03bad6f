"""A game as a sheet or an app has it, and the one result that all it says must agree on."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from cheat_ref.exchange.incoming import Contradiction
from cheat_ref.exchange.sheets.cells import as_number, as_place, as_rank, as_win
from cheat_ref.exchange.sheets.headings import FIGURES, Role
from cheat_ref.game.deal import checked_players
from cheat_ref.language.finishing_order import Result, among, free_places, from_ends, from_scores
from cheat_ref.ledger.guests import is_guest_word
from cheat_ref.support.errors import BadInput
from cheat_ref.support.text import joined, name_key, ordinal, quoted

_FILL_IT_IN = "Fill it in, or take the game out."
_REMARK = re.compile(
    r"tied?|draw|no ?(one|body)|every(one|body)|all|same|tb[adc]|cancell?ed|no game|"
    r"\d+ (others?|guests?|more)|.*\w ?[*?]|#.*[!?]",
    re.IGNORECASE,
)
_FIGURE = re.compile(r"^\d+[.)]? |\W+\d+\W?\w{0,5}\)?$")  # beside a name: 1. Ann, or Ann (30)


@dataclass(slots=True)
class Entry:
    """What one cell says of one player."""

    player: str
    role: Role
    text: str = ""  # a figure, if the role has one
    group: str = ""  # entries of one role and group are one account of the game
    column: str = ""


@dataclass(slots=True)
class LoggedGame:
    line: int
    entries: list[Entry]
    about: dict[Role, str]  # its date, title, id and so on
    is_date_carried: bool = False

    def with_role(self, *roles: str) -> list[Entry]:
        return [entry for entry in self.entries if entry.role in roles]


class _Account(NamedTuple):
    kind: str  # nth, winner, loser, others, or what the figures are: places, wins, points…
    columns: str
    numbers: dict[str, float]


def result_of(logged: LoggedGame, values: str | None, is_high_best: bool) -> Result:
    """Places come from the best account, and the others must agree with them."""
    if not logged.about.get("id"):  # or else a program wrote it, and a name is a name
        _check_names(logged.entries)
    groups: dict[tuple[Role, str], list[Entry]] = defaultdict(list)
    for entry in _with_guests_apart(logged.entries):
        groups[entry.role, entry.group].append(entry)
    seats = [entry.player for entry in groups.pop(("seat", ""), [])]
    named = {name_key(entry.player): entry.player for each in groups.values() for entry in each}
    players = checked_players(seats or list(named.values()))
    accounts = [_account(each, players, values) for each in groups.values()]
    accounts = [account for account in accounts if account.numbers]
    basis, result = _placed(players, {each.kind: each for each in reversed(accounts)}, is_high_best)
    for account in accounts:
        if account is not basis and not _agrees(account, result, is_high_best):
            known = sorted((place, name) for name, place in result.items() if place)
            order = joined(f"{name} {ordinal(place)}" for place, name in known)
            message = f"{account.columns} and {basis.columns} disagree. The latter has {order}."
            advice = 'Correct it, or leave one out with --column "HEADING=ignored"'
            raise Contradiction(message, advice)
    return result


def _placed(
    players: Sequence[str], said: dict[str, _Account], is_high_best: bool
) -> tuple[_Account, Result]:
    """By the account that tells most. Naming a winner or a loser breaks a tie in the scores."""
    winners, losers = said.get("winner") or said.get("wins"), said.get("loser")
    first, last = (list(each.numbers) if each else [] for each in (winners, losers))
    scores = said.get("cards-left") or (said.get("points") if is_high_best else None)
    if basis := said.get("places"):
        return basis, _from_places(players, basis.numbers)
    if basis := said.get("nth"):
        return basis, _from_order(players, basis.numbers, first, last)
    unscored = [name for name in players if scores and name not in scores.numbers]
    if scores and not unscored and "wins" not in said:
        sign = _sign(scores, is_high_best)
        merit = {n: (sign * scores.numbers[n], n not in first, n in last) for n in players}
        return scores, from_scores(merit)
    if basis := winners or losers:
        return basis, from_ends(players, first, last)
    message = f"{unscored[0]} has no score." if unscored else "This game has no winner."
    raise BadInput(message, _FILL_IT_IN)


def _check_names(entries: Sequence[Entry]) -> None:
    names = {entry.player for entry in entries}
    bare = {_FIGURE.sub("", name[:80]) for name in names}
    have_figures = len(bare) > 1 and bare.isdisjoint(names)  # Sam 1 and Sam 2 are just names
    for entry in entries:
        if not entry.player:
            raise BadInput(f"{quoted(entry.column)} has {quoted(entry.text)}, but no name by it.")
        if have_figures or _REMARK.fullmatch(entry.player[:80]):
            message = f"{quoted(entry.player)}, under {quoted(entry.column)}, is not a name."
            raise BadInput(message, "Write only names there. For a tie: Ann & Bo")


def _with_guests_apart(entries: Sequence[Entry]) -> Iterator[Entry]:
    """The second guest in one account is the second in another, if there are seats to go by."""
    has_seats, seen = any(each.role == "seat" for each in entries), Counter[object]()
    for entry in entries:
        if is_guest_word(entry.player):
            name = name_key(entry.player).replace("#", "")
            key = name, (entry.role, entry.group) if has_seats or entry.role in FIGURES else None
            seen[key] += 1
            entry = replace(entry, player=f"{name} ({seen[key]})" if seen[key] > 1 else name)
        yield entry


def _account(entries: Sequence[Entry], players: Sequence[str], values: str | None) -> _Account:
    role, names = entries[0].role, among(players, [each.player for each in entries])
    columns = "/".join(map(quoted, dict.fromkeys(each.column for each in entries)))
    if len(set(names)) < len(names) and role != "winner":
        advice = "Keep one place for each player, or leave the game out with --skip-bad."
        raise BadInput(f"{max(names, key=names.count)} is named twice, in {columns}.", advice)
    cells = {name: each.text for name, each in zip(names, entries, strict=True)}
    if role not in FIGURES:
        return _Account(role, columns, {name: int(text or 0) for name, text in cells.items()})
    filled = {name: text for name, text in cells.items() if text}
    if len(filled) < len(cells) and {text.lower() for text in filled.values()} == {"x"}:
        return _Account("wins", columns, dict.fromkeys(filled, 1))  # the only mark made
    kind = _meaning(role, list(filled.values()), values)
    if kind == "wins" and len(players) == 2 and [*map(as_win, cells.values())] == [False]:
        return _Account(kind, columns, {name: 1 for name in players if name not in cells})
    numbers = {name: _number(kind, name, text, len(players)) for name, text in filled.items()}
    return _Account(kind, columns, {name: n for name, n in numbers.items() if n is not None})


def _number(kind: str, name: str, text: str, players: int) -> float | None:
    """None for a loss, and for a score that can't be read but decides nothing."""
    number = as_number(text)
    if kind == "places":
        ends = {"won": 1, "win": 1, "winner": 1, "last": players}
        number, wanted = ends.get(text.lower()) or as_rank(text), f"a place among {players}"
        is_fit = number in range(1, players + 1)
    elif kind == "wins":
        mark, wanted = as_win(text) if number is None else number, "a win or a loss"
        number, is_fit = mark or None, mark in (0, 1)
    else:
        is_fit, wanted = number is not None or kind == "scores", "a score"
    if not is_fit:
        raise BadInput(f"{name} has {quoted(text)}, which is not {wanted}.")
    return number


def _meaning(role: Role, texts: Sequence[str], values: str | None) -> str:
    if role == "place" and values == "cards-left":  # places in a bigger field
        return values
    if any(map(as_place, texts)):
        return "places"
    has_numbers = any(as_number(text) is not None for text in texts)
    if role == "won" or (not has_numbers and any(as_win(text) is not None for text in texts)):
        return "wins"
    if role == "score" or (role == "points" and values == "cards-left"):
        return values or "scores"
    return role if role in ("points", "cards-left") else "places"


def _from_places(players: Sequence[str], places: dict[str, float]) -> Result:
    if len(places) < len(players):
        return {name: int(places[name]) if name in places else None for name in players}
    if 1 not in places.values():  # a row is missing, and moving the rest up would invent a win
        raise BadInput("This game has no first place.", _FILL_IT_IN)
    return from_scores({name: (places[name],) for name in players})


def _from_order(
    players: Sequence[str], nths: dict[str, float], first: list[str], last: list[str]
) -> Result:
    """Ties push later places down. Gaps close up, unless someone else could fill them."""
    nths = nths if 1 in nths.values() else nths | dict.fromkeys(first, 1)
    if 1 not in nths.values():
        raise BadInput("This game has no first place.", _FILL_IT_IN)
    places = {name: sum(each < nth for each in nths.values()) + 1 for name, nth in nths.items()}
    has_gap = any(places[name] < nth <= len(players) for name, nth in nths.items())
    if has_gap and len(nths) < len(players):
        return dict.fromkeys(players) | {n: max(places[n], int(nths[n])) for n in nths}
    return from_ends(players, list(nths), [name for name in last if name not in nths]) | places


def _sign(account: _Account, is_high_best: bool) -> int:
    return -1 if is_high_best and account.kind in ("points", "scores") else 1


def _agrees(account: _Account, result: Result, is_high_best: bool) -> bool:
    places, named = list(result.values()), set(account.numbers)
    winners = {name for name, place in result.items() if place == 1}
    if account.kind in ("winner", "wins"):  # a mark for everyone only says who was there
        return named == winners or (account.kind == "wins" and len(named) == len(result))
    if account.kind == "others":
        return winners.isdisjoint(named)
    free = free_places(places)
    ranks = {name: place or free[0] for name, place in result.items()}
    if account.kind == "loser":
        return all(ranks[name] == max(ranks.values()) and name not in winners for name in named)
    firsts = {name for name, number in account.numbers.items() if number == 1}
    if account.kind in ("places", "nth") and firsts and firsts != winners:
        return False
    pairs = sorted((ranks[n], _sign(account, is_high_best) * x) for n, x in account.numbers.items())
    return [score for _, score in pairs] == sorted(score for _, score in pairs)
