"""A game as a sheet or an app has it, and the one result that all it says must agree on."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from cheat_ref.exchange.sheets.cells import as_number, as_place, as_win
from cheat_ref.exchange.sheets.headings import FIGURES, Role
from cheat_ref.game.deal import checked_players
from cheat_ref.ledger.guests import is_guest_word
from cheat_ref.notation.results import Result, among, from_ends, from_scores
from cheat_ref.support.errors import BadInput
from cheat_ref.support.text import joined, name_key, quoted

_NO_NAME = re.compile(
    r"tied?|draw|no ?(one|body)|every(one|body)|all|same|ditto|tb[adc]|cancell?ed|no game|"
    r"\d+[.)]? .*|.*\(\D?\d+\D{0,4}\)|.*\w ?[*?]|\W*[\"^]\W*"
)


class Entry(NamedTuple):
    """What one cell says of one player."""

    player: str
    role: Role
    text: str = ""  # a figure, if the role has one
    group: str = ""  # entries of one role and group are one account of the game
    column: str = ""


class LoggedPlay(NamedTuple):
    line: int
    entries: list[Entry]
    about: dict[Role, str]  # its date, title, id and so on
    is_date_carried: bool = False


class Misfit(BadInput):
    """A cell at odds with its column's role. Many of them mean that the roles are wrong."""


class _Account(NamedTuple):
    kind: str  # nth, winner, loser, others, or what the figures are: places, wins, points…
    columns: str
    numbers: dict[str, float]


def result_of(play: LoggedPlay, values: str | None, is_high_best: bool = True) -> Result:
    """Places come from the best account, and the others must agree. Winners break tied scores."""
    groups: dict[tuple[Role, str], list[Entry]] = defaultdict(list)
    for entry in _told_apart(play.entries):
        groups[entry.role, entry.group].append(entry)
    seats = [entry.player for entry in groups.pop(("seat", ""), [])]
    named = {name_key(entry.player): entry.player for each in groups.values() for entry in each}
    players = checked_players(seats or list(named.values()))
    accounts = [_account(each, players, values) for each in groups.values()]
    said = {each.kind: each for each in reversed(accounts) if each.numbers}
    winners, losers = said.get("winner") or said.get("wins"), said.get("loser")
    first, last = (list(each.numbers) if each else [] for each in (winners, losers))
    scores = said.get("cards-left") or (said.get("points") if is_high_best else None)
    is_ranking = scores and len(scores.numbers) == len(players) and "wins" not in said
    if basis := said.get("places"):
        result = _from_places(players, basis.numbers)
    elif basis := said.get("nth"):
        result = _from_order(players, basis.numbers, first, last)
    elif (basis := scores) and is_ranking:
        sign = _sign(basis, is_high_best)
        result = from_scores(
            {n: (sign * basis.numbers[n], n not in first, n in last) for n in players}
        )
    elif basis := winners or losers:
        result = from_ends(players, first, last)
    elif scores:
        raise BadInput(
            f"{joined(n for n in players if n not in scores.numbers)} has no score.", "Fill it in."
        )
    else:
        raise BadInput("This game has no winner.", "Fill it in, or take the game out.")
    for account in accounts:
        if account is not basis and account.numbers and not _agrees(account, result, is_high_best):
            order = joined(
                f"{n} {place}"
                for n, place in sorted(result.items(), key=lambda each: each[1] or 99)
                if place
            )
            message = (
                f"{account.columns} and {basis.columns} disagree: the second makes the places "
                f"{order}."
            )
            raise Misfit(message, 'Correct it, or leave one out with --column "HEADING=ignored"')
    return result


def _told_apart(entries: Sequence[Entry]) -> list[Entry]:
    """With a name for each guest, and none that is only a remark."""
    has_seats, seen, kept = any(each.role == "seat" for each in entries), Counter[object](), []
    for entry in entries:
        if is_guest_word(entry.player):
            name = name_key(entry.player).replace("#", "")
            key = name, (entry.role, entry.group) if has_seats or entry.role in FIGURES else None
            seen[key] += 1
            entry = entry._replace(player=f"{name} ({seen[key]})" if seen[key] > 1 else name)
        elif not entry.player:
            raise BadInput(
                f"{quoted(entry.column)} has {quoted(entry.text)}, but no name beside it."
            )
        elif _NO_NAME.fullmatch(entry.player[:80].lower()):
            advice = "Write only names there. For a tie: Ann & Bo"
            raise Misfit(
                f"{quoted(entry.player)}, under {quoted(entry.column)}, is not a name.", advice
            )
        kept.append(entry)
    return kept


