"""What every phone is sent: the table as all can see it."""

from collections.abc import Sequence
from typing import Any

from cheat_ref.game.cards import claim_words
from cheat_ref.game.outcomes import Judged
from cheat_ref.game.stored import Seat
from cheat_ref.game.view import View
from cheat_ref.league.points import points
from cheat_ref.league.race import race_words
from cheat_ref.league.standings import Standing
from cheat_ref.ledger.summaries import claims_of, tallies_of
from cheat_ref.phones.short_names import short_names
from cheat_ref.referee.offers import controls
from cheat_ref.referee.referee import Referee
from cheat_ref.referee.sitting import Reach, Sitting
from cheat_ref.referee.tap_timing import claim_moment, moment
from cheat_ref.support.text import counted, joined, ordinal
from cheat_ref.wording.game_log import sighting_words
from cheat_ref.wording.narration import allowed_words, faces, whoever
from cheat_ref.wording.rulebook import rules_page

_RECENT = 20


def board(referee: Referee) -> dict[str, Any]:
    seen = referee.view()
    claim, sightings = seen.claim, referee.record.sightings
    return {
        "game": referee.number,
        "moment": moment(referee),
        "claim_moment": claim_moment(referee),
        "players": seen.names,
        "labels": short_names(seen.names),
        "virtual": seen.virtual,
        "calls_only": referee.table.calls_only,
        "controls": controls(referee.table),
        "state": seen.as_json(),
        "counts": [str(hand) for hand in (*seen.hands, seen.pile)],
        "remarks": [_remark(seen, seat) for seat in range(len(seen.names))],
        "headline": claim and f"{seen.names[claim.seat]} claims {claim_words(*claim[1:])}.",
        "abandoned": seen.abandoned,
        "next": allowed_words(seen),
        "ranks": referee.table.pack.sequence,
        "passed": [seen.names[each] for each in sorted(seen.passed)],
        "left": [seen.names[each] for each in seen.left],
        "challenger": seen.challenge and whoever(seen.challenge.seat, seen.names),
        "challenge": seen.challenge and seen.challenge.kind,
        "call_word": seen.rules.options.call_word or "Cheat!",
        "recent": _recent(referee),
        "under": " ".join(
            faces(each.under) for each in referee.table.outcomes if isinstance(each, Judged)
        ),
        "correction": referee.correction(),
        "cards_shown": bool(sightings),
        "sighting": sighting_words(sightings[-1][1], referee.record) if sightings else "",
        "ending": _ending(referee) if seen.phase == "over" else None,
        "rules": rules_page(seen.rules, players=len(seen.names)),
    }


def _recent(referee: Referee) -> list[dict[str, object]]:
    moves = referee.record.moves
    first = max(0, len(moves) - _RECENT)
    told = zip(moves[first:], referee.recent_sentences(_RECENT), strict=True)
    return [
        {
            "number": number,
            "text": text,
            "is_verdict": any(isinstance(each, Judged) for each in move.outcomes),
        }
        for number, (move, text) in enumerate(told, first + 1)
    ]


def _remark(seen: View, seat: Seat) -> str:
    if seat in seen.places:
        return ordinal(seen.places[seat])
    for word, seats in (("left", seen.left), ("sits out", seen.away), ("passed", seen.passed)):
        if seat in seats:
            return word
    if seat not in seen.nearly_out:
        return ""
    hand = seen.hands[seat]
    return "last cards!" if hand.least else "out?" if hand.most else "no cards"


def _ending(referee: Referee) -> dict[str, Any]:
    record, options = referee.record, referee.table.options
    if not record.places:
        return {"headline": "The game was abandoned.", "places": [], "scores": []}
    seats = tallies_of(record, claims_of(record.moves))
    tallies = list(zip(record.names, seats, strict=True))
    winners = [name for name, tally in tallies if tally.place == 1]
    losers = [name for name, tally in tallies if tally.last]
    headline = f"{joined(winners)} won!" if winners else "The game is over."
    if losers and (options.play_until == "loser" or not winners):
        headline = f"{joined(losers)} lost!"
    return {
        "headline": headline,
        "places": [
            (
                ordinal(tally.place) if tally.place else "?",
                name,
                "" if record.friendly else counted(points(tally, seats, options), "point"),
            )
            for name, tally in sorted(tallies, key=lambda each: (each[1].last, each[1].place or 99))
        ],
        "scores": [] if record.friendly else score_tables(Sitting(referee, Reach.TABLE))[:1],
    }


def score_tables(sitting: Sitting) -> list[dict[str, object]]:
    """Of the game's season, if it is in a league, and of tonight."""
    tables = []
    if race := sitting.race():
        words = " ".join((race_words(race.season), *race.notes))
        tables.append(_table(race.season.title, race.season.table(), words))
    if scores := sitting.scores(tonight=True):
        tables.append(_table("Tonight", scores.players, ""))
    return tables


def _table(heading: str, players: Sequence[Standing], race: str) -> dict[str, object]:
    rows = [(each.position, each.name, counted(each.points, "point")) for each in players]
    return {"heading": heading, "rows": rows, "race": race}
