"""May someone do this, or must they? The deed is tried on the engine."""

from collections.abc import Callable, Sequence

from cheat_ref.answers import manners
from cheat_ref.answers.plain.clauses import CardsSaid, PlainClause
from cheat_ref.answers.plain.translating import PlainWord
from cheat_ref.answers.position.calling import may_believe, may_call, may_peek
from cheat_ref.answers.position.claiming import may_claim
from cheat_ref.answers.position.clause_statements import CLAIMING
from cheat_ref.answers.position.query import Query, subject_of
from cheat_ref.answers.position.supposing import supposing
from cheat_ref.answers.position.whether import negated
from cheat_ref.answers.position.worlds import Judgment, Unsettled, World, possible
from cheat_ref.game import statements as said

_MODAL = (
    "back_in; may|must|foul; count_$; stand_$; work_$; "
    "^_do|^_be|^_will>RANK>after|follow|next|go_on>RANK"
)
# A question in these words alone is about something that was said before it.
_ONLY_ASKING = {
    *("be", "it", "may", "not", "do", "he", "him", "i", "you", "NAME", "to", "for", "with", "any"),
    *(
        "say",
        "play",
        "must",
        "will",
        "still",
        "really",
        "there",
        "foul",
        "count",
        "stand",
        "work",
        "move",
        "in",
    ),
    *("rule", "game", "so", "or", "happen", "have", "under", "by", "of", "all", "whatever"),
}
_Tried = Callable[[Query, PlainClause, World], list[Judgment]]


def asked(query: Query, world: World) -> list[Judgment]:
    if query.asks.says("^_it_not_may_$"):  # "surely that's not on" is no yes-or-no question
        raise Unsettled
    if not query.asks.says(_MODAL) or query.whole.says("beyond -together"):
        return []
    if query.asks.says("^_do_it_not_may|^_will_it_not_may"):  # "does that stop him…"
        query = query._replace(subject=subject_of(PlainClause([PlainWord("he")]), query.told))
    if query.asks.says("must wait") and query.whole.says("call -play|pass"):
        return may_call(query, query.asks, world)
    is_denied = query.is_denied != query.asks.says("foul")
    if query.asks.says("may>or>play|say|pass|call -must"):
        one, other = query.asks.parted("or")
        judgments = [*_tried(query, one, world), *_tried(query, other, world)]
    else:
        judgments = _tried(*_with_deed(query), world)
    return [negated(each) if is_denied else each for each in judgments]


def _deed_of(clause: PlainClause) -> _Tried | None:
    return next((tried for cue, tried in _DEEDS if clause.says(cue)), None)


def _with_deed(query: Query) -> tuple[Query, PlainClause]:
    """In "Cy wants to play aces, is that legal?", the deed is in an earlier clause."""
    if _deed_of(query.asks) and not query.asks.says(
        "say|do|play>it_$|so_$ -set|RANK|call|discard|same"
    ):
        return query, query.asks
    if not _deed_of(query.asks) and any(word.text not in _ONLY_ASKING for word in query.asks.words):
        raise Unsettled
    deeds = [
        each
        for each in query.told
        if _deed_of(each)
        and each.link != "before"
        and not each.says("have|there>RANK|N -play|say|will; there_be")
    ]
    if query.asks.says("play_it_$ -NAME>NAME") and not deeds:  # "Cy has more 2s, can he add them?"
        held = next((each for each in reversed(query.told) if each.says("have>RANK")), None)
        if held:
            return query, PlainClause([PlainWord("play"), *held.parted("RANK")[1].words])
    if not deeds:
        if _deed_of(query.asks):
            return query, query.asks
        raise Unsettled
    deed = deeds[-1]
    subject = subject_of(deed, query.told[: query.told.index(deed)])
    return query._replace(
        told=[each for each in query.told if each is not deed], subject=subject
    ), deed


def _tried(query: Query, deed: PlainClause, world: World) -> list[Judgment]:
    whole, tried = query.whole, _deed_of(deed)
    says, puts = whole.matched("say>N"), whole.matched("play|sneak>N")
    if (
        says
        and puts
        and says[-1].number != puts[-1].number
        and whole.says("but|when|only|really|and")
    ):
        is_one_player = len(set(whole.seats)) <= 1 and len(set(whole.ranks)) <= 1
        tried = (
            _miscount
            if is_one_player and not whole.says("NAME>i|you") and tried is not may_call
            else tried
        )
    if (
        tried is may_claim
        and whole.says("have>4_RANK|set|8_RANK")
        and deed.says("play_it_down|play_it_aside|play_it_away|play_it_out")
    ):
        tried = _discard
    if (
        tried is may_claim
        and deed.says("play_down>4_RANK")
        and (
            query.whole.says("not>turn; early; anytime|take")
            or deed.says("he_4_RANK|him_4_RANK|i_4_RANK")
        )
    ):
        tried = _discard
    if tried is None:
        raise Unsettled
    return tried(query, deed, world)


def _pass(query: Query, deed: PlainClause, world: World) -> list[Judgment]:
    whole, options = query.whole, world.table.options
    if query.asks.says("must"):
        return [world.judgment(False, "Nobody has to pass.", "passing")]
    if options.passing == "no":
        return [world.judgment(False, "", "passing")]
    if whole.says("pass>again|back|later|rejoin|next_turn -NAME>pass>NAME") and deed is query.asks:
        return [world.judgment(options.passing == "yes", "", "passing")]
    worlds = supposing([each for each in query.told if not each.says("pass -NAME")], world, False)
    is_general = query.subject is None and (whole.says("you") or not world.claims)
    if is_general and not whole.says("lead|first") and not worlds[0].table.claim:
        worlds = worlds[0].with_claim()
    return [each.tried(said.Pass(query.mover(each.table)), "", "passing") for each in worlds]


