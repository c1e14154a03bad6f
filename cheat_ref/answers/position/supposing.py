"""Playing out what a question tells or supposes. What has happened already is not played twice."""

from collections.abc import Iterator, Sequence
from itertools import product

from msgspec.structs import replace

from cheat_ref.answers.plain.clauses import PlainClause
from cheat_ref.answers.position.clause_statements import statement
from cheat_ref.answers.position.worlds import Unsettled, World, possible
from cheat_ref.game import outcomes as did
from cheat_ref.game import statements as said
from cheat_ref.game.statements import Finding, Play
from cheat_ref.game.stored import Seat
from cheat_ref.support.errors import Refusal

_MOST_WORLDS = 100
_Challenge = said.Call | said.Believe
# A supposition with none of these in it, like "if I want to", changes nothing on the table.
_OF_THE_GAME = (
    "play|say|call|catch|pass|take_N|take_extra|discard|leave|lead|win|lose|out|beyond|deck|joker"
)
_HARMLESS = "not|nobody|not_have|think|keep|go|will_$|may"


def supposing(told: Sequence[PlainClause], world: World, calls: bool = True) -> list[World]:
    """Each way that it could go. Without `calls`, a call is played only if its outcome is told."""
    worlds, subject = [world], None
    call: _Challenge | None = None
    finding: Finding | None = None
    played: list[Play] = []
    for clause in told:
        if clause.seats or clause.says("i|you|anyone|everyone"):
            subject = next(iter(clause.seats), None)
        play = statement(clause, subject, worlds[0])
        if isinstance(play, said.Call | said.Believe):
            call, finding = _merged(call, play), finding or play.finding
        elif isinstance(play, Finding):
            claim = worlds[0].table.claim
            of_another = claim and clause.says("^_NAME lie|honest") and subject != claim.seat
            if not (of_another and (finding or clause.says("earlier|before|last|ago"))):
                finding = play if isinstance(play, said.Shows) else finding or play
        elif play is not None and (play not in played or not isinstance(play, said.Leave)):
            played.append(play)
            if call:
                worlds = [each for old in worlds for each in _called(old, call, finding)]
                call = finding = None
            worlds = [each for old in worlds for each in _played(old, play, clause)]
        elif (
            not play
            and clause.is_supposed
            and clause.says(_OF_THE_GAME)
            and not clause.says(_HARMLESS)
        ):
            raise Unsettled
        if len(worlds) > _MOST_WORLDS:
            raise Unsettled
    if (call and finding) or (calls and (call or finding)):
        return [each for old in worlds for each in _called(old, call or said.Call(), finding)]
    return worlds


def _merged(before: _Challenge | None, call: _Challenge) -> _Challenge:
    """As in "Cy calls and Bo gets caught"."""
    if isinstance(before, said.Call) and isinstance(call, said.Call):
        claimant = before.claimant if call.claimant is None else call.claimant
        return said.Call(before.seats or call.seats, claimant=claimant)
    return call


def _played(world: World, play: Play, clause: PlainClause) -> list[World]:
    is_new = clause.is_supposed or clause.says("will")
    match play:
        case said.Claim():
            return _claimed(world, play, is_new)
        case said.Pass():
            return [_passed(world, clause, play.seat, is_new)]
        case said.Discard() if any(rank == play.rank for _, rank in world.table.discards):
            return [world]
        case said.Discard():
            play = replace(play, allow=is_new and world.table.options.discards != "no")
    try:
        after = world.after(play)
    except Refusal:
        if is_new:
            raise Unsettled from None
        return [world]
    return [after._replace(supposed=(*world.supposed, *after.table.outcomes[:1]))]


