"""Which kind of question the parts of `record.grammar` add up to, if any."""

from typing import Any, TypeAlias

Said: TypeAlias = dict[str, Any]

SCOPE_SLOTS = (
    *(
        "nights_ago",
        "last_night",
        "weekend",
        "back",
        "unit",
        "spans",
        "last_games",
        "date",
        "month",
        "year",
    ),
    *("is_past", "since", "after", "before", "until", "season", "league", "in_league", "rules"),
    *("ever", "game", "nth"),
)
_OF_A_SEASON = {"season", "league", "in_league"}
_HARMLESS = {"ask", "past", "is_within", "counts", "plays", "finishes", "is_taken"}


def kind_of(said: Said, names: list[str], scope: Said) -> str | None:
    """The three are rewritten to say the same in the kind's own terms."""
    if "owes" in said:
        return _of_debts(said, names)
    if "relation" in said:
        return _of_a_pair(said, names)
    if "title" in said or _is_a_season_won(said, scope):
        is_plain = (
            _has_only(said, "title", "holds", "figure") and said.get("figure", "wins") == "wins"
        )
        kinds = {("who", 0): "champion", ("", 0): "champion", ("whether", 1): "is champion"}
        return kinds.get((said["ask"], len(names))) if is_plain else None
    if said["ask"] == "when" or (not said["ask"] and names and said.keys() & {"end", "last_time"}):
        return _of_a_date(said, names, scope)
    if said.pop("last_time", None):
        scope["last_night"] = "yes"
    _settle_figure(said, scope)
    if "more" in said and said.pop("of_all", None):
        said["way"] = said.pop("more")
    if "more" in said:
        said["way"] = said.pop("more")
        is_plain = (
            len(names) == 2 and "figure" in said and _has_only(said, "figure", "way", "compares")
        )
        return (
            {"who": "which of two", "whether": "more than"}.get(said["ask"]) if is_plain else None
        )
    return _of_a_ranking(said, names) if "way" in said else _of_a_figure(said, names, scope)


def _has_only(said: Said, *slots: str) -> bool:
    return said.keys() <= {*_HARMLESS, *slots}


def _is_a_season_won(said: Said, scope: Said) -> bool:
    """As in "Did Bo win last season?", but not with "in", "a game" or "this season"."""
    is_of_a_game = said.keys() & {
        "is_within",
        "any",
        "plays",
        "way",
        "more",
        "counts",
        "end",
        "rank",
    }
    is_a_season = scope and scope.keys() <= _OF_A_SEASON and scope.get("season") != "current"
    is_asked = said["ask"] in ("who", "whether") or (not said["ask"] and "past" not in said)
    return bool(said.get("figure") == "wins" and is_a_season and is_asked and not is_of_a_game)


def _of_debts(said: Said, names: list[str]) -> str | None:
    if not _has_only(said, "owes", "of_debts", "any", "way") or said.get("way") == "fewest":
        return None
    if "way" in said:
        return None if names else "owes most"
    if said["ask"] == "whether":
        return {0: "anyone owes", 1: "does owe"}.get(len(names))
    if said["ask"] in ("who", "", "count") and not names:
        return "owes what"
    return "owes" if len(names) == 1 and said["ask"] in ("", "count") else None


def _of_a_pair(said: Said, names: list[str]) -> str | None:
    if len(names) != 2 or not _has_only(said, "relation", "any"):
        return None
    if said["relation"] == "behind":
        names.reverse()
    if said["ask"] == "whether":
        return "ever ahead" if "past" in said else None
    return "ahead" if said["ask"] == "count" or (not said["ask"] and "counts" in said) else None


def _of_a_date(said: Said, names: list[str], scope: Said) -> str | None:
    ends = [said.pop("end", None), said.pop("last_time", None) and "last"]
    ends += [{1: "first", "last": "last"}.get(nth, "?")] if (nth := scope.pop("nth", None)) else []
    given = set(filter(None, ends))
    if len(given) != 1 or "?" in given or names[1:] or not _has_only(said, "figure", "any"):
        return None
    said["end"] = given.pop()
    said.setdefault("figure", "games")
    is_sensible = said["figure"] != "points" and (names or said["figure"] == "games")
    return "when" if is_sensible and "is_taken" not in said else None


def _settle_figure(said: Said, scope: Said) -> None:
    """What "last", "first", "top" and "games" mean depends on the words beside them."""
    is_of_a_result = scope.keys() & {"game", "nth"} or said.keys() & {"past", "counts", "way"}
    if "figure" not in said and is_of_a_result:
        end = said.pop("end", None)
        if scope.keys() & {"game", "nth"} and "rank" in said:
            end = {"most": "first", "fewest": "last"}[said.pop("rank")]
        said |= {"figure": {"first": "wins", "last": "lasts"}[end]} if end else {}
    if "rank" in said and "way" not in said:
        said["way"] = said.pop("rank")
        said.setdefault("figure", "rank")
    if "plays" in said and not said.keys() & {"figure", "place"}:
        said["figure"] = "games"


def _of_a_ranking(said: Said, names: list[str]) -> str | None:
    is_fair = "is_praise" not in said or said.get("figure") in ("points", "catches")
    if "figure" not in said or not (
        is_fair and _has_only(said, "figure", "way", "table", "is_praise", "holds")
    ):
        return None
    kinds = {("who", 0): "most", ("", 0): "most", ("whether", 1): "has most"}
    return kinds.get((said["ask"], len(names)))


def _of_a_figure(said: Said, names: list[str], scope: Said) -> str | None:
    ask, figure, is_past = said["ask"], said.get("figure"), "past" in said or bool(scope)
    if not _has_only(said, "figure", "any", "place") or names[1:] or ("place" in said and figure):
        return None
    if ask == "where":
        return "place of" if names and not figure and "place" not in said else None
    if ask in ("who", "") and not names and "counts" not in said and "any" not in said:
        place = said.get("place") or {"wins": 1, "lasts": "last"}.get(said.pop("figure", ""))
        said["place"] = place
        return "placed" if place and is_past else None
    if not figure or "is_taken" in said:
        return None
    if ask == "whether":
        return "ever" if names and is_past else None
    if ask == "count" or (not ask and names and "past" not in said and figure != "games"):
        return "count" if names else "games" if figure == "games" else None
    return "count" if not ask and names and "counts" in said else None
