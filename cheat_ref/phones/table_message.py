"""What every phone is sent: the table as all can see it."""

from collections.abc import Sequence
from os.path import commonprefix
from typing import Any

from cheat_ref.game.cards import claim_words
from cheat_ref.game.outcomes import Judged
from cheat_ref.game.stored import Seat
from cheat_ref.game.view import View
from cheat_ref.league.race import race_words
from cheat_ref.league.standings import Standing
from cheat_ref.referee.offers import controls
from cheat_ref.referee.referee import Referee
from cheat_ref.referee.sitting import Reach, Sitting
from cheat_ref.referee.tap_timing import claim_moment, moment
from cheat_ref.support.text import counted, joined
from cheat_ref.views.announcements import placings
from cheat_ref.views.board import seat_remark
from cheat_ref.wording.game_log import sighting_words
from cheat_ref.wording.narration import allowed_words, faces, whoever
from cheat_ref.wording.rulebook import rules_page

_RECENT = 20
_LONGEST_LABEL = 8
_START = 3


def board(referee: Referee) -> dict[str, Any]:
    seen = referee.view()
    claim, sightings = seen.claim, referee.record.sightings
    return {
        "game": referee.number,
        "moment": moment(referee),
        "claim_moment": claim_moment(referee),
        "players": seen.names,
        "labels": _labels(seen.names),
        "virtual": seen.virtual,
        "calls_only": referee.table.calls_only,
        "controls": controls(referee.table),
        "state": seen.as_json(),
        "counts": [str(hand) for hand in (*seen.hands, seen.pile)],
        "remarks": [_remark(seen, seat) for seat in range(len(seen.names))],
        "headline": claim and f"{seen.names[claim.seat]} claims {claim_words(*claim[1:])}.",
        "next": allowed_words(seen),
        "ranks": referee.table.pack.sequence,
        "challenger": seen.challenge and whoever(seen.challenge.seat, seen.names),
        "challenge": seen.challenge and seen.challenge.kind,
        "call_word": seen.rules.options.call_word or "Cheat!",
        "recent": _recent(referee),
        "under": " ".join(
            faces(each.under) for each in referee.table.outcomes if isinstance(each, Judged)
        ),
        "correction": referee.correction(),
        "sighting": sighting_words(sightings[-1][1], referee.record) if sightings else "",
        "ending": _ending(referee) if seen.phase == "over" else None,
        "rules": rules_page(seen.rules, players=len(seen.names)),
    }


def _labels(names: Sequence[str]) -> list[str]:
    """Names for a narrow button. Beside Christophine, Christopher becomes Chr…pher."""
    short = [_shortened(name, [each for each in names if each != name]) for name in names]
    return [
        each if short.count(each) == 1 else f"{each[: _LONGEST_LABEL - 2]} {seat}"
        for seat, each in enumerate(short, 1)
    ]


def _shortened(name: str, others: Sequence[str]) -> str:
    if len(name) <= _LONGEST_LABEL:
        return name
    shared = max((len(commonprefix([name, other])) for other in others), default=0)  # noqa: RUF071
    if shared < _LONGEST_LABEL - 1:
        return f"{name[: _LONGEST_LABEL - 1].rstrip()}…"
    size = _LONGEST_LABEL - _START - 1
    start = min(shared - size // 2, len(name) - size)
    return f"{name[:_START]}…{name[start : start + size].strip()}"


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
    if (remark := seat_remark(seen, seat).text) or seat not in seen.nearly_out:
        return remark
    return "last cards!" if seen.hands[seat].least else "no cards"


def _ending(referee: Referee) -> dict[str, Any]:
    record = referee.record
    if not record.places:
        return {"headline": "The game was abandoned.", "places": [], "scores": []}
    rows = placings(record)
    winners = [each.name for each in rows if each.tally.place == 1]
    losers = [each.name for each in rows if each.tally.last]
    headline = f"{joined(winners)} won!" if winners else "The game is over."
    if losers and (referee.table.options.play_until == "loser" or not winners):
        headline = f"{joined(losers)} lost!"
    return {
        "headline": headline,
        "places": [(each.place, each.name, each.points) for each in rows],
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
