"""From one parse of a line to the statement that it makes at this table."""

from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from cheat_ref.game import statements as said
from cheat_ref.game.deal import clockwise
from cheat_ref.game.outcomes import Gave, Judged, PickedUp
from cheat_ref.game.rule_set import largest_true_claim
from cheat_ref.game.statements import Overrulable, Play, Statement
from cheat_ref.game.stored import Seat
from cheat_ref.language.speech import challenges, corrections
from cheat_ref.language.speech.parser import Clause, Parse
from cheat_ref.language.speech.scene import Scene, Senseless
from cheat_ref.support.text import counted

_OF_A_CHALLENGE = ("call", "verdict")
_HAS_A_FINDING = said.Call | said.Touch | said.Believe
_APART = "Type each turn on a line of its own, with its player's name."


def meaning(parse: Parse, scene: Scene) -> Statement:
    """Raises `Senseless` if it has none."""
    first, *rest = parse
    match first.kind:
        case "undo":
            if first.get("count") == 0:
                raise Senseless("That would take nothing back.")
            return said.Undo(first.get("count") or 1)
        case "counts":
            return _counts(first, scene)
        case "correct claim":
            return corrections.claim(first, scene)
        case "correct name":
            return corrections.name(first, scene)
        case "correct verdict":
            return corrections.verdict(first, rest, scene)
    plays = list(_plays(parse, scene))
    if len(plays) > 1 and any(said.has_free_text(play) for play in plays):
        raise Senseless("A note, a foul or a rule needs a line of its own.")
    return plays[0] if len(plays) == 1 else said.Several(tuple(plays))


def _plays(parse: Parse, scene: Scene) -> Iterator[Play]:
    before: list[str] = []  # `later` and `allow`, which wait for their play
    for group in _grouped(parse):
        kind = group[0].kind
        if kind in ("later", "allow"):
            before.append(kind)
            continue
        play = _play(group, scene, after_gap="later" in before)
        if "allow" in before:
            if not isinstance(play, Overrulable):
                raise Senseless("`allow` goes only before a claim, a call or a discard.")
            play = replace(play, allow=True)
        if "later" in before:
            play = said.Later(play)
        before.clear()
        scene.play(play)
        yield play
    if "allow" in before:
        raise Senseless("Allow what?", "Put it before the line: allow 2 7")
    if before:
        yield said.Later()


def _grouped(parse: Parse) -> Iterator[list[Clause]]:
    """Each clause alone, except that those which tell of one call go together."""
    group: list[Clause] = []
    for clause in parse:
        same_kind = group and group[-1].kind in _OF_A_CHALLENGE and clause.kind in _OF_A_CHALLENGE
        if group and (not same_kind or (clause.kind == "call" and challenges.is_complete(group))):
            yield group
            group = []
        group.append(clause)
    yield group


def _play(group: Sequence[Clause], scene: Scene, after_gap: bool) -> Play:
    clause = group[0]
    if after_gap:
        scene = scene.copy()
        scene.play(said.Later())
    if clause.kind in _OF_A_CHALLENGE:
        return challenges.told(group, scene)
    if clause.kind not in _PLAYS:
        raise Senseless("A correction needs a line of its own.")
    play = _PLAYS[clause.kind](clause, scene)
    if isinstance(play, said.Claim) and play.seat is None and clause.get("after_and"):
        raise Senseless("Is that one turn, or two?", _APART)
    scene.subject = getattr(play, "seat", None)
    if clause.get("now"):
        is_theirs = scene.subject in (None, clause.get("who")) and not getattr(play, "allow", False)
        if not (isinstance(play, said.Claim | said.Pass) and is_theirs):
            raise Senseless("`now NAME` goes only before their claim or pass.")
        return said.Now(clause.get("who"), replace(play, seat=None))
    return play


def _named(clause: Clause) -> Seat:
    who = clause.get("who")
    if not isinstance(who, int):
        raise Senseless("Who is that said of?", "Use the name.")
    return who


def _mover(clause: Clause, scene: Scene) -> Seat | None:
    """Whose turn a clause tells of. None leaves it to whoever is on turn."""
    who = clause.get("who")
    if isinstance(who, str):
        if scene.subject not in (None, scene.table.turn) or not scene.fits(who, scene.table.turn):
            raise Senseless(f'Who is "{who}"?', "Use the name.")
        return None
    return scene.subject if who is None and clause.get("verb") else who


