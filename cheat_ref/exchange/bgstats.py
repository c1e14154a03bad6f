"""A link for each finished game that adds it to the BG Stats app."""

from collections.abc import Iterator
from datetime import datetime, time
from urllib.parse import quote

from cheat_ref.exchange.archive import Archive
from cheat_ref.ledger.amendments import Amendment
from cheat_ref.ledger.codec import dump_json
from cheat_ref.ledger.players import Players
from cheat_ref.ledger.records import Record

CHEAT_ON_BGG = 15832
_LINK = "https://app.bgstatsapp.com/createPlay.html?data="
_GAME = {"name": "Cheat", "sourceGameId": "cheat", "bggId": CHEAT_ON_BGG, "highestWins": True}


def write(archive: Archive) -> Iterator[str]:
    ids = {player.name: player.uuid for player in Players(archive.ledger).all()}
    for game, record in archive.records():
        if game.status != "finished" or game.void:
            continue
        ended, minutes = _timing(record)
        seats = (getattr(o, "seat", None) for move in record.moves[:1] for o in move.outcomes)
        starter = None if game.gaps else next(seats, None)
        results = zip(game.seats, game.possible_places, strict=True)
        play = {
            "sourceName": "cheat-ref",
            "sourcePlayId": game.uuid,
            "playDate": f"{ended:%Y-%m-%d %H:%M:%S}",  # by the table's clock, as the app reads it
            "durationMin": minutes,
            "location": "",
            "board": game.rules,
            "comments": f"{'Recorded with gaps. ' if game.gaps else ''}cheat-ref game {game.uuid}",
            "game": {**_GAME, "noPoints": not game.counts},
            "players": [
                {
                    "name": seat.name,
                    "sourcePlayerId": ids[seat.name],
                    "startPlayer": number == starter,
                    "winner": seat.place == 1,
                    "rank": seat.place if game.gaps else places.least,
                    "score": archive.points(game, seat) or 0,
                    "role": "",
                }
                for number, (seat, places) in enumerate(results)
            ],
        }
        yield f"{_LINK}{quote(dump_json(play), safe='')}\n"


def _timing(record: Record) -> tuple[datetime, int]:
    """When the game ended, and how many minutes it took, as far as the record can tell."""
    played = record.played or record.at
    said = [event.at for event in record.events if not isinstance(event.said, Amendment)]
    length = max([record.at, *said]) - record.at
    if not isinstance(played, datetime):
        return datetime.combine(played, time(12)), round(length.total_seconds() / 60)
    return played + length, round(length.total_seconds() / 60)