def _claimed(world: World, claim: said.Claim, is_new: bool) -> list[World]:
    table = world.table
    recent = world.claims[-len(table.names) :]
    is_on_turn = claim.seat is not None and claim.seat == table.turn
    for each in reversed(recent[-1:] if is_new else recent):
        fields = ((claim.seat, each.seat), (claim.count, each.count), (claim.rank, each.rank))
        if all(told in (None, real) for told, real in fields) and not (is_new and is_on_turn):
            return [world]
    if not is_new and (claim.rank is None or (recent and claim.seat not in (None, table.turn))):
        return [world]
    seat = next((each for each in (claim.seat, table.turn) if each is not None), None)
    if seat is None:
        return world.with_claim(None, claim.rank)
    least = table.options.min_cards
    counts = (claim.count,) if claim.count else (least, least + 1)
    ranks = (claim.rank,) if claim.rank else table.allowed[:3]
    told = did.Claimed(seat, claim.count, claim.rank)
    ways = (said.Claim(seat, *each, allow=True) for each in product(counts, ranks))
    return possible(lambda way: world.after(way, told), ways)


def _passed(world: World, clause: PlainClause, seat: Seat | None, is_new: bool) -> World:
    everyone = clause.says("everyone|all")
    is_new = is_new and (seat is None or seat not in world.table.passed)
    is_passed_out = world.latest(did.PassedOut) is not None
    if not is_new and (is_passed_out or not everyone):
        passes = [each for each in world.past if isinstance(each, did.Passed)]
        if everyone or any(seat in (None, each.seat) for each in passes) or seat is None:
            return world
    turns = len(world.table.names) if everyone else 1
    seats: Sequence[Seat | None] = clause.seats or [seat for _ in range(turns)]
    for each in seats:
        if (
            everyone
            and clause.says("else|others")
            and world.table.turn == world.table.last_claimant
        ):
            break
        try:
            after = world.after(said.Pass(each))
        except Refusal:
            if is_new:
                raise Unsettled from None
            return world
        world = after._replace(supposed=(*world.supposed, after.table.outcomes[0]))
        if any(isinstance(outcome, did.PassedOut) for outcome in after.table.outcomes):
            break
    return world


def _called(world: World, call: _Challenge, finding: Finding | None) -> list[World]:
    claim, accused = world.table.claim, getattr(call, "claimant", None)
    callers = call.seats if isinstance(call, said.Call) else (call.seat,)
    judged = [each for each in world.past if isinstance(each, did.Judged)]
    if claim and callers == (claim.seat,) and accused is None:  # "Bo was caught"
        call, callers = said.Call(), ()
    if claim is None or accused not in (None, claim.seat):
        if judged and {*callers, accused} <= {None, judged[-1].claimant, judged[-1].caller}:
            return [world]
        if world.claims and accused is None:
            raise Unsettled
        staged = world.with_claim(accused)
        return [each for one in staged for each in _called(one, call, finding)]
    if isinstance(finding, said.Says) and finding.about == claim.seat:  # "Bo was right"
        finding = said.Says("honest" if finding.word == "right" else "lie")
    findings = [finding] if finding else [said.Says("lie"), said.Says("honest")]
    named = callers[0] if len(callers) == 1 else None
    return possible(
        lambda way: _judged(world, way, named, is_told=finding is not None),
        (way for each in findings for way in _ways(world, call, each)),
    )


def _ways(world: World, call: _Challenge, finding: Finding) -> Iterator[Play]:
    table = world.table
    if table.challenge:
        yield finding
    elif isinstance(call, said.Believe):
        seat = table.next_player if call.seat is None else call.seat
        yield said.Believe(seat, finding if table.options.believe_bet else None)
    elif call.seats:
        yield said.Call(call.seats, finding)
    else:
        yield from (said.Call((seat,), finding) for seat in table.callers)


def _judged(world: World, play: Play, named: Seat | None, is_told: bool) -> World:
    after = world.after(play)
    told = [
        replace(each, seat=named, beaten=()) if isinstance(each, did.Called) else each
        for each in after.table.outcomes
        if isinstance(each, did.Called | did.Believed) or (is_told and isinstance(each, did.Judged))
    ]
    return after._replace(supposed=(*world.supposed, *told))
