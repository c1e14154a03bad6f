"""The plays that people log in BG Stats, and on BoardGameGeek. Its CSV is read as a sheet."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, TextIO
from xml.parsers import expat

import msgspec

from cheat_ref.exchange.incoming import (
    Caution,
    ImportOptions,
    Incoming,
    Reading,
)
from cheat_ref.exchange.json_document import JsonDocument
from cheat_ref.exchange.logged_games import games_of, wanted_games
from cheat_ref.exchange.logged_results import Entry, LoggedGame
from cheat_ref.exchange.sheets.date_cells import settle_order
from cheat_ref.exchange.sheets.headings import Role
from cheat_ref.ledger.ids import logged_id
from cheat_ref.support.errors import BadInput, at_line
from cheat_ref.support.text import name_key

CHEAT_ON_BGG = 15832
_LIARS_DICE_ON_BGG = 45  # which is also sold as Bluff
_LONGEST_XML = 25 << 20
_DEEPEST_XML = 20
_Id = int | float | str  # the programs that write these files differ on how to write a number


class _Named(msgspec.Struct, rename="camel"):
    """A player or a game."""

    id: _Id
    name: str | None = ""
    is_anonymous: bool | int | None = False
    bgg_id: _Id | None = None


class _StatsSeat(msgspec.Struct, rename="camel"):
    player_ref_id: _Id
    winner: bool | int | None = False
    rank: _Id | None = None
    score: _Id | None = None


class _StatsPlay(msgspec.Struct, rename="camel"):
    game_ref_id: _Id
    uuid: str = ""
    play_date: str | None = ""
    ignored: bool | int | None = False
    incomplete: bool | int | None = False
    manual_winner: bool | int | None = False  # so the scores didn't decide it
    meta_data: Any = ""  # JSON within a string
    player_scores: list[_StatsSeat] = []


def read_bg_stats(document: JsonDocument, choices: ImportOptions) -> Incoming:
    kinds = {"players": _Named, "games": _Named, "plays": _StatsPlay}
    found: dict[str, list[tuple[int, Any]]] = {key: [] for key in kinds}
    for key in kinds:
        for line, data in document.items(key):
            try:
                found[key].append((line, msgspec.convert(data, kinds[key])))
            except msgspec.ValidationError as error:
                message = f"One of the {key} is not as BG Stats writes them ({error})."
                raise at_line(line, BadInput(message, "Export it again.")) from None
    names = dict(_players([each for _, each in found["players"]]))
    titles = {each.id: _title(each.name or "", each.bgg_id, choices) for _, each in found["games"]}
    log = [_bg_stats_play(line, each, names, titles) for line, each in found["plays"]]
    return _games("a BG Stats export", log, choices)


def _players(players: Sequence[_Named]) -> Iterator[tuple[_Id, str]]:
    """Two people who have one name there stay two here."""
    seen = Counter[str]()
    for player in sorted(players, key=lambda each: str(each.id).zfill(20)):
        name = "guest" if player.is_anonymous else (player.name or "").strip() or "guest"
        seen[key := name_key(name)] += 1
        yield player.id, name if seen[key] == 1 or key == "guest" else f"{name} {seen[key]}"


def _bg_stats_play(
    line: int, logged: _StatsPlay, names: dict[_Id, str], titles: dict[_Id, str]
) -> LoggedGame:
    entries = []
    for seat in logged.player_scores:
        if seat.player_ref_id not in names:
            message = "This play has a player who isn't in the export's list."
            raise at_line(line, BadInput(message, "Export it again."))
        score = "" if logged.manual_winner or seat.score is None else str(seat.score)
        rank = "" if str(seat.rank) in ("None", "0", "0.0") else str(seat.rank)
        entries += _seat(names[seat.player_ref_id], bool(seat.winner), score, rank)
    is_marked = re.search(r"(?i)incomplete\W+(?:1|true)", str(logged.meta_data))
    about: dict[Role, str] = {
        "date": logged.play_date or "",
        "title": titles.get(logged.game_ref_id) or "unnamed",
        "id": logged.uuid and logged_id("BG Stats", logged.uuid.lower()),
        "unfinished": "1" if logged.ignored or logged.incomplete or is_marked else "",
    }
    return LoggedGame(line, entries, about)


def read_bgg(file: TextIO, choices: ImportOptions) -> Incoming:
    text = file.read(_LONGEST_XML + 1)
    if len(text) > _LONGEST_XML or text.count("<") > 600_000 or re.search("<[^<]{131072}", text):
        message = "This XML is over a limit: 25 MB, 600,000 tags, or 128 KB for one of them."
        raise BadInput(message, "Export a year at a time.")
    parser, log, path, root = (
        expat.ParserCreate(),
        list[LoggedGame](),
        list[str](),
        dict[str, str](),
    )

    def refuse_entities(*_: object) -> None:
        message = "This XML has a DOCTYPE, which could define entities, so it is not read."
        raise BadInput(message, "Save the plays from BoardGameGeek again.")

    def start(tag: str, given: dict[str, str]) -> None:
        path.append(tag)
        if path[0] != "plays" or len(path) > _DEEPEST_XML:
            raise BadInput(
                "This XML is not a list of plays from BoardGameGeek.", "Save a sheet as CSV."
            )
        if path == ["plays"]:
            root.update(given)
        elif path == ["plays", "play"]:
            log.append(_bgg_play(parser.CurrentLineNumber, given))
        elif path[1:] == ["play", "item"]:
            log[-1].about["title"] = _title(given.get("name", ""), given.get("objectid"), choices)
        elif path[1:] == ["play", "players", "player"]:
            name = given.get("name", "").strip() or given.get("username") or "guest"
            has_won = given.get("win") in ("1", "true")
            log[-1].entries.extend(_seat(name, has_won, given.get("score", "")))

    parser.StartDoctypeDeclHandler = refuse_entities
    parser.StartElementHandler, parser.EndElementHandler = start, lambda tag: path.pop()
    try:
        parser.Parse(text.lstrip(), True)
    except expat.ExpatError as error:
        message = f"This XML is broken: {expat.ErrorString(error.code)}."
        raise at_line(
            error.lineno, BadInput(message, "Save each page again, as its own file.")
        ) from None
    yield from _games("plays from BoardGameGeek", log, choices)
    if re.fullmatch(r"[0-9]{1,9}", total := root.get("total", "")) and int(total) > len(log):
        yield Caution(f"This page has {len(log):,} of {int(total):,} plays. Import the others too.")


def _bgg_play(line: int, given: dict[str, str]) -> LoggedGame:
    about: dict[Role, str] = {
        "date": given.get("date", "").replace("0000-00-00", ""),
        "title": "unnamed",
        "id": given.get("id", "") and logged_id("BGG", given["id"]),
        "quantity": given.get("quantity", ""),
        "unfinished": "1" if "1" in (given.get("incomplete"), given.get("nowinstats")) else "",
    }
    return LoggedGame(line, [], about)


def _title(name: str, bgg_id: object, choices: ImportOptions) -> str:
    known = {str(CHEAT_ON_BGG): "Cheat", str(_LIARS_DICE_ON_BGG): "Liar's Dice"}
    return (name if choices.game_name else known.get(str(bgg_id), name)) or "unnamed"


def _seat(name: str, has_won: bool, score: str, rank: str = "") -> list[Entry]:
    return [
        Entry(name, "seat", column="name"),
        Entry(name, "won", str(int(has_won)), column="win"),
        Entry(name, "place", rank, column="rank"),
        Entry(name, "score", score, column="score"),
    ]


def _games(source: str, log: list[LoggedGame], choices: ImportOptions) -> Incoming:
    log, cautions = wanted_games(log, choices, is_from_app=True)
    order = choices.order or settle_order((logged.line, logged.about["date"]) for logged in log)
    yield Reading(f"{source}; scored by {choices.rules.name} rules", games=len(log))
    yield from cautions
    values = choices.values if choices.values in ("points", "cards-left") else None
    yield from games_of(log, choices, values, order)
