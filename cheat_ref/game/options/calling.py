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
    )
    call_window = Option(
        "next-turn",
        "How long you have to call",
        {
            "next-turn": "A claim can be called until the next player takes their turn.",
            "next-claim": "A claim can be called until the next claim is made, passes or not.",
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
    )
    peeking = Option(
        False,
        "Peeking at the last play",
        {
            False: "You can't look at the last play without calling it.",
            True: "You may peek at the last play in private, but then you can't call it.",
        },
    )
    touching = Option(
        "foul",
        "Touching the pile",
        {
            "foul": "Touching the pile without calling is a foul. It doesn't count as a call.",
            "call": "Touching the pile counts as a call.",
        },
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
    )
    last_claim = Option(
        "callable",
        "The claim that empties a hand",
        {
            "callable": "A last claim waits for calls like any other.",
            "shown": "A last claim is always turned up, with no need for a call.",
            "safe": "A last claim can't be called: it stands at once.",
        },
    )
    call_word = Option("Cheat!", "What to shout", form=TEXT, says='To call, say "{}"'.format)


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


class AfterCallOptions:
    section = "After a call"

    loser_takes = Option[str | int](
        "pile",
        "What the loser of a call takes",
        {
            "pile": "The loser of a call takes the whole pile.",
            "play": "The loser of a call takes only the last play, and the rest stays.",
        },
        form=number(0, 500),
        says=lambda cards: (
            f"The loser of a call takes {counted(cards, 'card')} from the top of the pile, "
            "and the rest stays. A liar who would have none left takes back the last play."
        ),
    )
    penalty_draw = Option(
        0,
        "Cards drawn for losing a call",
        form=number(0, 500),
        says=lambda cards: (
            f"The loser also draws {counted(cards, 'card')}, while the stock lasts."
            if cards
            else "The loser of a call draws no extra cards."
        ),
    )
    lead_after_lie = Option("after-claimant", "Who leads after a lie", _leaders("a caught lie"))
    lead_after_honest = Option("claimant", "Who leads after a wrong call", _leaders("a wrong call"))
    rank_after_lie = Option("continue", "The rank after a lie", _restarts("a caught lie"))
    rank_after_honest = Option("continue", "The rank after a wrong call", _restarts("a wrong call"))
    caught_forfeit = Option(
        "",
        "The forfeit for being caught",
        form=TEXT,
        says=lambda forfeit: (
            f"A caught liar's forfeit: {forfeit}"
            if forfeit
            else "A caught liar takes the pile, and pays no other forfeit."
        ),
    )
    wrong_call_forfeit = Option(
        "",
        "The forfeit for a wrong call",
        form=TEXT,
        says=lambda forfeit: (
            f"A wrong caller's forfeit: {forfeit}" if forfeit else "A wrong caller pays no forfeit."
        ),
    )