def _written(clause: Clause, scene: Scene) -> Play:
    play: Play = clause.get("play")
    if clause.get("unseen"):
        if not isinstance(play, said.Call) or play.seats:
            raise Senseless("Only a call can be made by someone unknown.", "Use the name.")
        play = replace(play, unseen=True)
    if (took := clause.get("took")) is None:
        return play
    if isinstance(play, said.Says):
        return replace(play, took=took)
    if isinstance(play, _HAS_A_FINDING) and isinstance(play.finding, said.Says):
        return replace(play, finding=replace(play.finding, took=took))
    raise Senseless("`took N` goes after a call's outcome.", "For example: NAME calls lie took 6")


def _claim(clause: Clause, scene: Scene) -> Play:
    count, rank = clause.get("count"), clause.get("rank")
    if like := clause.get("like_last"):
        last, table = scene.last_claim, scene.table
        if (
            last is None
            or table.calls_only
            or rank not in (None, last.rank)
            or clause.get("like_whose") not in (None, last.seat)
        ):
            raise Senseless("The same as what?", "Give the count and the rank: 2 7")
        if rank is None and (count or 0) > largest_true_claim(table.options, table.pack):
            raise Senseless("Is that number the count or the rank?", "Give both: 2 7")
        count, rank = last.count if like == "both" else count, last.rank
    unheard = rank is None and bool(like or clause.get("unheard"))
    return said.Claim(_mover(clause, scene), count, rank, rank_unheard=unheard)


def _discard(clause: Clause, scene: Scene) -> Play:
    seat = scene.subject if clause.get("who") is None else _named(clause)
    if clause.get("just_picked_up") and (
        seat not in scene.table.takers or seat == scene.table.turn
    ):
        raise Senseless("Is that a claim, or a set laid down?", "Say plays or discards.")
    return said.Discard(seat, clause.get("rank"), clause.get("count"))


def _goes_uncalled(clause: Clause, scene: Scene) -> Play:
    accused, claim = clause.get("accused"), scene.table.claim
    if isinstance(accused, int) and claim and claim.seat != accused:
        raise Senseless(f"The open claim is {scene.table.names[claim.seat]}'s.")
    return said.Believe(_named(clause)) if clause.kind == "believe" else said.Stands()


def _count(clause: Clause, scene: Scene) -> Play:
    return said.Count(None if clause.get("who") is None else _named(clause), clause.get("count"))


def _turn(clause: Clause, scene: Scene) -> Play:
    seat = _named(clause)
    if clause.get("starts") and scene.table.turn not in (None, seat):
        advice = "Type their claim after their name. If it is out of turn, start with: allow"
        raise Senseless("By the rules, someone else is to play.", advice)
    return said.Now(seat)


def _missed(clause: Clause, scene: Scene) -> Play:
    table = scene.table
    if table.turn is None:
        return said.Later()
    order = list(filter(table.is_able, clockwise(table.turn, len(table.names))))
    who = clause.get("who")
    turns = order.index(who) + 1 if who in order else clause.get("count")
    if not turns:
        raise Senseless("Whose turn is it now?", "Type: now NAME")
    return said.Now(order[turns]) if turns < len(order) else said.Later()


def _loses(clause: Clause, scene: Scene) -> Play:
    last = scene.steps[-1].outcomes if scene.steps else ()
    after_call = scene.table.challenge or any(isinstance(each, Judged) for each in last)
    if clause.get("lost") and not clause.get("game") and after_call:
        name = scene.table.names[_named(clause)]
        raise Senseless("Lost the call, or the game?", f"To end the game: {name} loses")
    return said.Loses(_named(clause))


def _share(clause: Clause, scene: Scene) -> Play:
    table = scene.table
    is_the_leaver = clause.get("who") is None and len(table.left_with) == 1
    seat = next(iter(table.left_with)) if is_the_leaver else _named(clause)
    if clause.get("gone") and seat not in table.left:  # it may only be a pickup
        name = table.names[seat]
        raise Senseless(f"{name} has not left.", f"For a pickup: NAME takes {name}'s pickup")
    return said.Share(seat, tuple(clause.all("to")), bool(clause.get("pile")))


