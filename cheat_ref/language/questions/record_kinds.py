"""Which question the parts of `record.grammar` add up to, if any."""

from collections.abc import Mapping
from typing import Any, NamedTuple, TypeAlias

Said: TypeAlias = dict[str, Any]

OF_A_LEAGUE = {"season", "league", "in_league"}
_ONE_GAME = {"game", "nth"}
_SCOPE_SLOTS = {
    *("nights_ago", "last_night", "weekend", "back", "unit", "spans", "last_games", "ever"),
    *("date", "month", "year", "is_past", "since", "after", "before", "until", "rules"),
    *OF_A_LEAGUE,
    *_ONE_GAME,
}
_HARMLESS = {"ask", "past", "is_within", "counts", "plays", "finishes", "is_taken"}
_OF_GAMES_WON = {"is_within", "any", "plays", "way", "more", "counts", "end", "rank"}


class RecordQuestion(NamedTuple):
    kind: str
    scope: Mapping[str, Any]  # the games that it is about, if it says
    is_yes_or_no: bool
    who: str = ""
    other: str = ""
    figure: str = ""
    way: str = ""  # most or fewest
    end: str = ""  # first or last
    place: int | str = 0  # a number, or last
    table: str = ""  # if it speaks of the scoreboard


def question_from(said: Said, names: list[str]) -> RecordQuestion | None:
    scope = {slot: said.pop(slot) for slot in _SCOPE_SLOTS & said.keys()}
    kind = _kind_of(said, names, scope)
    if kind is None:
        return None
    wanted = {slot: said[slot] for slot in RecordQuestion._fields if slot in said}
    wanted.update(zip(("who", "other"), names, strict=False))
    return RecordQuestion(kind, scope, said["ask"] == "whether", **wanted)


def _kind_of(said: Said, names: list[str], scope: Said) -> str | None:
    """The three are rewritten to say the same in the kind's own terms."""
    if "owes" in said:
        return _of_debts(said, names)
    if "table" in said and _has_only(said, "table") and not (names or said["ask"]):
        return "table" if scope and _ONE_GAME.isdisjoint(scope) else None
    if "relation" in said:
        return _of_a_pair(said, names)
    if "title" in said or _is_a_season_won(said, scope):
        is_plain = _has_only(said, "title", "holds", "figure") and _asks_who(said, names)
        return "champion" if is_plain and said.get("figure", "wins") == "wins" else None
    if said["ask"] == "when" or (not said["ask"] and names and said.keys() & {"end", "last_time"}):
        return _of_a_date(said, names, scope)
    if said.pop("last_time", None):
        scope["last_night"] = "yes"
    _settle_figure(said, scope)
    if "more" in said:
        said["way"] = said.pop("more")
        if not said.pop("of_all", None):
            return _of_two(said, names)
    return _of_a_ranking(said, names) if "way" in said else _of_a_figure(said, names, scope)


def _has_only(said: Said, *slots: str) -> bool:
    return said.keys() <= {*_HARMLESS, *slots}


def _asks_who(said: Said, names: list[str]) -> bool:
    """Or whether it is someone."""
    return (said["ask"], len(names)) in (("who", 0), ("", 0), ("whether", 1))


def _is_a_season_won(said: Said, scope: Said) -> bool:
    """As in "Did Bo win last season?", but not with "in", "a game" or "this season"."""
    is_a_season = bool(scope) and scope.keys() <= OF_A_LEAGUE and scope.get("season") != "current"
    is_asked = said["ask"] in ("who", "whether") or (not said["ask"] and "past" not in said)
    is_won = said.get("figure") == "wins" and _OF_GAMES_WON.isdisjoint(said)
    return is_a_season and is_asked and is_won


def _of_debts(said: Said, names: list[str]) -> str | None:
    if not _has_only(said, "owes", "of_debts", "any", "way") or said.get("way") == "fewest":
        return None
    if "way" in said:
        return None if names else "owes"
    askings = ("whether", "", "count") if names else ("whether", "", "count", "who")
    return "owes" if said["ask"] in askings and not names[1:] else None


def _of_a_pair(said: Said, names: list[str]) -> str | None:
    if len(names) != 2 or not _has_only(said, "relation", "any"):
        return None
    if said["relation"] == "behind":
        names.reverse()
    if said["ask"] == "whether":
        return "ahead" if "past" in said else None
    return "ahead" if said["ask"] == "count" or (not said["ask"] and "counts" in said) else None


def _of_a_date(said: Said, names: list[str], scope: Said) -> str | None:
    ends = [said.pop("end", None), said.pop("last_time", None) and "last"]
    if nth := scope.pop("nth", None):
        ends.append({1: "first", "last": "last"}.get(nth, "?"))
    given = set(filter(None, ends))
    if len(given) != 1 or "?" in given or names[1:] or not _has_only(said, "figure", "any"):
        return None
    said["end"] = given.pop()
    said.setdefault("figure", "games")
    is_sensible = said["figure"] != "points" and (names or said["figure"] == "games")
    return "when" if is_sensible and "is_taken" not in said else None


def _settle_figure(said: Said, scope: Said) -> None:
    """What "last", "first", "top" and "games" mean depends on the words beside them."""
    is_of_one_game = scope.keys() & _ONE_GAME
    if "figure" not in said and (is_of_one_game or said.keys() & {"past", "counts", "way"}):
        end = said.pop("end", None)
        if is_of_one_game and "rank" in said:
            end = said.pop("rank")
        if end:
            said["figure"] = "wins" if end in ("first", "most") else "lasts"
    if "rank" in said and "way" not in said:
        said["way"] = said.pop("rank")
        said.setdefault("figure", "rank")
    if "plays" in said and not said.keys() & {"figure", "place"}:
        said["figure"] = "games"


def _of_two(said: Said, names: list[str]) -> str | None:
    is_plain = "figure" in said and _has_only(said, "figure", "way", "compares")
    return (
        "compared" if is_plain and len(names) == 2 and said["ask"] in ("who", "whether") else None
    )


def _of_a_ranking(said: Said, names: list[str]) -> str | None:
    is_fair = "is_praise" not in said or said.get("figure") in ("points", "catches")
    is_plain = "figure" in said and _has_only(said, "figure", "way", "table", "is_praise", "holds")
    return "most" if is_fair and is_plain and _asks_who(said, names) else None


def _of_a_figure(said: Said, names: list[str], scope: Said) -> str | None:
    ask, figure, is_past = said["ask"], said.get("figure"), "past" in said or bool(scope)
    if not _has_only(said, "figure", "any", "place") or names[1:] or ("place" in said and figure):
        return None
    if ask == "where":
        return "place of" if names and not figure and "place" not in said else None
    if ask in ("who", "") and not names and "counts" not in said and "any" not in said:
        said["place"] = said.get("place") or {"wins": 1, "lasts": "last"}.get(
            said.pop("figure", "")
        )
        return "placed" if said["place"] and is_past else None
    if not figure or "is_taken" in said:
        return None
    if not names:
        return "games" if ask == "count" and figure == "games" else None
    if ask == "whether":
        return "ever" if is_past else None
    is_implied = not ask and ("counts" in said or ("past" not in said and figure != "games"))
    return "count" if ask == "count" or is_implied else None
