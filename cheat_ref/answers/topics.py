"""What people argue about. Every rule is a topic, and some disputes are one of their own."""

from typing import NamedTuple

from cheat_ref.answers import at_table, combined_rulings, manners
from cheat_ref.answers.at_table import Remark
from cheat_ref.answers.combined_rulings import Wording, if_passing, stated, worded
from cheat_ref.game.fixed_rules import FIXED_RULES
from cheat_ref.game.options import OPTIONS

OFF_TOPIC = "off-topic"
VARIANTS = "variants"


class Topic(NamedTuple):
    title: str
    rules: tuple[str, ...]
    ruling: Wording
    remark: Remark | None = None
    advice: tuple[str, ...] = ()


def _topic(
    rules: str,
    ruling: Wording | str | None = None,
    remark: Remark | None = None,
    title: str = "",
    advice: tuple[str, ...] = (),
) -> Topic:
    """By default a topic has its first rule's title and sentence."""
    ids = tuple(rules.split())
    title = title or (OPTIONS[ids[0]] if ids[0] in OPTIONS else FIXED_RULES[ids[0]]).title
    wording = worded(ruling) if isinstance(ruling, str) else ruling or stated(ids[0])
    return Topic(title, ids, wording, remark, advice)


def _manners(
    title: str, ruling: Wording | str, also: str = "", remark: Remark | None = None
) -> Topic:
    return _topic(f"conduct {also}", ruling, remark, title, manners.RECORDING)


def _together(rules: str) -> Topic:
    """Rules that are argued over as one, each in its own sentence."""
    return _topic(rules, stated(*rules.split()))


def _after_call(rules: str, remark: Remark, title: str = "") -> Topic:
    return _topic(rules, combined_rulings.after_call(*rules.split()), remark, title)


# Topics named after a rule, where its own sentence is not the whole answer.
_RULES = (
    _topic("decks", combined_rulings.decks),
    _topic("ranks", combined_rulings.ranks),
    _together("first_player first_rank"),
    _together("first_rank first_player"),
    _topic("jokers joker_role", combined_rulings.jokers),
    _topic("joker_role jokers", combined_rulings.jokers),
    _topic("leftovers deal"),
    _topic("deal leftovers", "{leftovers} Cards go round from the dealer's left."),
    _topic("sequence", combined_rulings.sequence, at_table.due),
    _topic("wrap sequence", combined_rulings.wrap),
    _topic("unclaimable", combined_rulings.unclaimable),
    _topic("min_cards max_cards", combined_rulings.min_cards),
    _topic("max_cards min_cards hand_size", combined_rulings.max_cards),
    _topic("count_lies lying", combined_rulings.count_lies),
    _topic("steal_lead turn", combined_rulings.steal_lead, at_table.turn),
    _topic("passing", combined_rulings.passing, at_table.sitting_out),
    _topic("pass_moves_rank passing", if_passing("pass_moves_rank")),
    _topic("round_ends passed_pile passing", if_passing("round_ends", "passed_pile")),
    _topic("passed_pile round_ends passing", if_passing("passed_pile", "round_ends")),
    _topic("callers call_window", combined_rulings.callers, at_table.calling),
    _topic(
        "call_window no_claim callers",
        "{call_window} After that it is safe, lie or not. {callers}",
        at_table.calling,
    ),
    _topic("no_claim call_window", "{no_claim} {call_window}", at_table.calling),
    _together("reveal verdict"),
    _after_call("lead_after_lie rank_after_lie", at_table.turn),
    _after_call("lead_after_honest rank_after_honest", at_table.turn),
    _after_call("rank_after_lie lead_after_lie", at_table.due),
    _after_call("rank_after_honest lead_after_honest", at_table.due),
    _topic("caught_forfeit pickup", combined_rulings.caught),
    _topic(
        "discards set_size dead_ranks",
        combined_rulings.if_discarding("discards", "set_size", "dead_ranks"),
        at_table.discarding,
    ),
    _topic("set_size discards", combined_rulings.if_discarding("set_size", "discards")),
    _topic("dead_ranks sequence discards", combined_rulings.dead_ranks, at_table.gone),
    _topic("play_until", remark=at_table.standings),
    _topic("scoring.places", combined_rulings.scoring),
    _together("scoring.last scoring.places"),
    _together("scoring.per_card_left scoring.places"),
    _together("scoring.catch scoring.wrong_call scoring.caught"),
    _together("scoring.wrong_call scoring.catch scoring.caught"),
    _together("scoring.caught scoring.catch scoring.wrong_call"),
    _topic("turn", remark=at_table.turn),
    _topic("lying", combined_rulings.lying),
    _topic("hand_size", remark=at_table.named_hands),
    _topic(
        "verdict reveal pickup",
        "{verdict} {reveal} The loser takes the pile.",
        at_table.last_verdict,
    ),
    _topic("pickup", combined_rulings.pickup, at_table.last_verdict),
    _topic("last_call lying play_until", "{last_call} {play_until}", at_table.standings),
    _topic("game_over undo", combined_rulings.GAME_OVER, at_table.standings),
    _topic("notation", combined_rulings.NOTATION),
    _manners("Manners", manners.general),
)

