"""Questions of fact whose answer is yes or no: is it a lie, whose turn is it, has she won."""

from collections.abc import Callable, Sequence

from cheat_ref.answers.plain.clauses import PlainClause
from cheat_ref.answers.position import how_many, who
from cheat_ref.answers.position.query import Query
from cheat_ref.answers.position.supposing import supposing
from cheat_ref.answers.position.worlds import Judgment, Unsettled, World
from cheat_ref.game import outcomes as did
from cheat_ref.game.deal import MOST_PLAYERS
from cheat_ref.game.statements import Touch


def asked(query: Query, world: World) -> list[Judgment]:
    for cue, also, find in _FINDERS:
        if query.asks.says(cue) and query.whole.says(also or cue):
            judgments = find(query, world)
            return [negated(each) if query.is_denied else each for each in judgments]
    return []


def negated(judgment: Judgment) -> Judgment:
    opposite = {"yes": "no", "no": "yes"}.get(str(judgment.verdict))
    return judgment._replace(verdict=opposite)


def _is_about(query: Query, world: World, found: Judgment) -> Judgment:
    """Whether the player who was found is the one asked about."""
    judged, seat = world.latest(did.Judged), query.subject
    if seat is None and judged and query.asks.says("caller; lie"):
        seat = judged.caller if query.asks.says("caller") else judged.claimant
    if seat is None and query.asks.says("turn"):  # "is it her go?"
        seat = next((each.seats[0] for each in reversed(query.told) if each.seats), None)
    if seat is None:
        raise Unsettled
    return found._replace(verdict="yes" if found.verdict == world.name(seat) else "no")


def _touch_calls(query: Query, world: World) -> list[Judgment]:
    staged = world if world.table.claim else world.with_claim()[0]
    if not staged.table.callers or staged.table.challenge:
        raise Unsettled
    after = staged.after(Touch(staged.table.callers[0]))
    calls = after.table.challenge is not None
    return [world.judgment(calls != query.asks.says("foul"), "", "touching")]


def _suit_matters(query: Query, world: World) -> list[Judgment]:
    by_suit = world.table.pack.by_suit
    is_harmless = query.asks.says("may|honest -must")
    return [world.judgment(by_suit != is_harmless, "", "claim_by lying")]


def _is_a_lie(query: Query, world: World) -> list[Judgment]:
    judgments = []
    for each in supposing(query.told, world):
        judged = each.latest(did.Judged)
        if judged is None or (each.supposed and not judged.shown):
            raise Unsettled
        is_asked_honest = query.asks.says("honest|count|may -lie")
        reason = f"The claim is {'honest' if judged.honest else 'a lie'}."
        verdict = judged.honest == is_asked_honest
        judgments.append(each.judgment(verdict, reason, who.lie_rules(judged)))
    return judgments


def _takes(query: Query, world: World) -> list[Judgment]:
    if query.whole.says(
        "nobody|not>call|catch|notice|noticed; admit|admits|admitted|confess|confessed|brag|owns"
    ):
        reason = "Only a call makes anyone take the pile."
        return [world.judgment(False, reason, "no_claim call_window pickup")]
    worlds = supposing(query.told, world)
    if query.asks.says("all|only -NAME|he|i"):
        raise Unsettled
    if all(each.supposed and each.latest(did.Burned) for each in worlds):
        return [worlds[0].judgment(False, "The pile is burned.", "believe_bet passed_pile")]
    return [_is_about(query, each, who.taker(query, each)) for each in worlds]


def _has_won(query: Query, world: World) -> list[Judgment]:
    judgments = []
    for each in supposing(query.told, world):
        table = each.table
        if each.is_made_up or table.challenge or (table.doubt and not table.over):
            raise Unsettled
        if query.asks.says("end"):
            verdict = table.over
        elif query.subject is None:
            raise Unsettled
        else:
            place = table.places.get(query.subject)
            verdict = place == 1 if query.asks.says("win") else query.subject in table.out
        reason = "The last claim can still be called." if table.in_last_call else ""
        judgments.append(each.judgment(verdict, reason, "last_call play_until"))
    return judgments


def _plays_next(query: Query, world: World) -> list[Judgment]:
    asks = PlainClause([word for word in query.asks.words if word.text != "lead"])
    turn = query._replace(asks=asks)
    return [_is_about(query, each, who.turn(turn, each)) for each in supposing(query.told, world)]


