"""Which table a question of leave is about: this one, the start of the game, or any game at all."""

from cheat_ref.answers.verdicts.people import seats_in
from cheat_ref.answers.verdicts.worlds import Unsettled, World
from cheat_ref.game.sequence import ANY
from cheat_ref.game.statements import Call, Says
from cheat_ref.game.stored import Seat
from cheat_ref.language.questions.values import ASKED, Saying

ANSWERS_TO_A_CLAIM = ("call", "peek", "believe", "force")


def staged(saying: Saying, world: World, is_about_now: bool) -> World:
    table = world.table
    is_general = not seats_in((*saying.who, saying.whom)) and saying.who != (ASKED,)
    if world.is_made_up and not is_general and not saying.on:
        raise Unsettled
    if saying.on and (table.demand.kind, table.demand.ranks) != ("after", (saying.on,)):
        if table.demand.ranks and not is_general and saying.who[0] != table.turn:
            raise Unsettled
        return world.after_a_claim(saying.on)
    is_first_lead = saying.when == "leading" and is_general and not table.opens_round
    if saying.when == "starting" or is_first_lead:
        return world.at_the_start()
    if not is_general or saying.when == "leading":
        return world
    is_of_the_rules = saying.who != ("i",) and not (is_about_now or world.supposed or world.named)
    if saying.verb in ("claim", "turn"):
        return _for_a_claim(saying, world, is_of_the_rules)
    is_too_soon = world.is_made_up or (saying.verb in ANSWERS_TO_A_CLAIM and not is_about_now)
    if not is_of_the_rules and (table.is_opened or not is_too_soon):
        return world
    return _after_a_call(world) if saying.verb == "discard" else world.after_a_claim()


def _after_a_call(world: World) -> World:
    claimed = world.after_a_claim()
    called = claimed.after(Call((claimed.table.callers[0],), Says("lie")))
    return called._replace(supposed=world.supposed)


def _for_a_claim(saying: Saying, world: World, is_of_the_rules: bool) -> World:
    table = world.table
    if saying.what == "lead" and (table.turn is None or not table.opens_round):
        return _after_a_call(world)
    is_out_of_turn = saying.when == "out of turn" and saying.what != "lead"
    follows_another = (
        saying.step not in ("", "any", "some") or saying.what == "as_many" or is_out_of_turn
    )
    asks_the_limit = saying.count == ASKED and is_of_the_rules and not table.last_count
    if table.over or asks_the_limit or (follows_another and not table.is_opened):
        return world.after_a_claim()
    if not (world.is_made_up and (saying.ranks or saying.step)):
        return world
    if saying.ranks == (ASKED,) or saying.who == ("i",):
        raise Unsettled  # it depends on the last claim, and there is none
    if saying.step == "any" or saying.mood == "must":
        return world.after_a_claim()
    world = world.at_the_start()
    world.table.demand = ANY
    return world


def actors(saying: Saying, world: World) -> list[Seat]:
    """Who might do it. "I" is whoever is on turn, unless the clause says otherwise."""
    table = world.table
    if seats_in(saying.who) and not world.is_made_up:
        return seats_in(saying.who)
    claimant = table.claim.seat if table.claim else None
    if saying.what == "own":
        return [world.mover if claimant is None else claimant]
    others = [seat for seat in table.present if seat not in (claimant, *saying.apart_from)]
    if saying.when == "out of turn" or saying.verb == "wait":
        return [seat for seat in others if seat != world.mover] or table.others(world.mover)
    if saying.verb == "discard":
        return [seat for seat in (*table.takers, *table.present) if seat not in saying.apart_from]
    if saying.verb in ANSWERS_TO_A_CLAIM and (saying.who != ("i",) or world.mover == claimant):
        return others
    return [world.mover]
