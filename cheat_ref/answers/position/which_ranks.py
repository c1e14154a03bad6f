"""Questions whose answer is the ranks that may be claimed."""

from cheat_ref.answers.plain.clauses import PlainClause
from cheat_ref.answers.position.query import Query
from cheat_ref.answers.position.supposing import supposing
from cheat_ref.answers.position.worlds import Judgment, Unsettled, World
from cheat_ref.game.cards import Rank, plural
from cheat_ref.game.table import Table
from cheat_ref.game.view import view
from cheat_ref.support.text import joined
from cheat_ref.wording.narration import allowed_words

_ASKED = (
    "^_what play|say|after|follow|follows|rank|choose|next|lead|on|go|suit|available|come|"
    "leave|may "
    "-happen|happens|mean|means|point|shout|call_$|take|minus|word|rule|deal|count|way|game_be"
)
_NOT_ASKED = (
    "do_NAME_say|do_NAME_play|do_he_say|be_last -must|may; i_do|you_do|NAME_do|he_do; "
    "say>call; deck|use|keep|higher|lower|highest|lowest; pile -lead|new"
)
_AFTER = "after|on|onto|top|follow|follows|following|done>RANK|joker|SUIT"


def asked(query: Query, world: World) -> list[Judgment]:
    asks = query.asks
    if not asks.says(_ASKED):
        return [] if query.is_yes_or_no else _unsettled()
    if asks.says("not|nobody may|say"):
        barred = list(world.table.options.unclaimable)
        return [world.judgment(barred, "", "unclaimable")] if barred else _unsettled()
    if asks.says("discard be|have -after|lead|may"):
        dead = [rank for _, rank in world.table.discards]
        return [world.judgment(dead, "", "dead_ranks")] if dead else _unsettled()
    if asks.says(_NOT_ASKED):
        raise Unsettled
    if asks.says("first|game|very lead|first -round|after|next|new") or (
        asks.says("lead -NAME|he|round|after|next|new") and not world.table.opens_round
    ):
        return [_allowed(query, world.at_the_start())]
    return [_allowed(query, each) for each in on_the_rank_named(query, asks, world)]


def _unsettled() -> list[Judgment]:
    raise Unsettled


def rank_before(clause: PlainClause) -> Rank | None:
    """The 4 of "what comes after 4", and the 7 of "a 9 on two 7s"."""
    found = clause.matched(_AFTER) or clause.matched("from>RANK to>RANK")
    return next((word.rank for word in found or () if word.rank), None)


def on_the_rank_named(
    query: Query, clause: PlainClause, world: World, calls: bool = True
) -> list[World]:
    """What is supposed and then, if it is not the last already, a claim of the rank before."""
    rank = rank_before(clause)
    gone = [each for each in query.told if each.says("RANK discard|go|dead|out be|have -play|say")]
    if gone and not world.table.dead_ranks and world.table.options.discards != "no":
        table = world.table.successor()
        table.dead_ranks = tuple(gone[0].ranks)
        table.adopt(table.rules)
        world = world._replace(table=table)
    worlds = supposing([each for each in query.told if each not in gone], world, calls)
    demand = worlds[0].table.demand
    if rank is None or (demand.kind, demand.ranks) == ("after", (rank,)):
        return worlds
    seat = query.subject
    before = None if seat is None else worlds[0].table.others(seat)[-1]
    return worlds[0].with_claim(before, rank)[:1]


def why_these_ranks(table: Table) -> tuple[str, str]:
    """The reason in words, and the rules behind it."""
    demand, options = table.demand, table.options
    rules = ["sequence" if demand.rule in ("round_ends", "believe_bet") else demand.rule]
    rules += ["sequence"]
    ends = {table.ladder.live[0], table.ladder.live[-1]} if table.ladder.live else set()
    bearing = {
        "unclaimable": options.unclaimable,
        "dead_ranks": table.dead_ranks,
        "joker_role": "JOKER" in table.allowed,
        "wrap": ends & {*demand.ranks} and options.sequence not in ("same", "any"),
    }
    rules += [rule for rule, bears in bearing.items() if bears]
    ranks = allowed_words(view(table))
    if demand.kind == "after":
        last = joined(map(plural, demand.ranks), "or")
        return f"After {last} come{'s' * ranks.startswith('any')} {ranks}.", " ".join(rules)
    return f"This lead may be {ranks}.", " ".join(rules)


def _allowed(query: Query, world: World) -> Judgment:
    table = world.table
    if table.over or table.challenge:
        raise Unsettled
    is_theirs = table.turn is None or query.subject in (None, table.turn)
    if not (is_theirs or table.options.sequence == "same" or rank_before(query.asks)):
        raise Unsettled
    is_sure = len(table.demand.ranks) <= 1 and not (table.round_unknown and not table.demand.ranks)
    return world.judgment(list(view(table).allowed) if is_sure else None, *why_these_ranks(table))
