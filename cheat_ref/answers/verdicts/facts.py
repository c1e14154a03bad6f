"""Whether something is so, at the table or in the rules."""

from collections.abc import Mapping

from msgspec.structs import replace

from cheat_ref.answers.case import either
from cheat_ref.answers.verdicts import amounts, claims
from cheat_ref.answers.verdicts.worlds import Judgment, Unsettled, World, yes_or_no
from cheat_ref.game import outcomes as did
from cheat_ref.game.cards import JOKER, SUITS, Rank
from cheat_ref.game.declaration import Value
from cheat_ref.game.options import Options
from cheat_ref.game.statements import Call, Finding, Says, Shows
from cheat_ref.game.stored import Seat
from cheat_ref.language.questions.values import Saying, seats_in
from cheat_ref.support.text import counted, ordinal
from cheat_ref.wording.rule_words import applies, rule_words

# A deed's outcome, its words and its rule.
RECORDED = {
    "pass": (did.Passed, "passed", "passing"),
    "peek": (did.Peeked, "peeked", "peeking"),
    "believe": (did.Believed, "believed it", "believe_bet"),
    "discard": (did.Discarded, "discarded a set", "discards"),
    "leave": (did.Left, "left", "players"),
}
_OF_ANY_GAME = ("rule", "touch", "joker", "by_suit", "in_deck")
_EXCLUSIVE = ("reveal", "joker_role", "last_claim", "lead_after_lie", "lead_after_honest")


def whether(saying: Saying, world: World) -> Judgment:
    """The verdict leaves the clause's negation aside."""
    if saying.count is not None and saying.verb in amounts.FINDERS:
        found = amounts.how_many(saying, world)
        if not isinstance(found.verdict, int | float):
            return found
        return found._replace(verdict=claims.is_within(found.verdict, saying))
    if world.is_made_up and saying.verb not in _OF_ANY_GAME:
        raise Unsettled
    if saying.verb in _OF_A_PLAYER:
        return _OF_A_PLAYER[saying.verb](saying, world.one_seat(saying), world)
    return _of_the_table(saying, world)


def _of_the_table(saying: Saying, world: World) -> Judgment:
    table = world.table
    match saying.verb:
        case "claim":
            claim, words = world.last_claim(saying)
            is_so = saying.count in (None, claim.count) and {*saying.ranks} <= {claim.rank}
            return Judgment(is_so, words, "lying")
        case "call" | "is_called" if saying.past:
            return _called(saying, world)
        case "finding":
            return _finding(saying, world)
        case "touch":
            return _touch(saying, world)
        case "burned" if world.supposed or saying.past:
            is_so = world.just_now(did.Burned) is not None
            return yes_or_no(is_so, "The pile is", "burned", "believe_bet passed_pile")
        case "turned_up" if world.supposed:
            is_so = any(isinstance(each, did.Called) for each in world.supposed)
            return yes_or_no(is_so, "The cards are", "turned up", "believe_bet reveal")
        case "over":
            return yes_or_no(table.over, "The game is", "over", _end_rules(world))
        case "gone":
            is_so, ranks = {*saying.ranks} <= {*table.dead_ranks}, either(saying.ranks)
            return yes_or_no(is_so, f"The {ranks} are", "all discarded", "dead_ranks")
        case "new_round":
            return yes_or_no(table.opens_round, "A new round is", "about to start", "pickup")
        case "waiting":
            is_so = table.challenge is not None
            return yes_or_no(is_so, "A call is", "waiting for its outcome", "verdict")
        case "in_deck" if world.knows_its_ranks:
            copies = table.pack.copies(saying.ranks[0])
            words = f"The deck has {copies or 'no'} {either(saying.ranks)}."
            return Judgment(copies > 0, words, "ranks jokers")
        case "joker":
            return _in_force({"joker_role": "wild"}, table.options)
        case "by_suit":
            return _in_force({"claim_by": "suit"}, table.options)
        case "rule":
            return _in_force(saying.rules, table.options)
    raise Unsettled


