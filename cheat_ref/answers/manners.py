"""Manners and strategy: what the sources say, in our words. The engine rules on none of it."""

from cheat_ref.answers.case import Case
from cheat_ref.answers.combined_rulings import Wording
from cheat_ref.rule_files.library import find, lineage


def _by_game(usual: str, **special: str) -> Wording:
    """`special` holds the word of a preset, which also binds all that extend it."""

    def ruling(case: Case) -> str:
        chain, _ = lineage(find(case.rules.preset))
        return next((special[file.name] for file in chain if file.name in special), usual)

    return ruling


hiding = _by_game(
    "Hiding cards, or getting rid of them anywhere but the pile, is no part of this game, and the "
    "table decides the penalty. Only the British game allows it, and the Canadian game bans it.",
    british="In the British game any trick goes, hiding cards or palming them off included, "
    "so long as nobody notices before the next turn.",
    canadian="The Canadian game bans hiding cards, in a sleeve, under the table or anywhere else. "
    "Extra cards may only go on the pile.",
)
looking = _by_game(
    "Hands are private, and the table decides what a look at someone else's costs. "
    "Only the British game allows it.",
    british="In the British game you may steal a look at another hand, if you can do it unnoticed.",
)
misdeal = _by_game(
    "A misdeal is for the table to judge: `redeal` before the first claim, or put the hands right "
    "with `count` or `gives`. Only the British game lets the dealer do it on purpose.",
    british="In the British game the dealer may misdeal on purpose, and anyone who spots it may "
    "insist on a new deal.",
)
table_talk = _by_game(
    "No rule stops talk, hints or egging others on, and only a real call counts as one. "
    "Where to draw the line is for the table to judge.",
    british="In the British game you may taunt and egg others on all you like: it is no call "
    "until you say the word or touch the pile.",
)
general = _by_game(
    "That is a matter of manners, which the table judges. Lying about your claim is the game, "
    "and any other kind of cheating is allowed only in the British one.",
    british="In the British game any cheating stands unless it is noticed before the next turn. "
    "The one duty is to teach newcomers the rules fairly.",
    canadian="The Canadian game is strict: lie about your claim, but keep every card in sight. "
    "Other manners are for the table to judge.",
)
TIPS = (
    "Honest play pays, since every wrong call hands someone else the pile.",
    "Hold every copy of a rank and, wild jokers aside, anyone else who claims it is lying.",
    "Bluff with a rank that you really hold: few can doubt it, and you can play it again later.",
    "Steer the ranks towards the cards that you have.",
    "Watch anyone who is nearly out: their last cards are the likeliest lies.",
)
RECORDING = ("To record the table's ruling: NAME fouls, or penalty NAME to give them the pile.",)
BOASTING = (
    "Once a claim has closed it is safe, even if its maker owns up to the lie. "
    "No source makes you own up or bans gloating, so that is for the table to judge."
)
COUNTING = (
    "No source says that you must tell how many cards you hold, so the table judges that. "
    "The referee keeps count from the claims, and `status` shows it to everyone."
)
STALLING = "No rule sets a pace for play, slow or fast, so that is for the table to judge."
STRATEGY = (
    "Lie early and small, while the pile is cheap, and save true cards for the end. "
    "Call only when fairly sure: a right call helps everyone, and a wrong one hurts just you."
)
RUMMAGING = "The pile stays face down until a call: no going through it. {touching}"
