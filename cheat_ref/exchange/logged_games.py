"""From logged games to games of Cheat, with ids that are the same on every import."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import count

from cheat_ref.exchange.incoming import (
    Caution,
    DateFormat,
    Guess,
    ImportOptions,
    Incoming,
    IncomingGame,
)
from cheat_ref.exchange.logged_results import LoggedGame, result_of
from cheat_ref.exchange.sheets import date_cells
from cheat_ref.exchange.sheets.cells import as_number, as_win
from cheat_ref.exchange.sheets.headings import Role, is_wanted
from cheat_ref.game.deal import LONGEST_NAME, checked_name
from cheat_ref.game.rule_set import Rules
from cheat_ref.language.finishing_order import Result
from cheat_ref.ledger.codec import checked_uuid, dump_json
from cheat_ref.ledger.guests import guest_name, is_guest_word
from cheat_ref.ledger.records import TIMELESS, Event, Record, Void
from cheat_ref.referee import new_games
from cheat_ref.rule_files import library
from cheat_ref.support.dates import night_of, now
from cheat_ref.support.errors import BadInput, Refusal, at_line
from cheat_ref.support.text import counted, joined, name_key, quoted


def wanted_games(
    log: Sequence[LoggedGame], choices: ImportOptions, is_from_app: bool
) -> tuple[list[LoggedGame], list[Caution | Guess]]:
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
        ways = [("--game-name", title) for title, _ in others.most_common(3)]
        words = f"No game here is called {name or 'Cheat'}. It has {left_out}."
        return [], [Guess(words, ways=ways, blocks=True)]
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
    return kept, [*map(Caution, said)]


def _has_result(logged: LoggedGame, choices: ImportOptions) -> bool:
    """An app takes a play with no players, or no winner, so that is no slip to be corrected."""
    roles = ("won", "place", "score") if choices.values else ("won", "place")
    is_decided = any(e.role in roles and e.text not in ("", "0") for e in logged.entries)
    return is_decided and sum(entry.role == "seat" for entry in logged.entries) > 1


def settled(
    log: Sequence[LoggedGame], choices: ImportOptions, guesses: Iterable[Guess] = ()
) -> tuple[ImportOptions, list[Guess]]:
    """With one format for the dates, and a name for anyone whose own can't be stored."""
    guesses = [*guesses, *_renamings(log, choices)]
    if choices.order is None:
        dates = (logged.about.get("date", "") for logged in log)
        order = date_cells.settle_format(dates, choices.remembered_order)
        if isinstance(order, Guess):
            guesses.append(order)
        else:
            choices = choices._replace(order=order)
    return choices.with_guesses(guesses), guesses


def _renamings(log: Sequence[LoggedGame], choices: ImportOptions) -> Iterator[Guess]:
    names = dict.fromkeys(entry.player for logged in log for entry in logged.entries)
    renamed = {name_key(old) for old, _ in choices.renames}
    for name in (each for each in names if each and name_key(each) not in renamed):
        if name_key(name) in ("me", "i", "myself") and name_key(name) not in choices.people:
            words = f"{quoted(name)} is whoever kept the file. Taken as: a player called that."
            yield Guess(words, ("--rename", f"{name}={name}"), [("--rename", f"{name}=NAME")])
        if re.fullmatch("#.*[!?]", name):  # a formula's error, which is refused on its line
            continue
        try:
            checked_name(name)
        except Refusal as refusal:
            plain = " ".join(re.sub("[,:#]", " ", name).split())[:LONGEST_NAME]
            for new in (plain, f"Player {plain}"):
                with suppress(Refusal):
                    flag = ("--rename", f"{name}={checked_name(new)}")
                    yield Guess(f"{refusal.message} Taken as: {new}.", flag)
                    break


def games_of(log: list[LoggedGame], choices: ImportOptions) -> Incoming:
    """Each as a game or a refusal. It empties the log as it goes, to halve the memory needed."""
    values, order = choices.values, choices.order
    if renames := {name_key(old): new for old, new in choices.renames}:
        log[:] = [logged.renamed(renames) for logged in log]
    results = [_attempt(logged, values, True) for logged in log]
    if values != "points" and _faults(results):  # nothing says that a high score is good
        results = min(results, [_attempt(logged, values, False) for logged in log], key=_faults)
    lines: dict[str, tuple[int, Result]] = {}
    log.reverse()
    for result in results:
        logged = log.pop()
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


def _game(
    logged: LoggedGame, result: Result, rules: Rules, order: DateFormat | None
) -> IncomingGame:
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
    game = IncomingGame(
        logged.line, record, content, lossless=False, is_date_carried=logged.is_date_carried
    )
    text = logged.about.get("date", "")
    as_it_was = logged.about.get("day") or re.sub("Z$", "+00:00", text)
    if content and as_it_was != text:
        about: dict[Role, str] = {"date": as_it_was}
        return game._replace(earlier=_game(logged._replace(about=about), result, rules, order))
    return game


def _is_set(logged: LoggedGame, flag: Role) -> bool:
    return logged.about.get(flag) == "1" or bool(as_win(logged.about.get(flag, "")))


@cache
def _rules_named(name: str) -> Rules | None:
    """Only by name: a cell is never followed to a file."""
    if name.replace("-", "").replace(" ", "").isalnum():
        with suppress(Refusal):
            return library.load(name)
    return None