def _in_force(values: Mapping[str, Value], options: Options) -> Judgment:
    verdicts = set()
    for key, value in values.items():
        now = options[key]
        is_so = value == now or (key, value, now) == ("opening", "game", "round")
        # Two unusual values of one option may both fit the same words.
        is_unsure = not is_so and key not in _EXCLUSIVE and Options()[key] not in (value, now)
        if is_unsure or not applies(key, options) or key.endswith(("forfeit", "word")):
            raise Unsettled
        verdicts.add(is_so)
    if len(verdicts) != 1:
        raise Unsettled
    words = " ".join(rule_words(key, options) for key in values)
    return Judgment(verdicts.pop(), words, " ".join(values))


# Turns


def _turn(saying: Saying, seat: Seat, world: World) -> Judgment:
    table = world.table
    if saying.past or saying.when == "starting":
        return _had_a_turn(saying, seat, world)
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


def _had_a_turn(saying: Saying, seat: Seat, world: World) -> Judgment:
    made = world.outcomes(did.Claimed)
    if saying.when == "starting" and not made:
        return _turn(replace(saying, when="", past=False), seat, world)
    if saying.when == "starting" or (saying.when == "leading" and not world.last(did.Leads)):
        return _order(replace(saying, by=1), seat, world)
    has_played = any(claim.seat == seat for claim in made)
    is_on_turn_again = has_played and seat == world.table.turn != made[0].seat
    if saying.when or is_on_turn_again or (saying.negated and world.outcomes(did.Passed)):
        raise Unsettled  # this time round the table, or at all
    return yes_or_no(has_played, f"{world.name(seat)} has", "played", "turn")


def _order(saying: Saying, seat: Seat, world: World) -> Judgment:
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
    return Judgment(seats[place - 1] == seat, words, "turn first_player")


def _follows(saying: Saying, seat: Seat, world: World) -> Judgment:
    other, side = saying.whom, saying.when or "after"
    if not isinstance(other, int) or other not in world.table.playing:
        raise Unsettled
    beside, verb = (_played_beside, "played") if saying.past else (_sits_beside, "plays")
    found = beside(other, side, saying.by or 1, world)
    how = f"{counted(saying.by, 'turn')} {side}" if saying.by else side
    return Judgment(found == seat, f"{world.name(found)} {verb} {how} {world.name(other)}.", "turn")


def _played_beside(other: Seat, side: str, by: int, world: World) -> Seat:
    seats = [claim.seat for claim in world.outcomes(did.Claimed)]
    if other not in seats or world.outcomes(did.Passed):
        raise Unsettled
    at = seats.index(other) + (by if side == "before" else -by)
    if not 0 <= at < len(seats):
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


def _claimed_last(_: Saying, seat: Seat, world: World) -> Judgment:
    claim, words = world.last_claim(Saying("claim", past=True))
    if world.just_now(did.Passed):
        raise Unsettled
    return Judgment(claim.seat == seat, words, "turn")


def _has_done(saying: Saying, seat: Seat, world: World) -> Judgment:
    """A pass counts only in the round that is on, or that has just ended."""
    kind, words, rule = RECORDED[saying.verb]
    if not saying.past or world.table.has_gaps:
        raise Unsettled
    leads = world.outcomes(did.Leads)[1 if world.table.opens_round else 0 :]
    since = len(world.before(leads[0]).history) if leads and kind is did.Passed else 0
    deeds = (each for table in world.history[since:] for each in table.outcomes)
    theirs = (each for each in deeds if type(each) is kind and getattr(each, "seat", None) == seat)
    is_so = any({*saying.ranks} <= {getattr(each, "rank", None)} for each in theirs)
    return yes_or_no(is_so, f"{world.name(seat)} has", words, rule)


# Calls


def sides_of_a_call(saying: Saying) -> tuple[list[Seat], list[Seat]]:
    """The callers and the accused that a clause names, whether it is active or passive."""
    subjects, objects = saying.seats, seats_in(saying.whom)
    return (objects, subjects) if saying.verb == "is_called" else (subjects, objects)


