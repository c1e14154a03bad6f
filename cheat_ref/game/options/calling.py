"""Options for a call, and what follows it."""

from cheat_ref.game.declaration import TEXT, Option, number
from cheat_ref.support.text import counted


class CallOptions:
    section = "Calling"

    callers = Option(
        "anyone",
        "Who may call",
        {
            "anyone": "Anyone still in may call a claim, whether or not it is their turn.",
            "next": "Only the next player may call a claim.",
        },
        heard={
            "next": "only call next|before|left|after|whose|who_be_turn|turn -last|may_call_N",
            "anyone": "anyone may call -until|after|pass",
        },
    )
    call_window = Option(
        "next-turn",
        "How long you have to call",
        {
            "next-turn": "A claim can be called until the next player takes their turn.",
            "next-claim": "A claim can be called until the next claim is made, passes or not.",
        },
        heard={
            "next-claim": (
                "call pass after|until|still|if|open -only|wrong|catch|lead|burn; "
                "may>call until card|say|play -turn|beyond|only"
            )
        },
    )
    reveal = Option(
        "pile",
        "Which cards are turned up",
        {
            "pile": "On a call the whole pile is turned up, but only the last play is judged.",
            "play": "On a call only the last play is turned up.",
            "one-chosen": "The caller picks one card of the last play, and it alone is judged.",
            "one-random": "One card of the last play is drawn at random, and it alone is judged.",
        },
        heard={
            "one-random": (
                "1|random random|randomly|blind|blindly show|peek|call|judge -before|deal"
            ),
            "one-chosen": (
                "caller|call choose|take|show 1_card|1_of|choose_card|choose_of|choose_1|only_1 "
                "-play_only|most"
            ),
            "play": (
                "show only|not last|play|top -last_card_must|must_be_play|end|win|1_card|"
                "your_last; show last_play not>pile"
            ),
            "pile": "show all_pile",
        },
    )
    peeking = Option(
        False,
        "Peeking at the last play",
        {
            False: "You can't look at the last play without calling it.",
            True: "You may peek at the last play in private, but then you can't call it.",
        },
        heard={
            False: "not_peek|not_may_peek|nobody_may_peek",
            True: "may>peek -hand|show|pile_$; peek>may|not_may -hand",
        },
    )
    touching = Option(
        "foul",
        "Touching the pile",
        {
            "foul": "Touching the pile without calling is a foul. It doesn't count as a call.",
            "call": "Touching the pile counts as a call.",
        },
        heard={"foul": "touch foul -point|minus", "call": "touch call -not"},
    )
    believe_bet = Option(
        False,
        'Saying "I believe"',
        {
            False: 'Saying "I believe" only gives up your call. Nothing is turned up.',
            True: (
                'The next player\'s "I believe" is a bet that turns the play up: '
                "if it was honest the pile is burned, and if not they take it."
            ),
        },
        heard={True: "believe bet|gamble|show|take|risk|burn"},
    )
    forcing = Option(
        False,
        "Forcing the claimant to show a card",
        {
            False: "Nobody can be forced to show a card from their hand.",
            True: (
                "Instead of calling, you may force the claimant to show another card of that rank "
                "from their hand. If they can't it goes as a caught lie, and if they can as a "
                "wrong call."
            ),
        },
        heard={True: "forcing -not; force|must|make>show hand -not|catch|end|last"},
    )
    last_claim = Option(
        "callable",
        "The claim that empties a hand",
        {
            "callable": "A last claim waits for calls like any other.",
            "shown": "A last claim is always turned up, with no need for a call.",
            "safe": "A last claim can't be called: it stands at once.",
        },
        heard={
            "shown": (
                "last_card|you_last|final must|always|automatically show|face_up|honest|true "
                "-not|only|pile|peek"
            ),
            "safe": "last_card|you_last|final not_may_call|not_may_be_call|safe|nobody_may_call",
        },
    )
    call_word = Option(
        "Cheat!",
        "What to shout",
        form=TEXT,
        says='To call, say "{}"'.format,
        heard={
            ...: (
                "shout -point|fastest|first|loudest|together|before|last|left; word be -point; "
                "say|call instead|rather lie|call -suit|rank|N"
            )
        },
    )


def _leaders(when: str) -> dict[str, str]:
    return {
        "after-claimant": f"After {when}, the player on the claimant's left leads.",
        "claimant": f"After {when}, the claimant plays again.",
        "caller": f"After {when}, the caller leads.",
        "after-caller": f"After {when}, the player on the caller's left leads.",
    }


def _restarts(when: str) -> dict[str, str]:
    return {
        "continue": f"After {when}, the sequence goes on from the rank that was called.",
        "free": f"After {when}, the leader may claim any rank.",
        "repeat": f"After {when}, the leader must claim the rank that was called.",
        "lower": f"After {when}, the leader must claim the rank below the one that was called.",
        "other": f"After {when}, the leader may claim any rank but the one that was called.",
        "restart": f"After {when}, the ranks start again as at the start of the game.",
    }


