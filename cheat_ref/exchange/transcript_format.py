"""The lossless transcript export, and importing any transcript."""

import json
from collections.abc import Iterable, Iterator
from datetime import datetime
from functools import lru_cache
from pathlib import Path

from msgspec.structs import replace

from cheat_ref.exchange import incoming
from cheat_ref.exchange.archive import Archive
from cheat_ref.exchange.incoming import Incoming, IncomingGame, Reading
from cheat_ref.game.deal import checked_players
from cheat_ref.game.live_game import LiveGame
from cheat_ref.game.statements import Edit, Statement, has_free_text
from cheat_ref.language.header import split_names, write_deal, write_settings
from cheat_ref.language.reader import LONGEST_LINE, Reader
from cheat_ref.language.transcript import (
    EXPORT_MARK,
    SourceLine,
    Transcript,
    misplaced_header,
    split_games,
)
from cheat_ref.language.writer import spelt_out
from cheat_ref.language.writer import write as write_line
from cheat_ref.ledger import codec
from cheat_ref.ledger.amendments import Amendment, Person
from cheat_ref.ledger.codec import dump_json
from cheat_ref.ledger.ids import id_from, new_uuid
from cheat_ref.ledger.older_data import with_its_rulings
from cheat_ref.ledger.records import Event, Opening, Record
from cheat_ref.rule_files import library
from cheat_ref.support import dates
from cheat_ref.support.dates import read_moment
from cheat_ref.support.errors import BadInput, Refusal, at_line
from cheat_ref.support.text import name_key, safe

_MARK_COLUMN = 34
_HEADINGS = {
    "player_events": "player-change",
    "league_events": "league-change",
    "rule_files": "rule-file",
}


def write(archive: Archive) -> Iterator[str]:
    yield "# Games of Cheat, exported by cheat-ref. `cheat-ref import` reads them back.\n"
    parts = archive.preamble().items()
    changes = [f"{_HEADINGS[key]}: {dump_json(each)}" for key, part in parts for each in part]
    for count, (_, record) in enumerate(archive.records()):
        if count:
            yield "---\n"
        yield "\n".join((*_header(record), *changes, "", *_statements(record))) + "\n"
        changes = []
    if changes:  # there was no game to carry them
        yield "\n".join((f"format-version: {incoming.EXPORT_VERSION}", *changes, ""))


def _header(record: Record) -> Iterator[str]:
    opening, rules = record.opening, record.opening.rules
    yield f"players: {', '.join(player.name for player in opening.players)}"
    # The nearest preset and the changes from it, so that no house-rule file is needed.
    yield f"rules: {rules.preset}"
    yield from write_settings(rules.options, library.preset_rules(rules.preset).options)
    if opening.played:
        yield f"date: {dates.to_iso(opening.played)}"
    yield f"format-version: {incoming.EXPORT_VERSION}"  # above all that an older version lacks
    if opening.setup:
        yield from write_deal(opening.setup)
    extras = {
        "final-places": opening.places and ", ".join(str(p or "?") for p in opening.places),
        "not-scored": "yes" if opening.friendly else None,
        "deal-secret": opening.secret,
        "deal-seed": opening.seed,
        "league-id": opening.league,
        "game-note": opening.note or None,
        "id": record.uuid,
        "entered-at": record.at.isoformat(),
        "player-ids": ", ".join(player.id for player in opening.players),
        "rules-name": rules.name,
        "rules-origins": dump_json(dict(rules.origins)),
    }
    yield from (f"{key}: {value}" for key, value in extras.items() if value is not None)
    yield from (f"rules-note: {note}" for note in rules.notes)
    said = 0
    for event in record.events:
        if isinstance(event.said, Amendment):
            body = dump_json(event.said)
            yield f"amended-after: {said} {event.at.isoformat()} {body}"
        else:
            said += 1


def _statements(record: Record) -> Iterator[str]:
    """Each as it was meant, so that corrections replay alike. A comment fills in who and what."""
    names = [player.name for player in record.opening.players]
    for event in record.events:
        if isinstance(said := event.said, Amendment):
            continue
        line = write_line(said, names)
        typed = f" {dump_json(event.typed)}" if event.typed != line else ""
        mark = f"{EXPORT_MARK} {event.at.isoformat()}{typed}"
        if has_free_text(said) or len(line) + len(mark) > LONGEST_LINE // 3:
            yield from (line, mark)
            continue
        full = said if isinstance(said, Edit) else spelt_out(said, event.ruled[0].outcomes)
        gloss = "" if full == said else f"# {write_line(full, names)}"
        yield f"{line:<11} {gloss}".ljust(_MARK_COLUMN) + f" {mark}"