def _holds(query: Query, world: World) -> list[Judgment]:
    found = [how_many.hand(query, each) for each in supposing(query.told, world)]
    count = query.asks.numbers[0]
    return [
        each._replace(verdict="yes" if each.verdict == count else "no") if each.verdict else each
        for each in found
    ]


def _burns(query: Query, world: World) -> list[Judgment]:
    worlds = supposing(query.told, world)
    if not all(each.latest(did.Burned) or each.latest(did.Leads) for each in worlds):
        raise Unsettled
    rules = "believe_bet" if query.whole.says("believe") else "passed_pile"
    return [each.judgment(each.latest(did.Burned) is not None, "", rules) for each in worlds]


def _plays_on(query: Query, world: World) -> list[Judgment]:
    stops = world.table.options.play_until == 1
    return [world.judgment(stops == query.asks.says("end"), "", "play_until")]


def _may_play(query: Query, world: World) -> list[Judgment]:
    if not query.whole.numbers or query.whole.says("deck|enough"):
        raise Unsettled
    return [world.judgment(2 <= query.whole.numbers[0] <= MOST_PLAYERS, "", "players")]


def _has_jokers(query: Query, world: World) -> list[Judgment]:
    return [world.judgment(world.table.options.jokers > 0, "", "jokers joker_role")]


def _joker_is_wild(query: Query, world: World) -> list[Judgment]:
    if not world.table.pack.jokers:
        raise Unsettled
    return [world.judgment(world.table.pack.wild_jokers, "", "joker_role jokers")]


def _in_pack(query: Query, world: World) -> list[Judgment]:
    if world.is_made_up and isinstance(world.table.options.ranks, str):
        raise Unsettled
    return [world.judgment(query.asks.ranks[0] in world.table.pack.ranks, "", "ranks")]


# What the asking clause says, what the whole question must say too, and what finds the answer.
_FINDERS: Sequence[tuple[str, str, Callable[[Query, World], list[Judgment]]]] = (
    ("call|foul -may; count", "touch", _touch_calls),
    ("joker wild|as|stand_in|instead|substitute|whatever -lie|point", "", _joker_is_wild),
    ("pass_as|count_as|use_as RANK", "joker", _joker_is_wild),
    (
        "lie|matter|matters|honest|must|count; ^_be_it_may",
        "suit -play_SUIT|say_SUIT|SUIT",
        _suit_matters,
    ),
    (
        "^_be|^_do|^_will|^_not|^_have lie|honest -may|must|take|lead|call|to_lie|lose|win|out; "
        "^_it_be|^_be_it|^_do_it|^_do_he lie|honest|count -take|lead|call|to|must|win",
        "RANK|joker|N|NAME|extra",
        _is_a_lie,
    ),
    ("take|get_pile -may|only|self|take_back|turn|out|discard; will|do may take", "", _takes),
    (
        "win -may|call|point; be_out|NAME_out|he_out|go_out -may; "
        "^_be_end; ^_be|^_have>game|it>end -when|after|as|at",
        "",
        _has_won,
    ),
    (
        "be_NAME_be_turn|be_NAME_turn|it_NAME_be_turn|it_NAME_turn|NAME_next|NAME_be_next|he_turn|"
        "it_turn|really_turn|get_turn|NAME_up|on_NAME_$ -call|discard|must|early; "
        "lead|again|go_next|play_next -lose|RANK|SUIT|N|whatever|with|early|call|pass|same|"
        "may_NAME_play|"
        "may_he_play|anyone|you|i|discard",
        "NAME|caller -pass>again",
        _plays_next,
    ),
    ("keep_play|go|play_on|end after|when|first out|first|discard|win -NAME", "", _plays_on),
    (
        "show|bet|risk -may|must",
        "believe",
        lambda _, w: [w.judgment(w.table.options.believe_bet, "", "believe_bet")],
    ),
    ("burn -may|must", "NAME", _burns),
    ("NAME|he have_N|on_N -RANK|may|must", "", _holds),
    (
        "N_player|N_of_you|N_you|with_N_$|with_only_N may|work|play -card|RANK|deck|call",
        "",
        _may_play,
    ),
    (
        "joker there|use|used|using|with|in|have|include -may|wild|say|count|lie|N_joker|N",
        "",
        _has_jokers,
    ),
    ("RANK in_deck|there_be|be_there|use|used|in_game -may|discard|out", "", _in_pack),
)
