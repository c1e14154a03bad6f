"""From logged games to games of Cheat, with ids that are the same on every import."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import count

from cheat_ref.exchange.bgstats import CHEAT_ON_BGG
from cheat_ref.exchange.incoming import Caution, Guess, ImportOptions, Incoming, IncomingGame
from cheat_ref.exchange.logged_names import renamings
from cheat_ref.exchange.logged_results import LoggedGame, result_of
from cheat_ref.exchange.sheets import date_cells
from cheat_ref.exchange.sheets.cells import as_number, is_ticked
from cheat_ref.exchange.sheets.headings import is_wanted
from cheat_ref.game.rule_set import Rules
from cheat_ref.language.finishing_order import Result
from cheat_ref.ledger.amendments import TIMELESS, Void
from cheat_ref.ledger.codec import checked_uuid, dump_json
from cheat_ref.ledger.guests import guest_name, is_guest_word
from cheat_ref.ledger.records import Event, Record
from cheat_ref.referee import new_games
from cheat_ref.rule_files import library
from cheat_ref.support.dates import night_of, now
from cheat_ref.support.errors import BadInput, Refusal, at_line
from cheat_ref.support.text import counted, joined, name_key, quoted

_TITLES_ON_BGG = {str(CHEAT_ON_BGG): "Cheat", "45": "Liar's Dice"}  # which is also sold as Bluff


def title_on_bgg(name: str, bgg_id: object, choices: ImportOptions) -> str:
    return (name if choices.game_name else _TITLES_ON_BGG.get(str(bgg_id), name)) or "unnamed"


def wanted_games(
    log: Sequence[LoggedGame], choices: ImportOptions, is_from_app: bool
) -> tuple[list[LoggedGame], Sequence[Caution | Guess]]:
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
    kept = [logged for logged in log if not is_ticked(logged.about.get("unfinished", ""))]
    kept = [logged for logged in kept if not is_from_app or _has_result(logged, choices)]
    said = []
    if others:
        said.append(f"Left out {counted(others.total(), 'play')} of other games: {left_out}.")
    if len(kept) < len(log):
        plays = counted(len(log) - len(kept), "play")
        said.append(f"Left out {plays} marked unfinished or ignored, or with no result.")
    return kept, [*map(Caution, said)]


def _has_result(logged: LoggedGame, choices: ImportOptions) -> bool:
    """An app takes a play with no players, or no winner, so that is no slip to be corrected."""
    roles = ("won", "place", "score") if choices.values else ("won", "place")
    is_decided = any(entry.text not in ("", "0") for entry in logged.with_role(*roles))
    return is_decided and len(logged.with_role("seat")) > 1


def settled(log: Sequence[LoggedGame], choices: ImportOptions) -> tuple[ImportOptions, list[Guess]]:
    """With one format for the dates, and a name for anyone whose own is in doubt."""
    dates = (logged.about.get("date", "") for logged in log)
    order, doubts = date_cells.settle_format(dates, choices)
    guesses = [*renamings(log, choices), *doubts]
    return choices._replace(order=order).with_guesses(guesses), guesses


def games_of(log: list[LoggedGame], choices: ImportOptions) -> Incoming:
    """Each as a game or a refusal. It empties the log as it goes, to halve the memory needed."""
    values, renames = choices.values, {name_key(old): new for old, new in choices.renames}
    for logged in log if renames else ():
        for entry in logged.entries:
            entry.player = renames.get(name_key(entry.player), entry.player)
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
            game = _game(logged, result, choices)
            line, first = lines.setdefault(game.record.uuid or "", (logged.line, result))
            if game.record.uuid and first != result:
                message = f"The id {quoted(logged.about['id'])} is on line {line} too"
                raise BadInput(f"{message}, for another game.", "Change or empty one.")
        except Refusal as refusal:
            yield at_line(logged.line, refusal)
            continue
        yield game
        if (as_number(logged.about.get("quantity", "")) or 0) > 1:
            words = f"Line {logged.line} stands for {logged.about['quantity']} plays"
            yield Caution(f"{words} but has one result, so it is one game.")


def _attempt(logged: LoggedGame, values: str | None, is_high_best: bool) -> Result | Refusal:
    try:
        return result_of(logged, values, is_high_best)
    except Refusal as refusal:
        return refusal.with_traceback(None)


def _faults(results: Sequence[Result | Refusal]) -> int:
    return sum(isinstance(each, Refusal) for each in results)


def _game(logged: LoggedGame, result: Result, choices: ImportOptions) -> IncomingGame:
    about, text = logged.about, logged.about.get("date", "")
    played = date_cells.read_cell(text, choices.order)
    guests = map(guest_name, count(1))
    seated = {next(guests) if is_guest_word(name) else name: at for name, at in result.items()}
    rules = _rules_named(about.get("rules", "")) or choices.rules
    opening = new_games.result_only(seated, rules, played, is_ticked(about.get("friendly", "")))
    record = Record("", now(), opening)
    if is_ticked(about.get("void", "")):
        record.add(Event(TIMELESS, Void()))
    with suppress(ValueError):
        record.uuid = checked_uuid(about.get("id", "").lower())
    places = sorted((name_key(name), place) for name, place in result.items())
    content = "" if record.uuid else dump_json([played and str(night_of(played)), places])
    game = IncomingGame(
        logged.line, record, content, lossless=False, is_date_carried=logged.is_date_carried
    )
    as_it_was = about.get("day") or re.sub("Z$", "+00:00", text)  # to format 2
    if content and as_it_was != text:
        earlier = _game(replace(logged, about={"date": as_it_was}), result, choices)
        return game._replace(earlier=earlier)
    return game


@cache
def _rules_named(name: str) -> Rules | None:
    """Only by name: a cell is never followed to a file."""
    if name.replace("-", "").replace(" ", "").isalnum():
        with suppress(Refusal):
            return library.load(name)
    return None