def read(lines: Iterable[str], beside: Path, order: dates.Order | None) -> Incoming:
    """Each game, ruled on afresh, or a refusal where one does not hold."""
    for count, transcript in enumerate(split_games(lines, beside)):
        try:
            extras = {each.key: each.value for each in transcript.extras}
            version = int(extras.get("format-version", incoming.EXPORT_VERSION))
            if not count:
                yield Reading("a transcript", version)
            incoming.check_version(version)
            parts = {
                key: [json.loads(text) for text in _extras(transcript, heading)]
                for key, heading in _HEADINGS.items()
            }
            has_preamble = any(parts.values())
            if has_preamble or (not count and "format-version" in extras):
                yield incoming.preamble(version, parts.__getitem__)
            if transcript.header or transcript.lines or not has_preamble:
                game = _game(transcript, extras, order)
                yield game._replace(record=with_its_rulings(game.record)) if version == 2 else game
        except codec.MALFORMED as error:
            yield at_line(transcript.first_line, incoming.malformed(error))


def _extras(transcript: Transcript, key: str) -> list[str]:
    return [each.value for each in transcript.extras if each.key == key]


def _game(
    transcript: Transcript, extras: dict[str, str], order: dates.Order | None
) -> IncomingGame:
    at = read_moment(extras["entered-at"]) if "entered-at" in extras else dates.now()
    given = transcript.value("id")
    record = Record(id_from(given) if given else "", at, _opening(transcript, extras, order))
    events = list(_events(transcript, record))
    amendments = [text.split(" ", 2) for text in _extras(transcript, "amended-after")]
    for after, when, body in reversed(amendments):
        said = codec.decode_said(json.loads(body), len(record.names))
        if not isinstance(said, Amendment):
            raise ValueError("amended-after holds no amendment")
        events.insert(int(after), Event(read_moment(when), said))
    for event in events:
        record.add(event)
    if given:
        return IncomingGame(transcript.first_line, record)
    moves = dump_json([event.said for event in record.events])
    return IncomingGame(transcript.first_line, record, _identity(record) + moves)


def _identity(record: Record) -> str:
    """Has only the rules' name, since their file may have been edited between two imports."""
    opening, setup = record.opening, record.opening.setup
    names = [name_key(name) for name in record.names]
    dealt = [setup.dealer, setup.counts, setup.hands] if setup else opening.places
    return dump_json([names, opening.rules.name, dates.to_iso(opening.played), dealt])


def _opening(transcript: Transcript, extras: dict[str, str], order: dates.Order | None) -> Opening:
    """Built as JSON, so that it gets the same checks as any other export."""
    if "final-places" in extras:
        names = checked_players(split_names(transcript.value("players")))
        setup, rules = None, transcript.rules()
    else:
        setup = transcript.setup()
        names, rules = setup.players, setup.rules
    if not extras:
        people = tuple(Person("", name) for name in names)
        return Opening(people, rules, setup, played=transcript.played(order))
    rules = replace(
        rules,
        name=extras.get("rules-name", rules.name),
        origins=json.loads(extras["rules-origins"]) if "rules-origins" in extras else rules.origins,
        notes=tuple(_extras(transcript, "rules-note")) or rules.notes,
    )
    ids = split_names(extras.get("player-ids", "")) or [new_uuid() for _ in names]
    places = (None if p == "?" else int(p) for p in split_names(extras.get("final-places", "")))
    opening = Opening(
        tuple(Person(*each) for each in zip(ids, names, strict=True)),
        rules,
        setup,
        tuple(places) or None,
        transcript.played(order),
        extras.get("not-scored", "no").lower() == "yes",
        extras.get("deal-secret"),
        int(extras["deal-seed"]) if "deal-seed" in extras else None,
        extras.get("league-id"),
        extras.get("game-note", ""),
    )
    checked = codec.decode_opening(codec.encode_opening(opening))
    if "player-ids" in extras:
        return checked
    return replace(checked, players=tuple(Person("", name) for name in names))


def _events(transcript: Transcript, record: Record) -> Iterator[Event]:
    setup = record.opening.setup
    if setup is None:
        if transcript.lines:
            raise BadInput("A game with final-places: can have no statements.")
        return
    game = LiveGame(setup)
    reader = Reader(game)
    for line in transcript.lines:
        try:
            statement = reader.read(line.text)
            game.say(statement)
        except Refusal as refusal:
            raise at_line(line.number, misplaced_header(line) or refusal) from None
        at, typed = _stamp(transcript, line, statement, record)
        yield Event.of(at, statement, game, typed)


def _stamp(
    transcript: Transcript, line: SourceLine, said: Statement, record: Record
) -> tuple[datetime, str]:
    """When a line was typed and how, from its mark. A comment that is no mark is just a comment."""
    text, mark = line.text, transcript.marks.get(line.number + 1, "")
    if "#" in text and not has_free_text(said):
        text, mark = text.partition("#")[0], text
    when, _, typed = mark.partition(EXPORT_MARK)[2].strip().partition(" ")
    if when:
        try:
            return read_moment(when), _typed(typed, text)
        except codec.MALFORMED:
            pass
    return record.at, safe(line.text).strip()


@lru_cache(maxsize=4096)  # most lines are typed many times
def _typed(quoted: str, line: str) -> str:
    return codec.checked_text(json.loads(quoted) if quoted else line.strip())
