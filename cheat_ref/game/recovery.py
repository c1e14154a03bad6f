"""What would have a refused statement accepted: a gap stated, a name given, or an overruling."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from cheat_ref.game import statements as said
from cheat_ref.game.engine import apply, first_refused, may
from cheat_ref.game.live_game import LiveGame
from cheat_ref.game.statements import Overrulable, Play, Statement, innermost, with_innermost
from cheat_ref.game.stored import Seat
from cheat_ref.game.table import Table
from cheat_ref.game.view import face_down, public_table
from cheat_ref.support.errors import NeedsName, Refusal

# What a typist who has missed some turns would seem to break.
_SIGNS_OF_A_GAP = (
    *("turn", "sequence", "no_claim", "first_rank", "rank_after_lie", "rank_after_honest"),
    *("passing", "discards", "hand_size", "count_step", "opening"),
)
_MOST_LINES_LATE = 2


def with_gap(game: LiveGame, statement: Statement, refusal: Refusal) -> Statement | None:
    """The statement after the shortest gap that would explain its refusal, if one would."""

    def stated(table: Table, play: Play) -> Play | None:
        if refusal.rule == "hand_size" and not table.doubt:  # a recount is the way out of that
            return None
        return next((each for each in _gaps(play) if _only_lacks_a_name(table, each)), None)

    is_sign = refusal.rule in _SIGNS_OF_A_GAP and not isinstance(refusal, NeedsName)
    return _mended(game, statement, stated) if is_sign and not game.table.virtual else None


def as_told_late(game: LiveGame, statement: Statement) -> said.Insert | None:
    """A call or a set, put a line or two back, if it and all that followed then fit."""
    is_about_the_past = isinstance(statement, said.Discard) or (
        isinstance(statement, said.Call) and statement.claimant is not None
    )
    if game.table.virtual or not is_about_the_past:
        return None
    assert isinstance(statement, Play)
    for before in range(len(game.steps) - 1, max(0, len(game.steps) - _MOST_LINES_LATE - 1), -1):
        plays = [statement, *(step.play for step in game.steps[before:])]
        if first_refused(game.table_after(before), plays)[0] == len(plays):
            return said.Insert(before + 1, statement)
    return None


def overruled(game: LiveGame, statement: Statement) -> Statement | None:
    """The statement with `allow`, if that is all it needs."""

    def allowed(table: Table, play: Play) -> Play | None:
        if not isinstance(play, Overrulable) or play.allow:
            return None
        overruling = replace(play, allow=True)
        if table.virtual:  # or the advice would tell whether they hold the cards
            public, heard = public_table(table), face_down(overruling)
            is_cured = may(public, heard) and not may(public, replace(heard, allow=False))
            return overruling if is_cured else None
        return overruling if may(table, overruling) else None

    return _mended(game, statement, allowed)


def with_name(game: LiveGame, statement: Statement, field: str, seat: Seat) -> Statement | None:
    """The statement with the name that `NeedsName` asked for."""

    def named(_: Table, play: Play) -> Play:
        value = (seat,) if field == "seats" else seat
        return with_innermost(play, replace(innermost(play), **{field: value}))

    return _mended(game, statement, named)


def _mended(
    game: LiveGame, statement: Statement, mend: Callable[[Table, Play], Play | None]
) -> Statement | None:
    """The statement with its refused play mended, wherever in it that is."""
    if isinstance(statement, said.Several):
        if game.table.virtual:  # finding the refused play would look ahead into hidden cards
            return None
        plays = list(statement.plays)
        position, table = first_refused(game.table, plays)
        if position == len(plays) or (play := mend(table, plays[position])) is None:
            return None
        plays[position] = play
        return said.Several(tuple(plays))
    if isinstance(statement, said.Fix | said.Insert):
        if not 1 <= statement.number <= len(game.steps) + 1:
            return None
        table = game.table_after(statement.number - 1)
        is_refused = table.virtual or not may(table, statement.play)  # and not a later one
        play = mend(table, statement.play) if is_refused else None
        return play and replace(statement, play=play)
    return mend(game.table, statement) if isinstance(statement, Play) else None


def _gaps(play: Play) -> Iterator[Play]:
    if isinstance(play, said.Claim):
        play = replace(play, cards=None)  # a gap ends tracking
    if isinstance(play, said.Claim | said.Pass | said.Draw) and play.seat is not None:
        yield said.Now(play.seat, replace(play, seat=None))
    if isinstance(play, said.Now) and play.play:
        yield said.Later(replace(play.play, seat=play.seat))
    if isinstance(play, said.Claim | said.Pass | said.Draw | said.Call | said.Discard):
        yield said.Later(play)


def _only_lacks_a_name(table: Table, play: Play) -> bool:
    try:
        apply(table, play)
    except Refusal as refusal:
        return isinstance(refusal, NeedsName)
    return True
