"""From the parse of a house rule to the values of options."""

from collections.abc import Iterator
from typing import Any

from cheat_ref.game.cards import ACE_HIGH, RANKS
from cheat_ref.game.declaration import Value
from cheat_ref.game.options import OPTIONS, Options
from cheat_ref.game.sequence import STEPS
from cheat_ref.language.speech.matching import Slots, all_of, one_of
from cheat_ref.language.speech.scene import Senseless

_AFTER = {"lie": ("lie",), "honest": ("honest",), "either": ("lie", "honest")}
_LEADER = {
    ("loser", "lie"): "claimant",
    ("loser", "honest"): "caller",
    ("winner", "lie"): "caller",
    ("winner", "honest"): "claimant",
}
_SCORED = {
    ("lie", "caller"): "scoring.catch",
    ("lie", "claimant"): "scoring.caught",
    ("honest", "caller"): "scoring.wrong_call",
    ("last", None): "scoring.last",
    ("foul", None): "scoring.foul",
    ("card", None): "scoring.per_card_left",
}
_FORFEITS = {
    ("lie", "claimant"): ("caught_forfeit",),
    ("honest", "caller"): ("wrong_call_forfeit",),
    ("either", "loser"): ("caught_forfeit", "wrong_call_forfeit"),
    ("last", None): ("loser_forfeit",),
}


def wished(slots: Slots, options: Options) -> dict[str, Value]:
    """Whether or not they are in force already. Raises a refusal if the parts don't fit."""
    values: dict[str, Value] = {}
    for key, raw in (*_plain(slots, options), *_sequence(slots, options), *_places(slots)):
        value = OPTIONS[key].read(raw)
        if values.setdefault(key, value) != value:
            raise Senseless("One part of that contradicts another.")
    if not {*all_of(slots, "echoes")} <= values.keys():
        raise Senseless("That goes on about a rule that it hasn't given.")
    return {key: values[key] for key in OPTIONS if key in values}


def _plain(slots: Slots, options: Options) -> Iterator[tuple[str, Any]]:
    for slot, value in slots:
        if slot in ("wild_ranks", "unclaimable"):
            yield slot, _ranks(value)
        elif slot in OPTIONS:
            yield slot, value
        elif slot == "under":
            yield "max_cards", value - 1
        elif slot == "exactly":
            yield from (("min_cards", value), ("max_cards", value))
        elif slot == "without":
            yield "ranks", [rank for rank in RANKS if rank not in _ranks(value)]
        elif slot == "then":
            yield from _consequence(value)
        elif slot == "denied":
            ((key, denied),) = value
            if options[key] == denied:
                raise Senseless("That doesn't say what to play instead.")
            yield key, options[key]
    if card := all_of(slots, "first_card"):
        yield "first_player", "".join(card)
    if lowest := one_of(slots, "lowest"):
        order, highest = RANKS if lowest == "A" else ACE_HIGH, one_of(slots, "highest")
        if not {lowest, highest} <= {*order} or highest not in ("K", "A"):
            raise Senseless("That isn't a run of ranks.")
        yield "ranks", list(order[order.index(lowest) : order.index(highest) + 1])


def _ranks(slots: Slots) -> list[str]:
    if not {*all_of(slots, "rank")} <= {*RANKS}:
        raise Senseless("Jokers and suits are not ranks.")
    return [rank for rank in RANKS if rank in all_of(slots, "rank")]


def _sequence(slots: Slots, options: Options) -> Iterator[tuple[str, Any]]:
    if leap := one_of(slots, "leap"):
        yield "sequence", "up-or-down" if leap == 1 else [-leap, leap]
    wanted = {int(step) for step in all_of(slots, "step")}
    barred = {int(one_of(each, "step")) for each in all_of(slots, "barred_step")}
    if wanted or barred:
        steps = (wanted or {*STEPS.get(str(options.sequence), ())}) - barred
        if not steps or wanted & barred or len(all_of(slots, "only")) > 1:
            raise Senseless("That leaves no rank to claim.")
        yield "sequence", next((name for name in STEPS if {*STEPS[name]} == steps), sorted(steps))


def _places(slots: Slots) -> Iterator[tuple[str, Any]]:
    if listed := all_of(slots, "all_places"):
        yield "scoring.places", listed
    places = all_of(slots, "places")
    if given := sorted((one_of(each, "place"), one_of(each, "points")) for each in places):
        if [place for place, _ in given] != list(range(1, len(given) + 1)):
            raise Senseless("That skips a place.")
        yield "scoring.places", [points for _, points in given]


def _consequence(slots: Slots) -> Iterator[tuple[str, Any]]:
    said = dict(slots)
    after, you = said["after"], said.get("you")
    key = _SCORED.get((after, you))
    if "lost" in said and key:
        yield key, -one_of(said["lost"], "number")
    elif "points" in said and key == "scoring.catch":  # of the others, it may mean points lost
        yield key, one_of(said["points"], "number")
    elif "forfeit" in said and (after, you) in _FORFEITS:
        yield from ((key, said["forfeit"]) for key in _FORFEITS[after, you])
    elif "takes" in said and (you == "loser" or (after, you) == ("lie", "claimant")):
        yield "loser_takes", said["takes"]
    elif "draws" in said and you == "loser":
        yield "penalty_draw", said["draws"]
    elif said.keys() & {"lost", "points", "forfeit", "takes", "draws"} or after not in _AFTER:
        raise Senseless("No option does that.")
    elif "rank" in said:
        yield from ((f"rank_after_{outcome}", said["rank"]) for outcome in _AFTER[after])
    else:
        for outcome in _AFTER[after]:
            leader = said.get("leader") or _LEADER.get((str(you), outcome), you)
            yield f"lead_after_{outcome}", leader
