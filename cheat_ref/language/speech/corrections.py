"""Putting the last statement right in everyday words: "no it was three"."""

from collections.abc import Sequence

from msgspec.structs import replace

from cheat_ref.game.outcomes import Claimed
from cheat_ref.game.rule_set import largest_true_claim
from cheat_ref.game.statements import Call, Claim, Fix, Play, Says, innermost, with_innermost
from cheat_ref.language.speech import challenges
from cheat_ref.language.speech.parser import Clause
from cheat_ref.language.speech.scene import Scene, Senseless

_BY_NUMBER = "To correct line N: fix N LINE. To take the last one back: undo"


def claim(clause: Clause, scene: Scene) -> Fix:
    before = scene.before_last()
    old, heard = innermost(scene.steps[-1].play), scene.last_claim
    if not isinstance(old, Claim) or heard is None:
        raise Senseless("The last line was not a claim.", _BY_NUMBER)
    if clause.get("by") not in (None, heard.seat):
        raise Senseless("Is that a correction, or the next turn?", _BY_NUMBER)
    _check_old(clause, heard)
    count, rank = clause.get("count"), clause.get("rank")
    if clause.get("bare"):  # a number alone is the count or the rank, whichever it can be
        most = largest_true_claim(scene.table.options, scene.table.pack)
        is_new_count = count is not None and count != heard.count and count <= most
        is_new_rank = rank != heard.rank and rank in before.table.allowed
        is_due = heard.rank and len(before.table.allowed) == 1
        if not (is_new_count or (is_new_rank and not is_due)):
            raise Senseless("Is that number the count or the rank?", "Give both: sorry 2 7")
    new = old if count is None else replace(old, count=count)
    return _fixed(scene, replace(new, rank=rank, rank_unheard=False) if rank else new)


def _check_old(clause: Clause, heard: Claimed) -> None:
    """In "three, not two", what follows "not" must be what was said, and of the same kind."""
    for slot, said in (("count", heard.count), ("rank", heard.rank), ("who", heard.seat)):
        old = clause.get(f"old_{slot}")
        if old is not None and (old != said or clause.get(slot) is None):
            raise Senseless("That is not what the last line said.", _BY_NUMBER)


def name(clause: Clause, scene: Scene) -> Fix:
    scene.before_last()
    play, seat = scene.steps[-1].play, clause.get("who")
    if isinstance(play, Claim) and scene.last_claim and not clause.get("called"):
        _check_old(clause, scene.last_claim)
        return _fixed(scene, replace(play, seat=seat))
    call = innermost(play)
    if isinstance(call, Call) and (clause.get("called") or call.finding is None):
        return _fixed(scene, replace(call, seats=(seat,), unseen=False))
    raise Senseless("It isn't clear which name was wrong.", _BY_NUMBER)


def verdict(lead: Clause, clauses: Sequence[Clause], scene: Scene) -> Fix | Says:
    """After "no" or "sorry": the waiting call's verdict, or else the last one's over again."""
    is_a_verdict = clauses and all(clause.kind == "verdict" for clause in clauses)
    if not is_a_verdict or (lead.get("bare") and not clauses[0].get("verb")):  # "no lying"
        raise Senseless("It isn't clear what that corrects.", _BY_NUMBER)
    if scene.table.challenge:
        return _says(clauses, scene)
    before, play = scene.before_last(), scene.steps[-1].play
    old = innermost(play)
    if isinstance(old, Call):
        before.play(with_innermost(play, replace(old, finding=None)))
        return _fixed(scene, replace(old, finding=_says(clauses, before)))
    return _fixed(scene, _says(clauses, before))


def _says(clauses: Sequence[Clause], scene: Scene) -> Says:
    finding = challenges.told(clauses, scene)
    if not isinstance(finding, Says):
        raise Senseless("That is not the last call.", _BY_NUMBER)
    return finding


def _fixed(scene: Scene, play: Play) -> Fix:
    return Fix(len(scene.steps), with_innermost(scene.steps[-1].play, play))
