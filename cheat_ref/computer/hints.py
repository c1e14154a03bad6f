"""A suggested move and its reason, from what one seat can know."""

import random

from cheat_ref.computer.bots import WILD, Bot
from cheat_ref.computer.opponents import seated_bot
from cheat_ref.game import statements as said
from cheat_ref.game.cards import claim_words, plural
from cheat_ref.game.stored import Seat
from cheat_ref.game.view import View
from cheat_ref.language.writer import write
from cheat_ref.referee.offers import Offer
from cheat_ref.referee.referee import Referee
from cheat_ref.support.text import counted, joined, truthy
from cheat_ref.wording.narration import allowed_words, faces


def hint(referee: Referee, seat: Seat) -> str:
    seen, offer = referee.view(seat), referee.offer(seat)
    bot = seated_bot(referee.game, seat, "normal", random.Random(len(referee.game.steps)))
    if seen.phase == "over":
        return "The game is over."
    if offer.discards:
        rank = offer.discards[0]
        return f"Discard your {plural(rank)}: a set goes for nothing. Type: discards {rank}s"
    if offer.call and (reason := _why_call(bot, seen)):
        return f"Call it. {reason}"
    if offer.ranks and seen.turn in (seat, None):
        return _turn(bot, seen, offer)
    if offer.call:
        cost = counted(seen.pile.most, "card")
        return f"Let it go. It could be true, and the pile is {cost}."
    return "Nothing to do just now: wait for your turn."


def _why_call(bot: Bot, seen: View) -> str:
    assert seen.claim is not None and seen.claim.rank is not None
    seat, size, rank = seen.claim.seat, seen.claim.size, seen.claim.rank
    if bot.doubt(seen) == 1:
        held, wild = bot.held.count(rank), bot.held.count(WILD)
        known = bot.memory.beyond_reach(seat)
        elsewhere = known[rank] + known[WILD]
        facts = (
            held and f"you hold {claim_words(held, rank)}",
            wild and f"you hold {counted(wild, 'wild card')}",
            elsewhere and f"you saw {elsewhere} that would fit go elsewhere",
        )
        why = joined(truthy(facts)) or "too few are left in the game"
        return f"{why[0].upper()}{why[1:]}, so {claim_words(size, rank)} can't be true."
    if not seen.hands[seat].most:
        return f"If it stands, {seen.names[seat]} is out."
    if bot.doubt(seen) > 0.75 and seen.pile.most < 10:
        return f"{seen.names[seat]} is unlikely to hold that many, and the pile is small."
    return ""


def _turn(bot: Bot, seen: View, offer: Offer) -> str:
    rank = max(offer.ranks, key=bot.held.count)
    true = tuple(card for card in bot.hand if bot.counts_as[card] == rank)
    honest = (said.Claim(bot.seat, n, rank, true[:n]) for n in range(len(true), 0, -1))
    play = next(filter(offer.allows, honest), None) or bot.take_turn(seen, offer)
    if not isinstance(play, said.Claim):
        verb = "Draw" if isinstance(play, said.Draw) else "Pass"
        return f"{verb}: you have no true claim in {allowed_words(seen)}."
    cards, claim = play.cards or (), claim_words(play.count, play.rank)
    line = write(said.Claim(None, play.count, play.rank, cards), seen.names)
    is_true = len(cards) == play.count and all(bot.pack.matches(c, play.rank or "") for c in cards)
    if is_true:
        return f"Claim {claim}: it is true, so a call can't hurt you. Type: {line}"
    return f"Bluff {claim} with {faces(cards)}, which you can best spare. Type: {line}"