def _hand_over(clause: Clause, scene: Scene) -> Play:
    """With no number, it is what they have just picked up."""
    seat, count = _named(clause), clause.get("count")
    if count is None:
        outcomes = (each for step in scene.steps[::-1] for each in step.outcomes[::-1])
        latest = next((each for each in outcomes if isinstance(each, PickedUp | Gave)), None)
        count = latest.count if isinstance(latest, PickedUp) and latest.seat == seat else None
    if not count:
        giver, taker = (scene.table.names[each] for each in (seat, clause.get("to")))
        advice = f"Type the call first, or: {giver} gives N to {taker}"
        raise Senseless("How many cards is that?", advice)
    return said.Give(seat, count, clause.get("to"))


def _dropped(clause: Clause, scene: Scene) -> Play:
    name = scene.table.names[_named(clause)]
    where = Senseless("Where is it now?", f"If it has gone: {name} lost a card")
    raise where.offering("Back in the hand?", f"{name} found a card")


def _stray(clause: Clause, scene: Scene) -> Play:
    """A card that turned up or went missing is a recount of whoever has it now."""
    table, cards = scene.table, (clause.get("count") or 1) * (-1 if clause.get("lost") else 1)
    seat = None if clause.get("who") is None else _named(clause)
    held = table.span("pile" if seat is None else seat).sure
    if seat is None and not clause.get("pile"):
        whose = Senseless("Whose is it?", "If it is a player's: NAME found a card")
        raise whose.offering("Nobody's?", f"found {counted(cards, 'card')}, put it on the pile")
    if seat is not None and clause.get("own") and table.unaccounted <= 0:  # it was never missed
        return said.Note(f"{table.names[seat]} has a dropped card back. The counts stand.")
    if held is None or held + cards < 0:
        name = "pile" if seat is None else table.names[seat]
        raise Senseless("How many does that make?", f"Type: count {name} N")
    return said.Count(seat, held + cards)


def _hands(clause: Clause, scene: Scene) -> tuple[int | None, ...]:
    seats = clause.all("seat")
    counts = [None if cards == "?" else cards for cards in clause.all("cards")]
    if counts and not seats:
        return tuple(counts)
    if len(set(seats)) < len(seats):
        raise Senseless("A player is counted twice.")
    return tuple(map(dict(zip(seats, counts, strict=True)).get, range(len(scene.table.names))))


def _counts(clause: Clause, scene: Scene) -> said.Several:
    """Names and numbers alone are claims, unless they are all too big for that."""
    most = largest_true_claim(scene.table.options, scene.table.pack)
    if not (clause.get("recount") or all(each > most for each in clause.all("cards"))):
        raise Senseless("Are those claims, or counts?", "For counts, start with: recount")
    hands = enumerate(_hands(clause, scene))
    return said.Several(
        tuple(said.Count(seat, cards) for seat, cards in hands if cards is not None)
    )


def _sync(clause: Clause, scene: Scene) -> Play:
    if any(len(clause.all(slot)) > 1 for slot in ("pile", "who", "rank")):
        raise Senseless("Give the pile, the turn and the rank once each.")
    return said.Sync(
        _hands(clause, scene), clause.get("pile"), clause.get("who"), clause.get("rank")
    )


_PLAYS: dict[str, Callable[[Clause, Scene], Play]] = {
    "written": _written,
    "claim": _claim,
    "pass": lambda clause, scene: said.Pass(_mover(clause, scene)),
    "discard": _discard,
    "believe": _goes_uncalled,
    "stands": _goes_uncalled,
    "count": _count,
    "turn": _turn,
    "missed": _missed,
    "wins": lambda clause, _: said.Wins(_named(clause)),
    "loses": _loses,
    "leaves": lambda clause, _: said.Leave(_named(clause)),
    "share": _share,
    "hand over": _hand_over,
    "stray": _stray,
    "dropped": _dropped,
    "sits out": lambda clause, _: said.SitOut(_named(clause)),
    "returns": lambda clause, _: said.Return(_named(clause)),
    "sync": _sync,
    "final": lambda clause, scene: said.Final(_hands(clause, scene)),
    "record": lambda clause, _: said.RecordOnly(clause.get("kept") == "calls"),
}
