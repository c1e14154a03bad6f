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
        heard={
            "loser": (
                "until 1|last|only|lose left|have|lose|card|player -point|pass|round|call; "
                "until lose; play_for_lose|play_to_lose|find_lose; until everyone out"
            ),
            ...: (
                "N_player|N_of_you|first_N|N_have|N_be|N_go out|end|home game|until|play|end "
                "-point|left|round"
            ),
        },
    )
    loser_forfeit = Option(
        "",
        "The forfeit for last place",
        form=TEXT,
        says=lambda forfeit: (
            f"The loser's forfeit: {forfeit}" if forfeit else "The loser pays no forfeit."
        ),
        heard={
            ...: (
                "^_lose|whoever_lose|last_play|whoever_come_last|whoever_comes_last|"
                "whoever_be_last|whoever_end_last|you_lose|last_player|come_last "
                "-point|minus|lead|call|pass|turn|card|pile|deal|until|N|next|play_until"
            )
        },
    )


def _points(title: str, deed: str, heard: str) -> Option[float]:
    return Option(
        0,
        title,
        form=POINTS,
        heard={...: heard},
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
        (3, 2, 1),
        "Points for places",
        form=declaration.POINTS_LIST,
        says=_place_points,
        heard={
            ...: (
                "point N_,_N; win|first|second N -N_RANK|deal|next|call|lead|card|deck|player|"
                "until|game_to|first_to"
            )
        },
    )
    scoring_last = _points(
        "Points for last place",
        "Besides its place points, coming last",
        "last|^_lose_get|^_lose_lose|^_lose_minus|^_lose_point -card",
    )
    scoring_per_card_left = _points(
        "Points for cards left", "Each card left in your hand", "each|all>card; card left|have|hand"
    )
    scoring_catch = _points(
        "Points for a catch",
        "Catching a lie",
        "catch -be_catch|get_catch|have_catch|catch_$|lie_lose|^_catch_lie_lose|"
        "^_catch_lie_minus; right call",
    )
    scoring_wrong_call = _points("Points for a wrong call", "A wrong call", "wrong")
    scoring_caught = _points(
        "Points for being caught",
        "Being caught in a lie",
        "be_catch|get_catch|have_catch|catch_$|anyone_catch_$|catch_lie_lose|catch_lie_minus|"
        "catch_lie_get",
    )
    scoring_foul = _points("Points for a foul", "A foul", "foul")
