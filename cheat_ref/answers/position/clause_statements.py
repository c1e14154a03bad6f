"""The statement that one clause of a question makes, if it makes one."""

from cheat_ref.answers.plain.clauses import CardsSaid, PlainClause
from cheat_ref.answers.position.worlds import Unsettled, World
from cheat_ref.game import statements as said
from cheat_ref.game.cards import RANK_OF, SUITS
from cheat_ref.game.live_game import LiveGame
from cheat_ref.game.statements import Play
from cheat_ref.game.stored import Seat
from cheat_ref.support.errors import Refusal

CLAIMING = "play|say|lead|go|do|higher|lower|follow"
_SHOWING = (
    "really|show RANK|joker|SUIT|N; it_be|he_be|N_be|card_be|not_be|RANK_be|^_be>RANK|joker|SUIT "
    "-^_it_be_NAME; ^_have|^_only_have|he_have RANK|joker; only_N>of|be; N_of>be>RANK|joker|honest"
)
# Said of the table as it is, in words that could be taken for a move.
_IDLE = (
    "think|dealer|deal; not|nobody>play|say|call|take|pass|discard|touch; not_may; "
    "not_have -lie|honest"
)


def statement(clause: PlainClause, subject: Seat | None, world: World) -> Play | None:
    """By the notation's reader if it can, and else by the gist, since questions are wordy."""
    if clause.says("nobody>call; everyone_believe"):
        return None if clause.is_supposed and not world.table.in_last_call else said.Stands()
    if clause.says(_IDLE) or clause.link == "before":
        return None
    return _gist(clause, subject, world) or (
        _written(clause, world) if clause.is_supposed else None
    )


def _written(clause: PlainClause, world: World) -> Play | None:
    from cheat_ref.language.reader import Reader

    try:
        read = Reader(LiveGame(world.setup, world.table)).read(clause.said)
    except Refusal:
        return None
    return None if isinstance(read, said.Edit | said.Later) else read


def _gist(clause: PlainClause, subject: Seat | None, world: World) -> Play | None:
    seats, claim = clause.seats, world.table.claim
    if clause.says("believe"):
        return said.Believe(subject)
    if clause.says("call|catch|caller|shout -call_N_RANK|call_RANK"):
        is_passive = clause.says(
            "be|get|have>call|catch -will -call|catch>NAME|him -have_call; by_NAME"
        )
        is_passive |= clause.says("^_NAME_catch -NAME>NAME|him")
        callers = (
            seats[1:]
            if is_passive and not clause.says("NAME_and_NAME")
            else seats
            if clause.says("NAME_and_NAME")
            else seats[:1]
        )
        if not (seats or is_passive) and subject is not None:
            callers = [] if claim and claim.seat == subject else [subject]
        accused = [seat for seat in seats if seat not in callers]
        is_only_a_word = clause.says("call>lie -be_lie|on_lie|for_lie")  # "called Cy a liar"
        finding = None if is_only_a_word else _said_of_call(clause)
        finding = said.Says("lie") if clause.says("catch") else finding
        return said.Call(tuple(callers), finding, next(iter(accused), None))
    if found := _shown(clause, world) or _said_of_call(clause):
        return found
    if clause.says("pass"):
        return said.Pass(subject)
    if subject is not None and (play := _deed(clause, subject, world)):
        return play
    mine, _ = clause.parted("on|after|onto")
    if mine.cards and (clause.says(CLAIMING) or clause.says("N_RANK -have|be|there|get|take|only")):
        count, rank = mine.cards[0]
        return said.Claim(subject, count, rank)
    return said.Claim(subject, None) if clause.is_supposed and clause.says("play_$") else None


def _deed(clause: PlainClause, seat: Seat, world: World) -> Play | None:
    if clause.says("discard -all|last; play>set"):
        rank = next(iter(clause.ranks), None) or world.table.ladder.live[0]
        return said.Discard(seat, rank)
    if clause.says("peek"):
        return said.Peek(seat)
    if clause.says("touch"):
        return said.Touch(seat)
    if clause.says("leave"):
        return said.Leave(seat)
    if clause.says("play|discard>all|last>card|hand|$; play>all -RANK"):
        return said.Claim(seat, world.table.hands[seat] or None, next(iter(clause.ranks), None))
    return None


def _said_of_call(clause: PlainClause) -> said.Says | None:
    turned = clause.says("not|nobody")
    if clause.says("lie -honest; ^_he_be_$|^_he_not_be_$|^_NAME_not_be_$|^_NAME_be_$"):
        return said.Says("honest" if turned else "lie")
    if clause.says("honest -lie; really_have_it; do_have_it; he_have_it"):
        return said.Says("lie" if turned else "honest")
    if clause.says("wrong; lose>call; lose_$"):
        return said.Says("right" if turned else "wrong", next(iter(clause.seats), None))
    if clause.says("be|get|call|guess>right; win_call; win_$"):
        return said.Says("wrong" if turned else "right", next(iter(clause.seats), None))
    return None


def _shown(clause: PlainClause, world: World) -> said.Shows | None:
    """The cards that a claim turns out to be: "they were a 9 and a 4", "one was a joker"."""
    last = world.claims[-1] if world.claims else None
    is_contrast = clause.link == "but" and clause.says("play|sneak|have -NAME RANK|N|extra|joker")
    is_contrast |= clause.link == "but" and clause.says("there_be N")
    is_held = (
        clause.words[1:] and clause.words[1].said == "had" and last and clause.seats == [last.seat]
    )
    if not (is_contrast or is_held or clause.says(_SHOWING)) or not (
        last and last.count and last.rank
    ):
        return None
    if (
        clause.says("honest|lie|suit|set -N_of; have>card|left -really; there_be -really")
        and not is_contrast
    ):
        return None
    other = next(rank for rank in world.table.pack.sequence if rank != last.rank)
    found = (clause.parted("really")[1] if clause.says("really>N|RANK") else clause).cards
    if clause.says("N_RANK_be>RANK -really|N_of"):  # "her two kings were a king and a joker"
        found = found[1:]
    is_true = clause.says("N_of>honest")
    if clause.says("RANK_,|joker_,"):  # "jack, jack, four"
        listed = (word for word in clause.parted("RANK|joker")[1].words if word.rank or word.number)
        found = [CardsSaid(1, word.rank or str(word.number)) for word in listed]
    elif clause.says("extra|another|more"):
        found = [CardsSaid(last.count + 1, None)]
    elif (is_true or clause.says("only_N -joker")) and not set(clause.ranks) - {last.rank}:
        found = [CardsSaid(found[0].size, last.rank), CardsSaid(None, other)]
    elif clause.says("N_of|N_be") and clause.ranks:
        found = [CardsSaid(clause.numbers[0], clause.ranks[-1]), CardsSaid(None, last.rank)]
    if clause.says("not") or not found:
        return said.Shows((other,) * last.count) if clause.ranks == [last.rank] else None
    if any(rank not in (None, *RANK_OF, *SUITS) for _, rank in found):
        raise Unsettled
    cards: list[str] = []
    for count, rank in found:
        cards += [rank or last.rank] * (count or max(0, last.count - len(cards)))
    return said.Shows(tuple("2" + card if world.table.pack.by_suit else card for card in cards))