def _called(saying: Saying, world: World) -> Judgment:
    call, (callers, accused) = world.last(did.Called), sides_of_a_call(saying)
    if call is None or call.seat is None:
        raise Unsettled
    is_so = callers in ([], [call.seat]) and accused in ([], [call.claimant])
    if saying.sense:
        judged = None if world.table.challenge else world.last(did.Judged)
        is_so &= judged is not None and judged.honest == (saying.sense in ("honest", "wrong"))
    if not is_so and len(world.outcomes(did.Called)) > 1 and not world.just_now(did.Called):
        raise Unsettled  # it may be of an earlier call
    words = f"The call on {world.name(call.claimant)} is {world.name(call.seat)}'s."
    return Judgment(is_so, words, "call_tie callers" if call.beaten else "callers")


def finding_in(saying: Saying, size: int | None, rank: Rank | None) -> Finding:
    """What a call would show, by this clause, of a claim of this size and rank."""
    if saying.sense in ("lie", "honest"):
        return Says("lie" if saying.sense == "lie" else "honest")
    named = {rank, *saying.ranks, *(each for _, each in saying.cards)}
    if size is None or rank is None or saying.sense or saying.negated or named & {*SUITS}:
        raise Unsettled
    if saying.cards:
        return Shows(tuple(each for count, each in saying.cards for _ in range(count or 1)))
    if saying.what == "one":
        return Shows((*saying.ranks, *[rank] * (size - 1)))
    return Shows((saying.rank or rank,) * (size if saying.number is None else saying.number))


def found_of(saying: Saying, judged: did.Judged) -> Seat | None:
    """Whom "was wrong" or "was lying" can be said of."""
    return judged.caller if saying.is_of_a_call else judged.claimant


def _finding(saying: Saying, world: World) -> Judgment:
    """Only of a claim that has been turned up: the referee never guesses at a bluff."""
    judged = world.just_now(did.Judged)
    if judged is None or saying.seats not in ([], [found_of(saying, judged)]):
        raise Unsettled
    if saying.is_of_a_call:
        means_honest = (saying.sense == "right") == judged.bet
    elif saying.sense:
        means_honest = saying.sense == "honest"
    elif called := world.last(did.Called):
        earlier = world.before(called)
        call = Call(tuple(earlier.table.callers[:1]), finding_in(saying, judged.count, judged.rank))
        means_honest = earlier.after(call).outcomes(did.Judged)[0].honest
    else:
        raise Unsettled
    return Judgment(judged.honest == means_honest, f"{_in_words(judged, world)}.", _rules(judged))


def _in_words(judged: did.Judged, world: World) -> str:
    return f"{world.name(judged.claimant)}'s claim is {'honest' if judged.honest else 'a lie'}"


def _rules(judged: did.Judged) -> str:
    if JOKER in judged.shown:
        return "joker_role lying"
    is_miscount = judged.shown and len(judged.shown) != judged.count
    return "count_lies lying" if is_miscount else "lying claim_by"


def _takes(saying: Saying, seat: Seat, world: World) -> Judgment:
    taken, judged = world.pickup(saying), world.just_now(did.Judged)
    if judged and judged.bet and judged.honest:
        return Judgment(False, "Nobody takes the pile: it is burned.", "believe_bet")
    if taken is None or taken.seat is None:
        return _is_safe(saying, seat, world)
    cards = "part of the pile" if taken.part else "the pile"
    words = f"{world.name(taken.seat)} {'took' if saying.past else 'takes'} {cards}."
    is_so = None if taken.part and saying.what == "pile" else seat == taken.seat
    if judged is None or judged.bet:
        return Judgment(is_so, words, "believe_bet pickup" if judged else "pickup")
    loser = "caller" if judged.honest else "claimant"
    reason = f"{_in_words(judged, world)}, so the {loser} loses."
    return Judgment(is_so, words, f"pickup {_rules(judged)}", reason)


