"""From a statement to the line that reads back as exactly that statement."""

from collections.abc import Sequence

from msgspec.structs import replace

from cheat_ref.game import statements as said
from cheat_ref.game.cards import JOKER, SUITS, Rank, plural
from cheat_ref.game.outcomes import Believed, Called, Claimed, Discarded, Drew, Outcome, Passed
from cheat_ref.game.statements import Finding, Overrulable, Play, Statement
from cheat_ref.game.stored import Seat
from cheat_ref.language.roster import Roster
from cheat_ref.rule_files.settings import write_setting


def write(statement: Statement, names: Sequence[str]) -> str:
    seats, words = _parts(statement, names)
    line = f"{', '.join(names[seat] for seat in seats)}: {words}" if seats else words
    return f"allow {line}" if isinstance(statement, Overrulable) and statement.allow else line


def spelt_out(play: Play, outcomes: Sequence[Outcome]) -> Play:
    """A play with the seat and rank that the referee took it to mean."""
    for outcome in outcomes:
        match play, outcome:
            case said.Later(inner), _ if inner:
                return said.Later(spelt_out(inner, outcomes))
            case said.Now(seat, said.Claim() as claim), Claimed(missed=False):
                return said.Now(seat, _as_heard(claim, outcome))
            case said.Claim(), Claimed(seat, missed=False):
                return replace(_as_heard(play, outcome), seat=seat)
            case said.Pass(), Passed(seat):
                return said.Pass(seat)
            case said.Draw(), Drew(seat):
                return said.Draw(seat)
            case said.Call(seats=()), Called(int(seat)):
                return replace(play, seats=(seat,))
            case said.Believe(), Believed(seat) | Called(seat):
                return said.Believe(seat, play.finding)
            case said.Discard(), Discarded(seat):
                return replace(play, seat=seat)
    return play


def _as_heard(claim: said.Claim, heard: Claimed) -> said.Claim:
    return replace(claim, count=heard.count, rank=heard.rank, rank_unheard=heard.rank is None)


def _parts(statement: Statement, names: Sequence[str]) -> tuple[Sequence[Seat], str]:
    """Whose names start the line, and what follows them."""
    match statement:
        case said.Claim(seat, None, rank):
            return _one(seat), f"some {plural(rank)}" if rank else "played"
        case said.Claim(seat, count, rank, cards, _, unheard):
            named = "?" if unheard else rank and _rank(rank)
            words = (count, named, cards and f"with {' '.join(cards)}")
            return _one(seat), _spaced(*words)
        case said.Pass(seat):
            return _one(seat), "pass"
        case said.Draw(seat):
            return _one(seat), "draws"
        case said.Call(seats, finding, claimant, _, unseen, force):
            someone = _unlike(names, "someone", "somebody") if unseen else None
            target = None if claimant is None else f"on {names[claimant]}{':' if finding else ''}"
            return seats, _spaced(
                someone, "forces" if force else "calls", target, _finding(finding, names)
            )
        case said.Touch(seat, finding):
            return (seat,), _spaced("touches", _finding(finding, names))
        case said.Believe(seat, finding):
            return _one(seat), _spaced("believes", _finding(finding, names))
        case said.Peek(seat):
            return (seat,), "peeks"
        case said.Says(word, about, took):
            return _one(about), _spaced(word, _took(took))
        case said.Shows() | said.Flips():
            return (), _finding(statement, names) or ""
        case said.Stands(out):
            return _one(out), "stands" if out is None else "out"
        case said.Discard(seat, rank, count):
            return _one(seat), _spaced("discards", count, plural(rank))
        case said.Hoard(seat, rank):
            return (seat,), f"hoarded {plural(rank)}"
        case said.Count(_, count, stock=True):
            return (), f"count the stock {count}"
        case said.Count(seat, count):
            return (), f"count {'pile' if seat is None else names[seat]} {count}"
        case said.Sync(hands, pile, turn, on):
            return (), _spaced(
                "sync",
                *_counts(hands),
                None if pile is None else f"pile {pile}",
                None if turn is None else f"turn {names[turn]}",
                on and f"on {_rank(on)}",
            )
        case said.Give(seat, count, to):
            return (seat,), f"gives {count} to {names[to]}"
        case said.Penalty(seat):
            return (), f"penalty {names[seat]}"
        case said.Foul(seat, text):
            return (seat,), _spaced("fouls", text or None)
        case said.Rule(key, value):
            return (), f"rule {write_setting(key, value)}"
        case said.Note(text):
            return (), f"note {text}"
        case said.Leave(seat):
            return (seat,), "leaves"
        case said.Share(seat, pile=True):
            return (seat,), "cards go on the pile"
        case said.Share(seat, to) if to:
            return (seat,), f"cards go to {', '.join(names[each] for each in to)}"
        case said.Share(seat):
            return (seat,), "cards are shared"
        case said.Now(seat, play):
            return (), _spaced("now", names[seat], play and write(play, names))
        case said.Later(play):
            return (), _spaced(_unlike(names, "later", "afterwards"), play and write(play, names))
        case said.SitOut(seat):
            return (seat,), "sits out"
        case said.Return(seat):
            return (seat,), "is back"
        case said.Wins(seat):
            return (seat,), "wins"
        case said.Loses(seat):
            return (seat,), "loses"
        case said.Final(hands):
            return (), _spaced(_unlike(names, "final", "cards left"), *_counts(hands))
        case said.RecordOnly(calls):
            return (), "calls only" if calls else "every claim"
        case said.Several(plays):
            return (), "; ".join(write(play, names) for play in plays)
        case said.Undo(lines) if lines > 1:
            return (), f"undo {lines}"
        case said.Fix(number, play):
            return (), f"fix {number} {write(play, names)}"
        case said.Insert(number, play):
            return (), f"insert {number} {write(play, names)}"
        case said.Drop(number):
            return (), f"drop {number}"
        case said.Objection() | said.End() | said.Abandon() | said.Undo() | said.Redo():
            return (), type(statement).__name__.lower()


def _finding(finding: Finding | None, names: Sequence[str]) -> str | None:
    match finding:
        case said.Says(word, about, took):
            return _spaced(word if about is None else f"{names[about]} lied", _took(took))
        case said.Shows(cards):
            return f"shows {' '.join(cards)}"
        case said.Flips(position):
            return f"flips {position}"
    return None


def _took(cards: int | None) -> str | None:
    return None if cards is None else f"took {cards}"


def _counts(hands: Sequence[int | None]) -> list[object]:
    return ["?" if cards is None else cards for cards in hands]


def _unlike(names: Sequence[str], usual: str, other: str) -> str:
    """A word that would be read as a player's name gives way to its synonym."""
    return other if Roster(names).candidates(usual) else usual


def _rank(rank: Rank) -> str:
    return plural(rank) if rank in (*SUITS, JOKER) else rank


def _one(seat: Seat | None) -> Sequence[Seat]:
    return () if seat is None else (seat,)


def _spaced(*words: object) -> str:
    return " ".join(str(word) for word in words if word is not None)