def _account(entries: Sequence[Entry], players: Sequence[str], values: str | None) -> _Account:
    role, names = entries[0].role, among(players, [each.player for each in entries])
    columns = "/".join(dict.fromkeys(quoted(each.column, 30) for each in entries))
    if len(set(names)) < len(names) and role != "winner":
        raise Misfit(f"{Counter(names).most_common(1)[0][0]} is named twice, in {columns}.")
    if role not in FIGURES:
        return _Account(
            role, columns, {n: int(e.text or 0) for n, e in zip(names, entries, strict=True)}
        )
    cells = {name: each.text for name, each in zip(names, entries, strict=True) if each.text}
    kind, numbers = _meaning(role, list(cells.values()), values), {}
    is_only_mark = len(cells) < len(entries) and {text.lower() for text in cells.values()} == {"x"}
    for name, text in cells.items():
        number = as_place(text) or as_number(text) if kind == "places" else as_number(text)
        if kind == "wins":
            number = is_only_mark or as_win(text) if number is None else number
        allowed = {"wins": range(2), "places": range(1, len(players) + 1)}.get(kind)
        if number is None if allowed is None else number not in allowed:
            wanted = {"wins": "a win or a loss", "places": f"a place among {len(players)}"}
            if kind != "scores":  # which nothing rests on
                raise Misfit(
                    f"{name} has {quoted(text)}, which is not {wanted.get(kind, 'a score')}."
                )
        elif number is not None and (number or kind != "wins"):
            numbers[name] = number
    return _Account(kind, columns, numbers)


def _meaning(role: Role, texts: Sequence[str], values: str | None) -> str:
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
        raise Misfit("This game has no first place.", "Fill it in, or take the game out.")
    return from_scores({name: (places[name],) for name in players})


def _from_order(
    players: Sequence[str], nths: dict[str, float], first: list[str], last: list[str]
) -> Result:
    """Ties push later places down. Gaps close up, unless someone else could fill them."""
    nths = nths if 1 in nths.values() else nths | dict.fromkeys(first, 1)
    if 1 not in nths.values():
        raise BadInput("This game has no first place.", "Fill it in, or take the game out.")
    places = {name: sum(each < nth for each in nths.values()) + 1 for name, nth in nths.items()}
    result = from_ends(players, list(nths), [name for name in last if name not in nths])
    if len(nths) < len(players) and any(
        places[name] < nth <= len(players) for name, nth in nths.items()
    ):
        return {
            name: int(max(places[name], nths[name])) if name in nths else None for name in players
        }
    return result | places


def _sign(account: _Account, is_high_best: bool) -> int:
    return -1 if is_high_best and account.kind in ("points", "scores") else 1


def _agrees(account: _Account, result: Result, is_high_best: bool) -> bool:
    places, named = list(result.values()), set(account.numbers)
    winners = {name for name, place in result.items() if place == 1}
    if account.kind in ("winner", "wins"):  # a mark for everyone only says who was there
        return named == winners or (account.kind == "wins" and len(named) == len(result))
    if account.kind == "others":
        return winners.isdisjoint(named)
    held = {place + tie for place in places if place for tie in range(places.count(place))}
    unknown = min({*range(1, len(places) + 2)} - held)
    ranks = {name: place or unknown for name, place in result.items()}
    if account.kind == "loser":
        return all(ranks[name] == max(ranks.values()) and name not in winners for name in named)
    firsts = {name for name, number in account.numbers.items() if number == 1}
    if account.kind in ("places", "nth") and firsts and firsts != winners:
        return False
    pairs = sorted((ranks[n], _sign(account, is_high_best) * x) for n, x in account.numbers.items())
    return [score for _, score in pairs] == sorted(score for _, score in pairs)