_DISPUTES = {
    "bluffing": _topic("lying", combined_rulings.BLUFFING, title="Lying when you needn't"),
    "nothing-to-play": _topic(
        "passing lying", combined_rulings.nothing_to_play, title="When you lack the rank"
    ),
    "wrong-call": _topic(
        "pickup lead_after_honest",
        combined_rulings.wrong_call,
        at_table.last_verdict,
        "A wrong call",
    ),
    "lead-after-call": _after_call(
        "lead_after_lie lead_after_honest rank_after_lie rank_after_honest",
        at_table.turn,
        "Who leads after a call",
    ),
    "rank-after-call": _after_call(
        "rank_after_lie rank_after_honest lead_after_lie lead_after_honest",
        at_table.due,
        "The rank after a call",
    ),
    "second-thoughts": _topic(
        "undo verdict conduct",
        "A claim or a call stands once it is made, unless the table lets it go. "
        "If so, `undo` takes it back.",
        title="Changing your mind",
    ),
    "leaving": _topic(
        "players play_until",
        "Whoever leaves sets their cards aside and is placed below the rest: type NAME leaves. "
        "A newcomer waits for the next deal.",
        title="Leaving or joining a game",
    ),
    "winning": _topic(
        "play_until last_call", combined_rulings.WINNING, at_table.leader, "How to win"
    ),
    "ties": _topic(
        "play_until scoring.places", combined_rulings.TIES, at_table.standings, "Places and ties"
    ),
    "how-to-play": _topic(
        "lying sequence pickup",
        combined_rulings.how_to_play,
        title="How to play",
        advice=("For the whole rulebook: cheat-ref rules show",),
    ),
    "strategy": _topic(
        "lying pickup", manners.STRATEGY, title="How to play well", advice=manners.TIPS
    ),
    "hand-count": _topic(
        "conduct hand_size", manners.COUNTING, at_table.hands, "How many cards someone holds"
    ),
    "pile-count": _topic(
        "pickup",
        "The pile holds all that was played since it was last taken, and a call's loser gets it.",
        at_table.pile,
        "How big the pile is",
    ),
    "last-claim": _topic(
        "lying",
        "Only the claim is public: the referee tells nobody what a hand or a play really holds.",
        at_table.last_claim,
        "What was played",
    ),
    "hiding": _manners("Hiding cards", manners.hiding),
    "looking": _manners("Looking at another hand", manners.looking),
    "rummaging": _manners("Going through the pile", manners.RUMMAGING, "touching"),
    "boasting": _manners("Boasting of a lie", manners.BOASTING, "no_claim"),
    "misdeal": _manners("A misdeal", manners.misdeal, "deal"),
    "table-talk": _manners("Table talk", manners.table_talk),
    "stalling": _manners("Playing too slowly or too fast", manners.STALLING),
}

_WORDED = {topic.rules[0]: topic for topic in _RULES} | _DISPUTES


def topic_names() -> list[str]:
    return [*OPTIONS, *FIXED_RULES, *_DISPUTES]


def topic_named(name: str) -> Topic:
    return _WORDED.get(name) or _topic(name)