def _is_safe(saying: Saying, seat: Seat, world: World) -> Judgment:
    """Whether someone has to pick up, in a game that has had no call."""
    has_played = any(each.seat == seat for each in world.outcomes(did.Claimed))
    is_open = world.table.claim and world.table.claim.seat == seat
    if saying.mood != "must" or world.outcomes(did.Called) or not has_played or is_open:
        raise Unsettled
    words = f"{world.name(seat)}'s claim closed with no call, so it is safe."
    return Judgment(False, words, "no_claim call_window")


def _wins_call(_: Saying, seat: Seat, world: World) -> Judgment:
    judged = world.just_now(did.Judged)
    if judged is None or judged.bet or judged.caller is None:
        raise Unsettled
    winner = judged.claimant if judged.honest else judged.caller
    return Judgment(winner == seat, f"{world.name(winner)} wins the call.", "pickup")


def _touch(saying: Saying, world: World) -> Judgment:
    """Whether it is a call or a foul, or else whether this player has just done it."""
    touching = world.table.options.touching
    latest = [each.seat for each in (world.last(did.Called), world.last(did.Fouled)) if each]
    if not saying.what and world.one_seat(saying) not in latest:
        raise Unsettled
    words = f"Touching the pile is a {touching}."
    return Judgment(saying.what in ("", touching), words, "touching")


# How a player stands


def _end_rules(world: World) -> str:
    return "last_call play_until" if world.table.in_last_call else "play_until last_call"


def _placed(saying: Saying, seat: Seat, world: World) -> Judgment:
    table = world.table
    if saying.verb == "out":
        is_so, deed = seat in table.out, "gone out"
    else:
        is_so = table.places.get(seat) == (saying.by or 1)
        deed = f"come {ordinal(saying.by)}" if saying.by else "won"
    is_out_otherwise = saying.verb == "out" and seat in (*table.left, *table.passed)
    if not is_so and (not table.is_opened or seat in table.doubt or is_out_otherwise):
        raise Unsettled
    return yes_or_no(is_so, f"{world.name(seat)} has", deed, _end_rules(world))


def _extreme(saying: Saying, seat: Seat, world: World) -> Judgment:
    table = world.table
    if table.doubt or saying.past:
        raise Unsettled
    held = {each: cards for each, cards in enumerate(table.hands) if each not in table.left}
    best = max(held.values()) if saying.bound == "most" else min(held.values())
    is_so = held.get(seat) == best
    words = f"{world.name(seat)} {'has' if is_so else 'does not have'} the {saying.bound} cards."
    return Judgment(is_so, words, "hand_size", f"The {saying.bound} that anyone has is {best}.")


def _standing(saying: Saying, seat: Seat, world: World) -> Judgment:
    counts, dealer = world.setup.counts, world.setup.dealer
    if saying.verb == "compares":
        margin = amounts.difference(saying, world)
        return margin._replace(verdict=bool(margin.verdict))
    if saying.verb == "dealer":
        return Judgment(dealer == seat, f"{world.name(dealer)} dealt.", "deal")
    if saying.verb == "extra_card":
        words = f"{world.name(seat)} is dealt {counts[seat]}, and the fewest is {min(counts)}."
        return Judgment(counts[seat] > min(counts), words, "deal leftovers")
    is_so = world.table.options.passing == "lockout" and seat in world.table.passed
    return yes_or_no(is_so, f"{world.name(seat)} is", "out of this round", "passing")


_OF_A_PLAYER = {
    "turn": _turn,
    "order": _order,
    "follows": _follows,
    "last_claimant": _claimed_last,
    "takes": _takes,
    "wins_call": _wins_call,
    "extreme": _extreme,
    **dict.fromkeys(RECORDED, _has_done),
    **dict.fromkeys(("won", "out"), _placed),
    **dict.fromkeys(("compares", "dealer", "extra_card", "locked_out"), _standing),
}
