"""Options for the end of a game, and its points."""

from cheat_ref.game import declaration
from cheat_ref.game.declaration import POINTS, TEXT, Option, number
from cheat_ref.support.text import counted, joined, ordinal


class EndOptions:
    section = "The end"

    play_until = Option[int | str](
        1,
        "When the game ends",
        {"loser": "Play goes on until only one player, the loser, has cards."},
        form=number(1),
        says=lambda players: (
            f"The game ends when {'the first player is' if players == 1 else f'{players} are'} "
            "out. The rest are placed by fewest cards."
        ),
    )
    loser_forfeit = Option(
        "",
        "The forfeit for last place",
        form=TEXT,
        says=lambda forfeit: (
            f"The loser's forfeit: {forfeit}" if forfeit else "The loser pays no forfeit."
        ),
    )


def _points(title: str, deed: str) -> Option[float]:
    return Option(
        0,
        title,
        form=POINTS,
        says=lambda points: f"{deed} scores {counted(points, 'point') if points else 'nothing'}.",
    )


def _place_points(points: tuple[float, ...]) -> str:
    if not points:
        return "No points are given for places."
    each = joined(f"{worth} for {ordinal(place)}" for place, worth in enumerate(points, 1))
    return f"Points are {each}. Players who tie each get their shared place's points."


class ScoringOptions:
    section = "Scoring"

    scoring_places = Option[tuple[float, ...]](
        (3, 2, 1), "Points for places", form=declaration.POINTS_LIST, says=_place_points
    )
    scoring_last = _points("Points for last place", "Besides its place points, coming last")
    scoring_per_beaten = _points("Points for each player beaten", "Each player you finish ahead of")
    scoring_per_card_left = _points("Points for cards left", "Each card left in your hand")
    scoring_catch = _points("Points for a catch", "Catching a lie")
    scoring_wrong_call = _points("Points for a wrong call", "A wrong call")
    scoring_caught = _points("Points for being caught", "Being caught in a lie")
    scoring_foul = _points("Points for a foul", "A foul")
