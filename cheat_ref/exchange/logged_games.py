"""From logged games to games of Cheat, with ids that are the same on every import."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from itertools import count

from cheat_ref.exchange.incoming import Caution, ImportOptions, Incoming, IncomingGame, Unsure
from cheat_ref.exchange.logged_results import LoggedGame, Misfit, result_of
from cheat_ref.exchange.sheets import date_cells
from cheat_ref.exchange.sheets.cells import as_number, as_win
from cheat_ref.exchange.sheets.headings import Role, is_wanted
from cheat_ref.game.rule_set import Rules
from cheat_ref.language.finishing_order import Result
from cheat_ref.ledger.codec import checked_uuid, dump_json
from cheat_ref.ledger.guests import guest_name, is_guest_word
from cheat_ref.ledger.records import TIMELESS, Event, Record, Void
from cheat_ref.referee import new_games
from cheat_ref.rule_files import library
from cheat_ref.support.dates import Order, night_of, now
from cheat_ref.support.errors import BadInput, Refusal, at_line
from cheat_ref.support.text import counted, joined, name_key, quoted


def wanted_games(
    log: Sequence[LoggedGame], choices: ImportOptions, is_from_app: bool
) -> tuple[list[LoggedGame], list[Caution]]:
    """The finished games with the chosen title, and a word on the others."""
    titles = Counter(logged.about.get("title", "") for logged in log)
    name = choices.game_name
    ours = {t for t in titles if t and (is_wanted(t, name) or (not name and _rules_named(t)))}
    others = Counter({title: n for title, n in titles.items() if title and title not in ours})
    listed = [f"{quoted(title, 30)} ({n:,})" for title, n in others.most_common(8)]
    if len(others) > len(listed):
        listed.append(f"{len(others) - len(listed):,} more")
    left_out = joined(listed)
    if others and not ours:
        ways = (("--game-name", title) for title, _ in others.most_common(3))
        raise Unsure(f"No game here is called {name or 'Cheat'}. It has {left_out}.", *ways)
    if others and titles[""]:
        others[""], left_out = titles[""], f"{left_out}, and {titles['']:,} with no title"
    log = [logged for logged in log if logged.about.get("title", "") not in others]
    kept = [logged for logged in log if not _is_set(logged, "unfinished")]
    kept = [logged for logged in kept if not is_from_app or _has_result(logged, choices)]
    said = (
        [f"Left out {counted(others.total(), 'play')} of other games: {left_out}."]
        if others
        else []
    )
    if unfinished := len(log) - len(kept):
        said.append(
            f"Left out {counted(unfinished, 'play')} marked unfinished or ignored, "
            "or with no result."
        )
    return kept, list(map(Caution, said))


def _has_result(logged: LoggedGame, choices: ImportOptions) -> bool:
    """An app takes a play with no players, or no winner, so that is no slip to be corrected."""
    roles = ("won", "place", "score") if choices.values else ("won", "place")
    is_decided = any(e.role in roles and e.text not in ("", "0") for e in logged.entries)
    return is_decided and sum(entry.role == "seat" for entry in logged.entries) > 1


def games_of(
    log: Sequence[LoggedGame], choices: ImportOptions, values: str | None, order: Order | None
) -> Incoming:
    """Each as a game or a refusal. Refuses them all if too many misfit to be slips."""
    results = [_attempt(logged, values, True) for logged in log]
    if values != "points" and _faults(results):  # nothing says that a high score is good
        results = min(results, [_attempt(logged, values, False) for logged in log], key=_faults)
    misfits = [each for each in results if isinstance(each, Misfit)]
    if len(misfits) > 1 and 2 * len(misfits) >= len(log):
        misfits[
            0
        ].message += (
            f" {len(misfits):,} of {len(log):,} games are like this, so a column is being misread."
        )
        raise misfits[0]
    lines: dict[str, tuple[int, Result]] = {}
    for logged, result in zip(log, results, strict=True):
        try:
            if isinstance(result, Refusal):
                raise result
            game = _game(logged, result, choices.rules, order)
            line, first = lines.setdefault(game.record.uuid or "", (logged.line, result))
            if game.record.uuid and first != result:
                raise BadInput(
                    f"The id {quoted(logged.about['id'])} is on line {line} too, for another game.",
                    "Change or empty one.",
                )
        except Refusal as refusal:
            yield at_line(logged.line, refusal)
            continue
        yield game
        if (as_number(logged.about.get("quantity", "")) or 0) > 1:
            yield Caution(
                f"Line {logged.line} stands for {logged.about['quantity']} plays but has one "
                "result, so it is one game."
            )


def _attempt(logged: LoggedGame, values: str | None, is_high_best: bool) -> Result | Refusal:
    try:
        return result_of(logged, values, is_high_best)
    except Refusal as refusal:
        return at_line(logged.line, refusal.with_traceback(None))


def _faults(results: Sequence[Result | Refusal]) -> int:
    return sum(isinstance(each, Refusal) for each in results)


def _game(logged: LoggedGame, result: Result, rules: Rules, order: Order | None) -> IncomingGame:
    played = date_cells.read_cell(logged.about.get("date", ""), order)
    guests = map(guest_name, count(1))
    seated = {next(guests) if is_guest_word(name) else name: at for name, at in result.items()}
    rules = _rules_named(logged.about.get("rules", "")) or rules
    record = Record(
        "", now(), new_games.result_only(seated, rules, played, _is_set(logged, "friendly"))
    )
    if _is_set(logged, "void"):
        record.add(Event(TIMELESS, Void()))
    with suppress(ValueError):
        record.uuid = checked_uuid(logged.about.get("id", "").lower())
    places = sorted((name_key(name), place) for name, place in result.items())
    content = "" if record.uuid else dump_json([played and str(night_of(played)), places])
    return IncomingGame(
        logged.line, record, content, lossless=False, is_date_carried=logged.is_date_carried
    )


def _is_set(logged: LoggedGame, flag: Role) -> bool:
    return logged.about.get(flag) == "1" or bool(as_win(logged.about.get(flag, "")))


@cache
def _rules_named(name: str) -> Rules | None:
    """Only by name: a cell is never followed to a file."""
    if name.replace("-", "").replace(" ", "").isalnum():
        with suppress(Refusal):
            return library.load(name)
    return None
