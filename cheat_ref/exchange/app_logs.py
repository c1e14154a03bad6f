"""The plays that people log in BG Stats, and on BoardGameGeek. Its CSV is read as a sheet."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple, TextIO, TypeVar
from xml.parsers import expat

import msgspec

from cheat_ref.exchange.incoming import Caution, ImportOptions, Incoming, Reading
from cheat_ref.exchange.json_document import JsonDocument
from cheat_ref.exchange.logged_games import games_of, settled, title_on_bgg, wanted_games
from cheat_ref.exchange.logged_names import BG_STATS, BGG, AppPeople
from cheat_ref.exchange.logged_results import Entry, LoggedGame
from cheat_ref.exchange.proposal import confirmed
from cheat_ref.exchange.sheets.cells import as_number
from cheat_ref.exchange.sheets.headings import Role
from cheat_ref.ledger.ids import logged_id
from cheat_ref.support.errors import BadInput, at_line

# In the play's `metaData`, or in the comment that our link gave it.
_OUR_ID = re.compile(
    r"(?i)(?:sourcePlayId|cheat-ref game)\W+([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})"
)
_HIGHEST_WINS = {1: True, 2: False}  # by a play's own `scoringSetting`
_LONGEST_XML = 25 << 20
_DEEPEST_XML = 20
_Id = int | float | str  # the programs that write these files differ on how to write a number
_T = TypeVar("_T")


class _Named(msgspec.Struct, rename="camel"):
    """A player or a game."""

    id: _Id
    name: str | None = ""
    uuid: str | None = ""
    is_anonymous: bool | int | None = False
    is_npc: bool | int | None = False
    highest_wins: bool | int | None = None
    meta_data: Any = ""
    bgg_id: _Id | None = None


class _Seat(NamedTuple):
    name: str
    has_won: bool
    score: str
    rank: str = ""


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
    scoring_setting: _Id | None = 0
    meta_data: Any = ""  # JSON within a string
    comments: str | None = ""
    source_play_id: _Id | None = ""
    player_scores: list[_StatsSeat] = []


def _listed(document: JsonDocument, key: str, kind: type[_T]) -> Iterator[tuple[int, _T]]:
    for line, data in document.items(key):
        try:
            yield line, msgspec.convert(data, kind)
        except msgspec.ValidationError as error:
            message = f"One of the {key} is not as BG Stats writes them ({error})."
            raise at_line(line, BadInput(message, "Export it again.")) from None


def read_bg_stats(document: JsonDocument, choices: ImportOptions) -> Incoming:
    players = [each for _, each in _listed(document, "players", _Named)]
    games = {each.id: each for _, each in _listed(document, "games", _Named)}
    people, names = AppPeople(BG_STATS, choices), {}
    for player in sorted(players, key=lambda each: str(each.id).zfill(20)):
        is_nobody = player.is_anonymous or player.is_npc or _is_set("isNpc", player.meta_data)
        name = "guest" if is_nobody else (player.name or "").strip() or "guest"
        names[player.id] = people.name((player.uuid or f"{player.id} {name}").lower(), name)
    log = [
        _bg_stats_play(line, each, names, games.get(each.game_ref_id), choices)
        for line, each in _listed(document, "plays", _StatsPlay)
    ]
    return _games("a BG Stats export", log, people, choices)


def _is_set(key: str, meta_data: object) -> bool:
    return bool(re.search(rf"(?i){key}\W+(?:1|true)", str(meta_data)))


def _bg_stats_play(
    line: int, play: _StatsPlay, names: dict[_Id, str], game: _Named | None, choices: ImportOptions
) -> LoggedGame:
    seats = []
    for seat in play.player_scores:
        if seat.player_ref_id not in names:
            message = "This play has a player who isn't in the export's list."
            raise at_line(line, BadInput(message, "Export it again."))
        score = "" if play.manual_winner or seat.score is None else str(seat.score)
        rank = "" if str(seat.rank) in ("None", "0", "0.0") else str(seat.rank)
        seats.append(_Seat(names[seat.player_ref_id], bool(seat.winner), score, rank))
    usual = game.highest_wins if game else None
    highest_wins = _HIGHEST_WINS.get(int(as_number(str(play.scoring_setting)) or 0), usual)
    ours = _OUR_ID.search(f"{play.meta_data} {play.comments} sourcePlayId {play.source_play_id}")
    is_unfinished = play.ignored or play.incomplete or _is_set("incomplete", play.meta_data)
    about: dict[Role, str] = {
        "date": play.play_date or "",
        "title": title_on_bgg(game.name or "", game.bgg_id, choices) if game else "unnamed",
        "id": ours[1] if ours else play.uuid and logged_id("BG Stats", play.uuid.lower()),
        "unfinished": "1" if is_unfinished else "",
    }
    return LoggedGame(line, _entries(seats, highest_wins, choices), about)


def read_bgg(file: TextIO, choices: ImportOptions) -> Incoming:
    text = file.read(_LONGEST_XML + 1)
    if len(text) > _LONGEST_XML or text.count("<") > 600_000 or re.search("<[^<]{131072}", text):
        message = "This XML is over a limit: 25 MB, 600,000 tags, or 128 KB for one of them."
        raise BadInput(message, "Export a year at a time.")
    parser, people = expat.ParserCreate(), AppPeople(BGG, choices)
    plays: list[tuple[int, dict[Role, str], list[_Seat]]] = []
    path: list[str] = []
    root: dict[str, str] = {}

    def refuse_entities(*_: object) -> None:
        message = "This XML has a DOCTYPE, which could define entities, so it is not read."
        raise BadInput(message, "Save the plays from BoardGameGeek again.")

    def start(tag: str, given: dict[str, str]) -> None:
        path.append(tag)
        if path[0] != "plays" or len(path) > _DEEPEST_XML:
            message = "This XML is not a list of plays from BoardGameGeek."
            raise BadInput(message, "Save a sheet as CSV.")
        if path == ["plays"]:
            root.update(given)
        elif path[1:] == ["play"]:
            plays.append((parser.CurrentLineNumber, _about_bgg_play(given), []))
        elif path[1:] == ["play", "item"]:
            _, about, _ = plays[-1]
            about["title"] = title_on_bgg(given.get("name", ""), given.get("objectid"), choices)
        elif path[1:] == ["play", "players", "player"]:
            name = given.get("name", "").strip() or given.get("username") or "guest"
            name = people.name(given.get("username", "").lower(), name)
            _, _, seats = plays[-1]
            seats.append(_Seat(name, given.get("win") in ("1", "true"), given.get("score", "")))

    parser.StartDoctypeDeclHandler = refuse_entities
    parser.StartElementHandler, parser.EndElementHandler = start, lambda tag: path.pop()
    try:
        parser.Parse(text.lstrip(), True)
    except expat.ExpatError as error:
        message = f"This XML is broken: {expat.ErrorString(error.code)}."
        advice = "Save each page again, as its own file."
        raise at_line(error.lineno, BadInput(message, advice)) from None
    log = [LoggedGame(line, _entries(seats, None, choices), about) for line, about, seats in plays]
    yield from _games("plays from BoardGameGeek", log, people, choices)
    if re.fullmatch(r"[0-9]{1,9}", total := root.get("total", "")) and int(total) > len(log):
        yield Caution(f"This page has {len(log):,} of {int(total):,} plays. Import the others too.")


def _about_bgg_play(given: dict[str, str]) -> dict[Role, str]:
    return {
        "date": given.get("date", "").replace("0000-00-00", ""),
        "title": "unnamed",
        "id": given.get("id", "") and logged_id("BGG", given["id"]),
        "quantity": given.get("quantity", ""),
        "unfinished": "1" if "1" in (given.get("incomplete"), given.get("nowinstats")) else "",
    }


def _sum_of(score: str) -> float | None:
    """The app keeps a score as it was typed, which may be `3+4`."""
    terms = [as_number(term) for term in re.split(r"(?<=\d)(?=[+-])", score[:200].replace(" ", ""))]
    return None if None in terms else sum(filter(None, terms))


def _entries(seats: list[_Seat], highest_wins: int | None, choices: ImportOptions) -> list[Entry]:
    ranks = [seat.rank for seat in seats]
    if len({*ranks}) == 1:  # with everyone first, nobody was ranked
        ranks = _by_scores(seats, highest_wins, choices)
    entries = []
    for seat, rank in zip(seats, ranks, strict=True):
        entries.append(Entry(seat.name, "seat", column="name"))
        entries.append(Entry(seat.name, "won", str(int(seat.has_won)), column="win"))
        entries.append(Entry(seat.name, "place", rank, column="rank"))
    return entries


def _by_scores(seats: list[_Seat], highest_wins: int | None, choices: ImportOptions) -> list[str]:
    """Everyone's place, if all have a score and the winners have the best. Otherwise none."""
    scores = [score for seat in seats if (score := _sum_of(seat.score)) is not None]
    winners = [seat.has_won for seat in seats]
    chosen = {"points": True, "cards-left": False}.get(choices.values or "")
    ways = [way for way in (highest_wins, chosen) if way is not None][-1:] or [True, False]
    for is_high in ways if len(scores) == len(seats) and len({*scores}) > 1 else ():
        merit = [(-s if is_high else s, not won) for s, won in zip(scores, winners, strict=True)]
        places = [1 + sum(other < each for other in merit) for each in merit]
        if [place == 1 for place in places] == winners or (chosen is not None and not any(winners)):
            return list(map(str, places))
    return [""] * len(seats)


def _games(
    source: str, log: list[LoggedGame], people: AppPeople, choices: ImportOptions
) -> Incoming:
    key = f"names in {source}"
    choices = choices.after(choices.remembered.get(key, ()))
    log, notes = wanted_games(log, choices, is_from_app=True)
    choices, guesses = settled(log, choices.with_guesses(people.guesses))
    renames = [flag for flag in choices.flags() if flag[0] == "--rename"]
    memory = {**people.memory, **({key: renames} if renames else {})}
    words = f"{source}; scored by {choices.rules.name} rules"
    reading = Reading(words, memory=memory, games=len(log))
    games = games_of(log, choices._replace(values=None))
    return confirmed([reading, *people.guesses, *guesses, *notes, *games], choices, renames)