def _back_in(query: Query, deed: PlainClause, world: World) -> list[Judgment]:
    """As in "I passed last time, can I come back in?"."""
    passing = world.table.options.passing
    if passing == "no":
        raise Unsettled
    if query.subject is not None and world.claims:
        is_locked = passing == "lockout" and query.subject in world.table.passed
        return [world.judgment(not is_locked, "", "passing")]
    return [
        world.judgment(passing == "yes" or query.whole.says("next_round|new_round"), "", "passing")
    ]


def _discard(query: Query, deed: PlainClause, world: World) -> list[Judgment]:
    whole, discards = query.whole, world.table.options.discards
    if query.asks.says("must"):
        return [world.judgment(discards == "required", "", "discards")]
    if deed.says("all_hand|all_card|last"):
        raise Unsettled
    count, rank = next(
        (each for each in (*deed.cards, *whole.cards) if each.rank), CardsSaid(None, None)
    )
    told = [each for each in query.told if not each.says("take|have -call|catch")]
    worlds = supposing(told, world, calls=False)
    is_any_time = whole.says(
        "anytime|early; not|without>take; i_turn|on_turn; from_deal|deal|straight"
    )
    is_new = not world.claims or query.subject is None
    is_taker = (is_new and whole.says("take -not|without>take")) or (
        query.subject is None and not world.claims
    )
    if is_any_time and query.subject is None:
        return [world.judgment(discards in ("any-time", "required"), "", "discards")]
    if (
        is_taker
        or whole.says("you")
        or any(each.is_supposed and each.says("take") for each in query.told)
    ) and not worlds[0].table.takers:
        seat = query.mover(worlds[0].table)
        worlds = possible(worlds[0].after, [said.Penalty(seat)])
    judgments = []
    for each in worlds:
        table = each.table
        seat = (
            table.takers[0] if query.subject is None and table.takers else query.mover(each.table)
        )
        set_of = rank or next(rank for rank in table.pack.ranks if table.undiscarded(rank))
        size = count if count and count > 1 else None
        judgments.append(each.tried(said.Discard(seat, set_of, size), "", "discards set_size"))
    return judgments


def _lie(query: Query, deed: PlainClause, world: World) -> list[Judgment]:
    """Lying is always allowed, and never required of someone who may pass."""
    if deed.says("honest"):
        return [world.judgment(not query.asks.says("must"), "", "lying last_call")]
    if not query.asks.says("must"):
        return [world.judgment(True, "", "lying last_call" if deed.says("last") else "lying")]
    if not query.whole.says("not_have|have_not|none|lack|not_may"):
        raise Unsettled
    return [world.judgment(world.table.options.passing == "no", "", "passing lying")]


def _miscount(query: Query, deed: PlainClause, world: World) -> list[Judgment]:
    allowed = world.table.options.count_lies
    return [world.judgment(allowed != query.asks.says("must"), "", "count_lies lying")]


def _manners(query: Query, deed: PlainClause, world: World) -> list[Judgment]:
    return [world.judgment(manners.anything_goes(world.table.rules), "", "conduct")]


def _never(reason: str, rules: str) -> _Tried:
    return lambda query, deed, world: [world.judgment(False, reason, rules)]


def _unsettled(query: Query, deed: PlainClause, world: World) -> list[Judgment]:
    raise Unsettled


_DEEDS: Sequence[tuple[str, _Tried]] = (
    (
        "take_back|take_it_back|undo|mind|redeal|deal|talk|ask|tell|leave|join|deck|count_card|"
        "point|win",
        _unsettled,
    ),
    ("joker -say_joker|say_N_joker|after|on; peek>pile_$|through|all", _unsettled),
    ("hide; peek>hand|shoulder", _manners),
    ("peek -peek>not>call", may_peek),
    ("touch", _never("A touch is never free.", "touching")),
    (
        "sneak -lead|early; extra_card; more|fewest>card>than|say; "
        "lie about how-many|rank_of|count|amount; rank_of_card lie|honest; play rank_of_card say",
        _miscount,
    ),
    ("discard>all_hand|all_card|hand", may_claim),
    ("discard; play>set; play>4_RANK>aside|away|out", _discard),
    ("call -call_RANK|call_N_RANK|after_call|after_wrong_call", may_call),
    ("rejoin|come_back|back_in|get_back -RANK|N", _back_in),
    ("pass -after_pass|after>pass", _pass),
    ("believe -believe_i", may_believe),
    (
        "say>RANK_and_N_RANK|RANK_and_RANK; say>2_different|2_rank|mix|mixed; "
        "RANK_and_N_RANK together",
        _never("A claim names one rank.", "lying"),
    ),
    ("lie|honest -RANK>on|after; play>not_have", _lie),
    (
        f"{CLAIMING} RANK|SUIT|joker|N|whatever|same|different|royal|all; "
        "RANK|SUIT|higher|lower|same|whatever|early; play|lead|go|change|different|first",
        may_claim,
    ),
)
