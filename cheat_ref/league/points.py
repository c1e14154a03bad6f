"""What a game earns each seat."""

from collections.abc import Sequence
from math import inf

from cheat_ref.game.deal import MOST_PLAYERS
from cheat_ref.game.options import Options
from cheat_ref.language.finishing_order import possible_places
from cheat_ref.ledger.summaries import Tally


def points(seat: Tally, table: Sequence[Tally], scoring: Options) -> float:
    """`table` has every seat of the game."""
    places = scoring.scoring_places
    return tidy(
        (places[seat.place - 1] if seat.place and seat.place <= len(places) else 0)
        + (scoring.scoring_last if seat.last else 0)
        + (scoring.scoring_per_beaten and scoring.scoring_per_beaten * _beaten(seat, table))
        + scoring.scoring_per_card_left * (seat.cards_left or 0)
        + scoring.scoring_catch * seat.catches
        + scoring.scoring_wrong_call * (seat.calls - seat.catches)
        + scoring.scoring_caught * seat.caught
        + scoring.scoring_foul * seat.fouls
    )


def _beaten(seat: Tally, table: Sequence[Tally]) -> int:
    """How many are known to have finished behind it."""
    places = [each.place for each in table]
    spans = possible_places(places)
    own = spans[places.index(seat.place)]
    return sum(own.most < other.least for other in spans)


def most_in_a_game(scoring: Options) -> float:
    """No seat can earn more."""
    each_time = (
        *(scoring.scoring_per_card_left, scoring.scoring_catch, scoring.scoring_wrong_call),
        *(scoring.scoring_caught, scoring.scoring_foul),
    )
    if max(each_time) > 0:
        return inf
    places = [Tally(place) for place in range(1, MOST_PLAYERS + 1)]
    tables = ([*places[: size - 1], Tally(size, last=True)] for size in range(2, MOST_PLAYERS + 1))
    return max(points(seat, table, scoring) for table in tables for seat in table)


def tidy(number: float) -> float:
    """Without the dust of binary fractions, and whole where it can be."""
    number = round(number, 6)
    return int(number) if number == int(number) else number