def _restart_cues(when: str) -> dict[object, str]:
    return {
        "other": f"{when} different_rank|another_rank|other_rank|change_rank -same|may_change",
        "free": f"{when} whatever|choose_rank|new_rank|choose_new -joker|discard",
        "repeat": f"{when} same_rank|same_again|rank_again|same_it_rank -round|suit|until",
        "lower": f"{when} lower|last_rank|rank_before -point|until",
        "restart": f"{when} A|from_lead|reset|resets|scratch -joker",
    }


_LEADS = "lead|go_next|play_next|next_turn|again|get_turn|be_next"


class AfterCallOptions:
    section = "After a call"

    loser_takes = Option[str | int](
        "pile",
        "What the loser of a challenge takes",
        {
            "pile": "The loser of a challenge takes the whole pile.",
            "play": "The loser of a challenge takes only the last play, and the rest stays.",
        },
        form=number(0, 500),
        says=lambda cards: (
            f"The loser of a challenge takes {counted(cards, 'card')} from the top of the pile, "
            "and the rest stays. A liar who would have none left takes back the last play."
        ),
        heard={
            "play": "take only|just last_play|last_card|card_you_play|own|back -show|discard",
            ...: "take only|top N_card|top_N -show|discard|point|deal|deck|stock|draw",
        },
    )
    penalty_draw = Option(
        0,
        "Cards drawn for losing a challenge",
        form=number(0, 500),
        says=lambda cards: (
            f"The loser also draws {counted(cards, 'card')}, while the stock lasts."
            if cards
            else "The loser of a challenge draws no extra cards."
        ),
        heard={...: "draw_N catch|wrong|lose|lie|penalty -random|show|point"},
    )
    lead_after_lie = Option(
        "after-claimant",
        "Who leads after a lie",
        _leaders("a caught lie"),
        heard={
            "after-claimant": (
                f"{_LEADS} left|after_who|after_whoever|after_player take|lie -wrong|caller"
            ),
            "after-caller": (
                f"{_LEADS} left|after caller -wrong|honest; "
                f"{_LEADS} left|after caller right_or_wrong"
            ),
            "caller": (
                f"{_LEADS} ^_catch|you_catch|whoever_catch|who_catch|caller|right|win|call_lie|"
                "catch_lie|whoever_call|who_call -wrong|lose|take|whatever|be_catch|get_catch|"
                f"game|honest; {_LEADS} caller right_or_wrong"
            ),
            "claimant": (
                f"{_LEADS} take|lose_call|lose_of|catch|lie -wrong|whatever|rank|honest|not|early"
            ),
        },
    )
    lead_after_honest = Option(
        "claimant",
        "Who leads after a wrong call",
        _leaders("a wrong call"),
        heard={
            "after-caller": (
                f"{_LEADS} left|after_who|after_whoever|after_player|after_caller "
                "caller|take|wrong -catch|lie|right_call"
            ),
            "after-claimant": (
                "wrong|honest go|play|turn round|on|normal|next_player|left|player_after "
                "-caller|again|lead|pass|take|rank|whatever"
            ),
            "caller": (
                f"{_LEADS} take|lose_call|lose_of|wrong|either|regardless|caller_always_lead "
                "-catch|lie|whatever|rank|not|honest|early|pass|miss|lose_turn|lose_you"
            ),
        },
    )
    rank_after_lie = Option(
        "continue",
        "The rank after a lie",
        _restarts("a caught lie"),
        heard=_restart_cues("catch|lie|call|take|new_round|new_pile|fresh_pile -wrong|honest"),
    )
    rank_after_honest = Option(
        "continue",
        "The rank after a wrong call",
        _restarts("a wrong call"),
        heard=_restart_cues(
            "wrong|honest|call|take|new_round|new_pile|fresh_pile -catch|lie|right"
        ),
    )
    caught_forfeit = Option(
        "",
        "The forfeit for being caught",
        form=TEXT,
        says=lambda forfeit: (
            f"A caught liar's forfeit: {forfeit}"
            if forfeit
            else "A caught liar takes the pile, and pays no other forfeit."
        ),
        heard={
            ...: (
                "catch -point|minus|lead|pass|turn|card|pile|play|out_of|show|hand|game|next|"
                "rank|get_N|lose_N|you_N|again|higher|lower|take_pile|you_catch|catch_you"
            )
        },
    )
    wrong_call_forfeit = Option(
        "",
        "The forfeit for a wrong call",
        form=TEXT,
        says=lambda forfeit: (
            f"A wrong caller's forfeit: {forfeit}" if forfeit else "A wrong caller pays no forfeit."
        ),
        heard={
            ...: (
                "wrong -point|minus|lead|pass|turn|card|pile|play|out_of|show|hand|game|next|rank|"
                "get_N|lose_N|you_N|again|higher|lower|take_pile|right|draw|go|miss|out|lose"
            )
        },
    )
