"""What the pad asks for when one of its sheets is opened."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

from cheat_ref.game.declaration import TEXT, Value
from cheat_ref.game.options import OPTIONS
from cheat_ref.language.money import money_words, total_of
from cheat_ref.league.forfeits import debts
from cheat_ref.ledger.leagues import Leagues
from cheat_ref.ledger.listing import newest_first
from cheat_ref.ledger.players import Players
from cheat_ref.phones.table_message import score_tables
from cheat_ref.referee import new_games, rematch
from cheat_ref.referee.sitting import Sitting
from cheat_ref.referee.tap_timing import moment
from cheat_ref.rule_files import library
from cheat_ref.rule_files.settings import write_setting
from cheat_ref.support.text import joined
from cheat_ref.wording.game_log import numbered

_USUAL_FINES = ("10p", "20p", "50p", "£1", "a round")
_MOST_FINES = 8


def game_before(pad: Sitting) -> int | None:
    return next((n for n in newest_first(pad.ledger, "finished") if n < pad.referee.number), None)


def _log(pad: Sitting) -> dict[str, Any]:
    referee = pad.referee
    return {
        "game": referee.number,
        "before": game_before(pad),
        "moment": moment(referee),
        "players": referee.table.names,
        "lines": [each._asdict() for each in numbered(referee.record)],
    }


def _fines(pad: Sitting) -> dict[str, Any]:
    everything = debts(pad.ledger)
    usual = dict.fromkeys((*(each.forfeit for each in everything[::-1]), *_USUAL_FINES))
    return {
        "owed": [(each.player, each.forfeit) for each in everything if not each.is_paid],
        "kitty": joined(money_words(total_of(each.forfeit for each in everything if each.is_paid))),
        "usual": list(usual)[:_MOST_FINES],
    }


def _next_game(pad: Sitting) -> dict[str, Any]:
    seating, record = rematch.expected(pad), pad.referee.record
    league = record.league if pad.next_league is None else pad.next_league
    leagues = [
        each for each in Leagues(pad.ledger).all() if not each.is_match or league in each.ids
    ]
    return {
        "is_under_way": pad.referee.is_under_way,
        "players": seating.players,
        "handicaps": dict(seating.handicaps),
        "known": [each.name for each in Players(pad.ledger).people() if each.merged_into is None],
        "rules": new_games.same_rules(record).name,
        "rule_sets": [file.name for file in library.catalogue() if not file.problems],
        "house_rules": _house_rules(),
        "league": next((each.name for each in leagues if league in each.ids), "none"),
        "leagues": [each.name for each in leagues],
    }


def _house_rules() -> list[tuple[str, list[tuple[str, str]]]]:
    """Under each option's title: the settings that it lists or a preset uses, with their words."""
    values: dict[str, dict[Value, None]] = defaultdict(dict)
    for rules in map(library.preset_rules, library.preset_names()):
        for key, option in OPTIONS.items():
            values[key] |= dict.fromkeys((*option.choices, rules.options[key]))
    return [
        (option.title, [(write_setting(key, each), option.sentence(each)) for each in values[key]])
        for key, option in OPTIONS.items()
        if len(values[key]) > 1 and option.form is not TEXT
    ]


LOOKS: dict[str, Callable[[Sitting], object]] = {
    "log": _log,
    "scores": score_tables,
    "fines": _fines,
    "next game": _next_game,
}
