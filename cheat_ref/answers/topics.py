"""What people argue about. Every rule is a topic, and some disputes are one of their own."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import NamedTuple

from cheat_ref.answers import at_table
from cheat_ref.answers.case import Case
from cheat_ref.answers.rulings import worked_out
from cheat_ref.game.fixed_rules import FIXED_RULES
from cheat_ref.game.options import OPTIONS
from cheat_ref.game.view import View
from cheat_ref.rule_files.library import find, lineage

OFF_TOPIC = "off-topic"
VARIANTS = "variants"

BLUFFING = "You may lie on any turn, even holding the right cards, and you never have to be honest."
STRATEGY = (
    "Lie early and small, while the pile is cheap, and save true cards for the end. "
    "Call only when fairly sure: a right call helps everyone, and a wrong one hurts just you."
)
TIPS = (
    "Honest play pays, since every wrong call hands someone else the pile.",
    "Hold every copy of a rank and, wild jokers aside, anyone else who claims it is lying.",
    "Bluff with a rank that you really hold: few can doubt it, and you can play it again later.",
    "Steer the ranks towards the cards that you have.",
    "Watch anyone who is nearly out: their last cards are the likeliest lies.",
)
RECORDING = ("To record the table's ruling: NAME fouls, or penalty NAME to give them the pile.",)


class Topic(NamedTuple):
    cites: str  # the ids of its rules
    words: str = ""  # in which `{rule}` is that rule's sentence. Without any, see `rulings.py`
    remark: Callable[[Case, View], str] | None = None
    title: str = ""  # by default, its first rule's
    advice: tuple[str, ...] = ()
    by_game: Mapping[str, str] = {}  # the words of a preset, which also bind all that extend it

    @property
    def rules(self) -> tuple[str, ...]:
        return tuple(self.cites.split())


def _manners(title: str, words: str, also: str = "", **by_game: str) -> Topic:
    """What the sources say, in our words. The engine rules on none of it."""
    return Topic(f"conduct {also}", words, None, title, RECORDING, by_game)


def _together(rules: str) -> Topic:
    """Rules that are argued over as one, each in its own sentence."""
    return Topic(rules, " ".join(f"{{{rule}}}" for rule in rules.split()))


# Topics named after their first rule, where that alone is not the whole answer.
_RULES = (
    _together("first_player first_rank"),
    _together("first_rank first_player"),
    Topic("jokers joker_role"),
    Topic("joker_role jokers"),
    Topic("leftovers deal"),
    Topic("deal leftovers", "{leftovers} Cards go round from the dealer's left."),
    Topic("sequence", remark=at_table.due),
    Topic("wrap sequence"),
    Topic("min_cards max_cards"),
    Topic("max_cards min_cards hand_size"),
    Topic("count_lies lying"),
    Topic("steal_lead turn", remark=at_table.turn),
    Topic("passing", remark=at_table.sitting_out),
    Topic("pass_moves_rank passing"),
    Topic("round_ends passed_pile passing"),
    Topic("passed_pile round_ends passing"),
    Topic("callers call_window", remark=at_table.calling),
    Topic(
        "call_window no_claim callers",
        "{call_window} After that it is safe, lie or not. {callers}",
        at_table.calling,
    ),
    Topic("no_claim call_window", "{no_claim} {call_window}", at_table.calling),
    _together("reveal verdict"),
    Topic("lead_after_lie rank_after_lie", remark=at_table.turn),
    Topic("lead_after_honest rank_after_honest", remark=at_table.turn),
    Topic("rank_after_lie lead_after_lie", remark=at_table.due),
    Topic("rank_after_honest lead_after_honest", remark=at_table.due),
    Topic("caught_forfeit pickup"),
    Topic("discards set_size dead_ranks", remark=at_table.discarding),
    Topic("set_size discards"),
    Topic("dead_ranks sequence discards", remark=at_table.gone),
    Topic("play_until", remark=at_table.standings),
    _together("scoring.last scoring.places"),
    _together("scoring.per_card_left scoring.places"),
    _together("scoring.catch scoring.wrong_call scoring.caught"),
    _together("scoring.wrong_call scoring.catch scoring.caught"),
    _together("scoring.caught scoring.catch scoring.wrong_call"),
    Topic("turn", remark=at_table.turn),
    Topic("hand_size", remark=at_table.named_hands),
    Topic(
        "verdict reveal pickup",
        "{verdict} {reveal} The loser takes the pile.",
        at_table.last_verdict,
    ),
    Topic("pickup", remark=at_table.last_verdict),
    Topic("last_call lying play_until", "{last_call} {play_until}", at_table.standings),
    Topic(
        "game_over undo",
        "Once the game is over, nobody plays or calls: only notes and corrections are taken. "
        "If it ended by mistake, `undo` reopens it.",
        at_table.standings,
    ),
    Topic(
        "notation",
        "Type a claim as a count and a rank, like `2 7`, and a call like `Bo calls`, then `lie` or "
        "`honest`. A line that is unclear is never guessed at, and `help` lists the rest.",
    ),
    _manners(
        "Manners",
        "That is a matter of manners, which the table judges. Lying about your claim is the game, "
        "and any other kind of cheating is allowed only in the British one.",
        british="In the British game any cheating stands unless it is noticed before the next "
        "turn. The one duty is to teach newcomers the rules fairly.",
        canadian="The Canadian game is strict: lie about your claim, but keep every card in sight. "
        "Other manners are for the table to judge.",
    ),
)

_DISPUTES = {
    "bluffing": Topic("lying", BLUFFING, title="Lying when you needn't"),
    "nothing-to-play": Topic("passing lying", title="When you lack the rank"),
    "wrong-call": Topic("pickup lead_after_honest", "", at_table.last_verdict, "A wrong call"),
    "lead-after-call": Topic(
        "lead_after_lie lead_after_honest rank_after_lie rank_after_honest",
        remark=at_table.turn,
        title="Who leads after a call",
    ),
    "rank-after-call": Topic(
        "rank_after_lie rank_after_honest lead_after_lie lead_after_honest",
        remark=at_table.due,
        title="The rank after a call",
    ),
    "second-thoughts": Topic(
        "undo verdict conduct",
        "A claim or a call stands once it is made, unless the table lets it go. "
        "If so, `undo` takes it back.",
        title="Changing your mind",
    ),
    "leaving": Topic(
        "players play_until",
        "Whoever leaves sets their cards aside and is placed below the rest: type NAME leaves. "
        "A newcomer waits for the next deal.",
        title="Leaving or joining a game",
    ),
    "winning": Topic(
        "play_until last_call",
        "Be first to get rid of all your cards, with a last claim that survives any call. "
        "{play_until}",
        at_table.leader,
        "How to win",
    ),
    "ties": Topic(
        "play_until scoring.places",
        "Players still in at the end are placed by fewest cards, and equal hands share a place. "
        "{scoring.places}",
        at_table.standings,
        "Places and ties",
    ),
    "how-to-play": Topic(
        "lying sequence pickup",
        title="How to play",
        advice=("For the whole rulebook: cheat-ref rules show",),
    ),
    "strategy": Topic("lying pickup", STRATEGY, title="How to play well", advice=TIPS),
    "hand-count": Topic(
        "conduct hand_size",
        "No source says that you must tell how many cards you hold, so the table judges that. "
        "The referee keeps count from the claims, and `status` shows it to everyone.",
        at_table.hands,
        "How many cards someone holds",
    ),
    "pile-count": Topic(
        "pickup",
        "The pile holds all that was played since it was last taken, and a call's loser gets it.",
        at_table.pile,
        "How big the pile is",
    ),
    "last-claim": Topic(
        "lying",
        "Only the claim is public: the referee tells nobody what a hand or a play really holds.",
        at_table.last_claim,
        "What was played",
    ),
    "hiding": _manners(
        "Hiding cards",
        "Hiding cards, or getting rid of them anywhere but the pile, is no part of this game, and "
        "the table decides the penalty. Only the British game allows it, and the Canadian game "
        "bans it.",
        british="In the British game any trick goes, hiding cards or palming them off included, "
        "so long as nobody notices before the next turn.",
        canadian="The Canadian game bans hiding cards, in a sleeve, under the table or anywhere "
        "else. Extra cards may only go on the pile.",
    ),
    "looking": _manners(
        "Looking at another hand",
        "Hands are private, and the table decides what a look at someone else's costs. "
        "Only the British game allows it.",
        british="In the British game you may steal a look at another hand, if you can do it "
        "unnoticed.",
    ),
    "rummaging": _manners(
        "Going through the pile",
        "The pile stays face down until a call: no going through it. {touching}",
        also="touching",
    ),
    "boasting": _manners(
        "Boasting of a lie",
        "Once a claim has closed it is safe, even if its maker owns up to the lie. "
        "No source makes you own up or bans gloating, so that is for the table to judge.",
        also="no_claim",
    ),
    "misdeal": _manners(
        "A misdeal",
        "A misdeal is for the table to judge: `redeal` before the first claim, or put the hands "
        "right with `count` or `gives`. Only the British game lets the dealer do it on purpose.",
        also="deal",
        british="In the British game the dealer may misdeal on purpose, and anyone who spots it "
        "may insist on a new deal.",
    ),
    "table-talk": _manners(
        "Table talk",
        "No rule stops talk, hints or egging others on, and only a real call counts as one. "
        "Where to draw the line is for the table to judge.",
        british="In the British game you may taunt and egg others on all you like: it is no call "
        "until you say the word or touch the pile.",
    ),
    "stalling": _manners(
        "Playing too slowly or too fast",
        "No rule sets a pace for play, slow or fast, so that is for the table to judge.",
    ),
}
_TOPICS = {topic.rules[0]: topic for topic in _RULES} | _DISPUTES
_TOPICS[VARIANTS] = Topic(VARIANTS, title="Other ways to play")


def topic_names() -> list[str]:
    return [*OPTIONS, *FIXED_RULES, *_DISPUTES]


@cache
def topic_named(name: str) -> Topic:
    topic = _TOPICS.get(name) or Topic(name)
    rule = topic.rules[0]
    return topic._replace(title=topic.title or (OPTIONS.get(rule) or FIXED_RULES[rule]).title)


def ruling_on(name: str, case: Case) -> str:
    topic = topic_named(name)
    if topic.by_game:
        for file in lineage(find(case.rules.preset))[0]:
            if file.name in topic.by_game:
                return topic.by_game[file.name]
    return case.worded(topic.words) or worked_out(name, topic.rules, case)
