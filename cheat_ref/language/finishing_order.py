"""A result as people give it: a finishing order with `Bo=Cy` for ties, or a winner, or a loser."""

from collections.abc import Collection, Container, Mapping, Sequence

from cheat_ref.game.deal import checked_name, checked_players
from cheat_ref.game.rounds import last_seats
from cheat_ref.game.spans import Span, exactly
from cheat_ref.support.errors import BadInput, Refusal
from cheat_ref.support.text import did_you_mean, name_key, quoted

Result = dict[str, int | None]  # each player's place, or None where it isn't known


def read_result(
    names: Sequence[str],
    winners: Sequence[str] = (),
    losers: Sequence[str] = (),
    known: Container[str] = (),
) -> Result:
    """`known` holds the keys of existing names, in which an `=` is not a tie."""
    groups = [_tied(text, known) for text in _joined_ties(names, known)]
    if not winners and not losers:
        return from_order(groups)
    if any(len(group) > 1 for group in groups):
        raise BadInput("A tie needs the whole order.", "Leave out --winner and --loser.")
    return from_ends(names, winners, losers)


def _joined_ties(words: Sequence[str], known: Container[str]) -> list[str]:
    """A tie typed with spaces, like Bo = Cy, reaches us as separate words."""
    closed: list[str] = []
    for word in words:
        hanging = closed and closed[-1].endswith("=") and name_key(closed[-1]) not in known
        if hanging or (closed and word == "=" and word not in known):
            closed[-1] += word
        else:
            closed.append(word)
    return closed


def _tied(text: str, known: Container[str]) -> list[str]:
    parts = text.split("=")
    return parts if all(map(str.strip, parts)) and name_key(text) not in known else [text]


def from_order(groups: Sequence[Sequence[str]]) -> Result:
    """Groups of tied players, best first. Places run 1, 2, 2, 4."""
    players = iter(checked_players([name for group in groups for name in group]))
    result: Result = {}
    for group in groups:
        result |= dict.fromkeys([next(players) for _ in group], len(result) + 1)
    return result


def from_scores(scores: Mapping[str, tuple[float, ...]]) -> Result:
    """Lowest first, keeping the players in the order given."""
    ranked = sorted(scores.values())
    players = checked_players(list(scores))
    return {
        name: ranked.index(score) + 1 for name, score in zip(players, scores.values(), strict=True)
    }


def free_places(places: Sequence[int | None]) -> list[int]:
    """Those that nobody is known to hold. Two tied for second hold third too."""
    held = {place + tie for place in places if place for tie in range(places.count(place))}
    return [place for place in range(1, len(places) + 1) if place not in held]


def possible_places(places: Sequence[int | None]) -> list[Span]:
    """Each seat's place or, where that isn't known, the best and worst that nobody holds."""
    free = free_places(places) or [len(places)]
    return [exactly(place) if place else Span(free[0], free[-1]) for place in places]


def from_ends(names: Sequence[str], winners: Sequence[str], losers: Sequence[str]) -> Result:
    """The places that naming only the winners or the losers settles."""
    result: Result = dict.fromkeys(checked_players(names))
    first, last = set(among(result, winners)), set(among(result, losers))
    if both := first & last:
        raise BadInput(f"{both.pop()} can't be both the winner and the loser.")
    if len(last) == len(result):
        raise BadInput("Not everyone can be the loser.")
    result |= dict.fromkeys(first, 1) | dict.fromkeys(last, len(result) - len(last) + 1)
    unknown = [name for name, place in result.items() if place is None]
    if len(unknown) == 1:  # only one place is left
        result[unknown[0]] = len(first) + 1
    return result


def with_new_ends(old: Result, winners: Sequence[str], losers: Sequence[str]) -> Result:
    """Move the winners to the front, and the losers to the back. The others keep their order."""
    result = from_ends(list(old), winners, losers)
    first, last = set(among(old, winners)), set(among(old, losers))
    places = list(old.values())
    if None in places:  # then a place that is given away leaves its holder's unknown too
        taken = {1} if first else set()
        taken |= {places[seat] or 0 for seat in last_seats(places) if last}
        places = [None if place in taken else place for place in places]
    spans = dict(zip(old, possible_places(places), strict=True))
    others = {name: spans[name] for name in old if name not in first | last}
    for name, (best, worst) in others.items():
        rest = [span for other, span in others.items() if other != name]
        surely_ahead = sum(span.most < best for span in rest)
        if surely_ahead == sum(span.least < worst for span in rest):
            result[name] = len(first) + surely_ahead + 1
    return result


def closed_up(places: Sequence[int | None], dropped: Collection[int]) -> list[int | None]:
    """The places of the other seats, once these have gone."""
    spans = possible_places(places)
    return [
        place and place - sum(spans[gone].most < place for gone in dropped)
        for seat, place in enumerate(places)
        if seat not in dropped
    ]


def among(players: Collection[str], names: Sequence[str]) -> list[str]:
    """The players that these names stand for."""
    by_key = {name_key(player): player for player in players}
    for name in names:
        if name_key(name) not in by_key:
            checked_name(name)
            advice = did_you_mean(name, players) or "Name everyone who played."
            raise Refusal("players", f"{quoted(name)} is not one of the players.", advice)
    return [by_key[name_key(name)] for name in names]
