"""Whose turn it is, and who played when."""

from msgspec.structs import replace

from cheat_ref.answers.verdicts.people import one_seat, seats_in
from cheat_ref.answers.verdicts.worlds import Judgment, Unsettled, World, or_not
from cheat_ref.game import outcomes as did
from cheat_ref.game.cards import claim_words
from cheat_ref.game.stored import Seat
from cheat_ref.language.questions.values import Saying
from cheat_ref.support.text import counted, ordinal

# A deed's outcome, its words and its rule.
RECORDED = {
    "pass": (did.Passed, "passed", "passing"),
    "peek": (did.Peeked, "peeked", "peeking"),
    "believe": (did.Believed, "believed it", "believe_bet"),
    "discard": (did.Discarded, "discarded a set", "discards"),
    "leave": (did.Left, "left", "players"),
}


def turn(saying: Saying, world: World) -> Judgment:
    table, seat = world.table, one_seat(saying, world)
    if saying.past or saying.when == "starting":
        return _had_a_turn(saying, world)
    if saying.when not in ("", "leading") or (saying.when and not table.opens_round):
        raise Unsettled
    if table.over:
        return Judgment(None, "The game is over.", "game_over")
    if table.challenge:
        return Judgment(None, "Play has stopped until the call is settled.", "verdict")
    words, rules = "It is {}'s turn.", "turn"
    if table.opens_round and (lead := world.just_now(did.Leads)):
        words, rules = "{} leads.", lead.rule.replace("round_ends", "passed_pile round_ends")
    elif not table.is_opened:
        words, rules = "{} goes first.", "first_player"
    if table.turn is None:
        return Judgment(None, "The referee can't tell who is on turn.", rules)
    return Judgment(seat == table.turn, words.format(world.name(table.turn)), f"{rules} turn")


def _had_a_turn(saying: Saying, world: World) -> Judgment:
    made, seat = world.outcomes(did.Claimed), one_seat(saying, world)
    if saying.when == "starting" and not made:
        return turn(replace(saying, when="", past=False), world)
    if saying.when == "starting" or (saying.when == "leading" and not world.outcomes(did.Leads)):
        return order(replace(saying, by=1), world)
    has_played = any(claim.seat == seat for claim in made)
    is_on_turn_again = has_played and seat == world.table.turn != made[0].seat
    if saying.when or is_on_turn_again or (saying.negated and world.outcomes(did.Passed)):
        raise Unsettled  # this time round the table, or at all
    return Judgment(has_played, f"{world.name(seat)} {or_not('has', has_played)} played.", "turn")


def order(saying: Saying, world: World) -> Judgment:
    """Who made the second claim, say, or will."""
    table, place = world.table, saying.by or 1
    seats = [claim.seat for claim in reversed(world.outcomes(did.Claimed))]
    if table.has_gaps or (seats and not saying.past):
        raise Unsettled
    if not seats and table.turn is not None:
        seats = [table.turn, *table.others(table.turn)]
    if len(seats) < place:
        raise Unsettled
    words = f"The {ordinal(place)} claim is {world.name(seats[place - 1])}'s."
    return Judgment(seats[place - 1] == one_seat(saying, world), words, "turn first_player")


def follows(saying: Saying, world: World) -> Judgment:
    other, side = saying.whom, saying.when or "after"
    if not isinstance(other, int) or other not in world.table.playing:
        raise Unsettled
    seat = (_played_beside if saying.past else _sits_beside)(other, side, saying.by or 1, world)
    how = f"{counted(saying.by, 'turn')} {side}" if saying.by else side
    words = f"{world.name(seat)} {'played' if saying.past else 'plays'} {how} {world.name(other)}."
    return Judgment(seat == one_seat(saying, world), words, "turn")


def _played_beside(other: Seat, side: str, by: int, world: World) -> Seat:
    seats = [claim.seat for claim in world.outcomes(did.Claimed)]
    at = seats.index(other) + (by if side == "before" else -by) if other in seats else -1
    if not 0 <= at < len(seats) or world.outcomes(did.Passed):
        raise Unsettled
    return seats[at]


def _sits_beside(other: Seat, side: str, by: int, world: World) -> Seat:
    table, judged = world.table, world.just_now(did.Judged)
    is_lockout = table.options.passing == "lockout"
    able = [seat for seat in table.others(other) if not is_lockout or table.is_able(seat)]
    was_in_a_call = judged and other in (judged.claimant, judged.caller)
    if len(able) < by or (was_in_a_call and table.turn not in (other, able[0])):
        raise Unsettled  # the call has moved the lead
    return able[-by if side == "before" else by - 1]


def last_claim(saying: Saying, world: World) -> tuple[did.Claimed, str]:
    """Of the player that the clause names, or of anyone, with a sentence that tells of it."""
    seats = seats_in(saying.who)
    made = (each for each in world.outcomes(did.Claimed) if seats in ([], [each.seat]))
    if not saying.past or saying.step or saying.bound or (claim := next(made, None)) is None:
        raise Unsettled
    return claim, f"{world.name(claim.seat)} last claimed {claim_words(claim.count, claim.rank)}."


def claimed(saying: Saying, world: World) -> Judgment:
    claim, words = last_claim(saying, world)
    is_so = saying.count in (None, claim.count) and {*saying.ranks} <= {claim.rank}
    return Judgment(is_so, words, "lying")


def claimed_last(saying: Saying, world: World) -> Judgment:
    claim, words = last_claim(Saying("claim", past=True), world)
    if world.just_now(did.Passed):
        raise Unsettled
    return Judgment(claim.seat == one_seat(saying, world), words, "turn")


def has_done(saying: Saying, world: World) -> Judgment:
    """A pass counts only in the round that is on, or that has just ended."""
    seat, (kind, words, rule) = one_seat(saying, world), RECORDED[saying.verb]
    if not saying.past or world.table.has_gaps:
        raise Unsettled
    leads = world.outcomes(did.Leads)
    earlier_leads = leads[1:] if world.table.opens_round else leads
    since = (
        len(world.before(earlier_leads[0]).history) if earlier_leads and kind is did.Passed else 0
    )
    deeds = (
        each for table in world.history[since:] for each in table.outcomes if type(each) is kind
    )
    is_so = any(
        getattr(each, "seat", None) == seat and {*saying.ranks} <= {getattr(each, "rank", None)}
        for each in deeds
    )
    return Judgment(is_so, f"{world.name(seat)} {or_not('has', is_so)} {words}.", rule)
