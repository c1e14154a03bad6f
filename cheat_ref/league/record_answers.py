"""Answering a question about past games, from the figures behind `scoreboard` and `stats`."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

from cheat_ref.answers.response import Answer, Verdict
from cheat_ref.language.money import total_of
from cheat_ref.language.questions.record_kinds import RecordQuestion
from cheat_ref.league.forfeits import by_player, owed_words, unpaid
from cheat_ref.league.points import tidy
from cheat_ref.league.race import race_words
from cheat_ref.league.scopes import Covered, covered, league_for
from cheat_ref.league.seasons import seasons_of
from cheat_ref.league.standings import Standing, times_ahead
from cheat_ref.ledger.database import Ledger
from cheat_ref.ledger.listing import GameSummary, SeatSummary
from cheat_ref.ledger.players import Players
from cheat_ref.ledger.records import Record
from cheat_ref.ledger.summaries import Tally, claims_of, tallies_of
from cheat_ref.support.dates import date_words
from cheat_ref.support.errors import BadInput, Refusal
from cheat_ref.support.text import counted, joined, name_key, ordinal, truthy

_AS_STANDINGS = ("table", "most", "compared", "count", "games")


class _Figure(NamedTuple):
    noun: str
    plural: str
    did: str  # once, to follow a name
    of: Callable[[Tally], int]  # one seat's share


_OF_CALLS = {
    "catches": _Figure("catch", "catches", "caught a lie", lambda seat: seat.catches),
    "caught": _Figure("time caught", "times caught", "was caught", lambda seat: seat.caught),
    "wrong": _Figure("wrong call", "wrong calls", "called wrongly", lambda s: s.calls - s.catches),
}
_FIGURES = {
    "games": _Figure("game", "games", "played", lambda _: 1),
    "wins": _Figure("win", "wins", "won", lambda seat: seat.place == 1),
    "points": _Figure("point", "points", "scored", lambda _: 0),  # only a table has these
    "lasts": _Figure("last place", "last places", "came last", lambda seat: seat.last),
    **_OF_CALLS,
}


def _may_hide(figure: str, game: GameSummary, seat: SeatSummary) -> bool:
    """Whether the seat's true share could be more."""
    if figure in _OF_CALLS:
        return game.gaps or game.deal == "result"
    if seat.place or figure == "games":
        return False
    return not any(map(_FIGURES[figure].of, game.seats))


def _said(verdict: Verdict, ruling: str, *details: object) -> Answer:
    return Answer((), "The record", ruling, tuple(truthy(details)), verdict=verdict)


def _names(names: Sequence[str]) -> Verdict:
    return names[0] if len(names) == 1 else sorted(names, key=name_key) or None


def _unsure_words(games: Sequence[GameSummary]) -> str:
    return f"That is not known for {counted(len(games), 'game')}." if games else ""


class _Inquiry:
    def __init__(self, ledger: Ledger, question: RecordQuestion, at_table: Record | None) -> None:
        self.ledger, self.question, self.at_table = ledger, question, at_table
        self.scope, self.who, self.other = question.scope, question.who, question.other
        self.key = "points" if question.figure == "rank" else question.figure
        self.pick = max if question.way == "most" else min

    @cached_property
    def cover(self) -> Covered:
        """Someone who is not in the league is asked about in all their games."""
        cover = covered(self.ledger, self.scope, self.at_table, self.question.kind in _AS_STANDINGS)
        everyone = {s.name for each in cover.found.seasons for g in each.games for s in g.seats}
        if everyone and self.who and self.who not in everyone:
            return covered(self.ledger, self.scope, self.at_table, as_standings=False)
        return cover

    @cached_property
    def rows(self) -> list[Standing]:
        return self.cover.found.table(rated=False)

    def _sum(self, row: Standing) -> float:
        return row.points if self.key == "points" else sum(map(_FIGURES[self.key].of, row.seats))

    def _total(self, name: str) -> float:
        return next((self._sum(row) for row in self.rows if row.name == name), 0)

    def _counted(self, count: float) -> str:
        return counted(count, _FIGURES[self.key].noun, _FIGURES[self.key].plural)

    def _unsure(self, games: Sequence[GameSummary], *names: str) -> list[GameSummary]:
        return [
            game
            for game in games
            if any(seat.name in names and _may_hide(self.key, game, seat) for seat in game.seats)
        ]

    def _either(self, verdict: Verdict, is_so: bool, ruling: str, *details: object) -> Answer:
        """The verdict or, where that is what was asked, whether it is so."""
        if self.question.is_yes_or_no:
            verdict, ruling = ("yes", f"Yes. {ruling}") if is_so else ("no", f"No. {ruling}")
        return _said(verdict, ruling, *details)

    def _extreme(self, rows: Sequence[Standing]) -> tuple[list[str], str]:
        way, plural = self.question.way, _FIGURES[self.key].plural
        if self.question.figure == "rank":
            end, rank = ("top", 1) if way == "most" else ("bottom", rows[-1].rank)
            chosen = [row for row in rows if row.rank == rank]
            names = [row.name for row in chosen]
            verb = "are level at the" if names[1:] else "is"
            return names, f"{joined(names)} {verb} {end}, with {self._counted(chosen[0].points)}."
        totals = {row.name: self._sum(row) for row in rows}
        if way == "most" and not any(totals.values()):
            return [], f"Nobody has any {plural} on record."
        best = self.pick(totals.values())
        names = [name for name, total in totals.items() if total == best]
        verb = "each have" if names[1:] else "has"
        at_least = "at least " if self._unsure(self.cover.games, *names) else ""
        return names, f"{joined(names)} {verb} the {way} {plural}: {at_least}{best:,}."

    def most(self) -> Answer:
        rows = self.cover.found.table(Players(self.ledger).hidden(), rated=False)
        if not rows:
            return _said(None, self.cover.words)
        names, ruling = self._extreme(rows)
        unsure = _unsure_words(self._unsure(self.cover.games, *(row.name for row in rows)))
        return self._either(_names(names), self.who in names, ruling, self.cover.words, unsure)

    def table(self) -> Answer:
        rows = self.cover.found.table(Players(self.ledger).hidden(), rated=False)
        lines = (f"{row.position} {row.name}: {counted(row.points, 'point')}" for row in rows)
        return _said(None, self.cover.words, *lines)

    def compared(self) -> Answer:
        if not self.cover.games:
            return _said(None, self.cover.words)
        totals = {name: self._total(name) for name in (self.who, self.other)}
        names = [name for name, total in totals.items() if total == self.pick(totals.values())]
        ruling = joined(f"{name} has {self._counted(n)}" for name, n in totals.items()) + "."
        unsure = _unsure_words(self._unsure(self.cover.games, *totals))
        return self._either(_names(names), names == [self.who], ruling, self.cover.words, unsure)

    def count(self) -> Answer:
        """How many, or whether any."""
        total, unsure = self._total(self.who), self._unsure(self.cover.games, self.who)
        ruling = f"{self.who} has {'at least ' if unsure else ''}{self._counted(total)}."
        if not self.question.is_yes_or_no:
            return _said(total, ruling, self.cover.words, _unsure_words(unsure))
        if not self.cover.games:
            return _said(None, self.cover.words)
        if unsure and not total:
            return _said(None, "Not on record.", self.cover.words, _unsure_words(unsure))
        return self._either(total, total > 0, ruling, self.cover.words)

    def games(self) -> Answer:
        count = len(self.cover.games)
        return _said(count, f"{counted(count, 'scored game')}.", count and self.cover.words)

    def ahead(self) -> Answer:
        pair = {self.who, self.other}
        shared = [g for g in self.cover.games if sum(s.name in pair for s in g.seats) == 2]
        ahead = times_ahead(shared)
        times = ahead[self.who, self.other]
        unsure = [g for g in shared if not any(s.place for s in g.seats if s.name in pair)]
        ruling = (
            f"{self.who} finished ahead of {self.other} in {'at least ' if unsure else ''}"
            f"{times} of their {counted(len(shared), 'game')}, "
            f"and behind in {ahead[self.other, self.who]}."
        )
        details = self.cover.words, _unsure_words(unsure)
        if self.question.is_yes_or_no and unsure and not times:
            return _said(None, ruling, *details)
        if self.question.is_yes_or_no and times and ahead[self.other, self.who]:
            return _said("yes", f"Yes, but each has beaten the other. {ruling}", *details)
        return self._either(times, times > 0, ruling, *details)

    def _one_game(self) -> GameSummary:
        """The one that is named, the only one in the scope, or with no scope the latest."""
        games = self.cover.found.games if "game" in self.scope else self.cover.games
        if not games and "game" in self.scope:
            raise BadInput(f"There is no game {self.scope['game']}.")
        if not games:
            raise BadInput(self.cover.words)
        if self.scope and games[1:]:
            results = (f"Game {game.number}: {game.result_words}." for game in games[-4:])
            raise BadInput(f"That is {len(games)} games.", " ".join(results))
        game = games[-1]
        if game.status != "finished" or game.void:
            raise BadInput(f"Game {game.number} has no result that stands: {game.result_words}.")
        return game

    def placed(self) -> Answer:
        place = self.question.place
        is_one = self.scope.keys() & {"game", "nth"} or not self.scope
        if place == 1 and not is_one and self.cover.games[1:]:
            return self._won_several()
        game = self._one_game()
        names = [s.name for s in game.seats if (s.last if place == "last" else s.place == place)]
        which = ordinal(place) if isinstance(place, int) else place
        did = "won" if place == 1 else f"came {which} in"
        who = joined(names) or "Nobody is on record as one who"
        ruling = f"{who} {did} game {game.number} ({date_words(game.night)})."
        return _said(_names(names), ruling, game.result_words)

    def _won_several(self) -> Answer:
        """Only if the wins and the table agree on who did."""
        rows = self.rows
        winners = [row.name for row in rows if row.wins == max(each.wins for each in rows)]
        tally = joined(f"{row.name} won {row.wins}" for row in rows if row.wins)
        is_clear = winners == [row.name for row in rows if row.rank == 1] and not winners[1:]
        top = f"{rows[0].name} came top, with {counted(rows[0].points, 'point')}."
        return _said(winners[0] if is_clear else None, f"{tally}.", top, self.cover.words)

    def place_of(self) -> Answer:
        game = self._one_game()
        place = next((seat.place for seat in game.seats if seat.name == self.who), None)
        ruling = f"{self.who} came {ordinal(place)}" if place else f"{self.who} has no known place"
        return _said(place, f"{ruling} in game {game.number}.", game.result_words)

    def when(self) -> Answer:
        figure, end, who = _FIGURES[self.key], self.question.end, self.who or "You"
        games = [game for game in self.cover.games if game.night]
        games = games if end == "first" else games[::-1]
        for at, game in enumerate(games):
            if any(figure.of(seat) for seat in game.seats if self.who in ("", seat.name)):
                night = date_words(game.night)
                ruling = f"{who} {end} {figure.did} on {night}, in game {game.number}."
                unsure = _unsure_words(self._unsure(games[:at], self.who))
                return _said(game.night, ruling, self.cover.words, unsure)
        return _said(None, f"No dated game says that {who} {figure.did}.", self.cover.words)

    def champion(self) -> Answer:
        league = league_for(self.ledger, {"in_league": "yes", **self.scope}, self.at_table)
        assert league is not None
        seasons = seasons_of(self.ledger, league)
        if self.scope.keys() - {"league", "in_league"}:
            numbers = {game.number for game in self.cover.games}
            seasons = [each for each in seasons if each.has_any(numbers)]
            if len(seasons) != 1:
                raise BadInput(f"That takes in {counted(len(seasons), 'season')} of {league.name}.")
        season = next((each for each in reversed(seasons) if each.is_over), seasons[-1])
        if not season.is_over:
            return _said(None, f"{season.title} has no champion yet.", race_words(season))
        return self._either(_names(season.leaders), self.who in season.leaders, race_words(season))

    def owing(self) -> Answer:
        debts = unpaid(self.ledger, self.who or None)
        if self.scope:
            numbers = {game.number for game in self.cover.found.games}
            debts = [debt for debt in debts if debt.game in numbers]
        owed = by_player(debts)
        ruling = " ".join(f"{name} owes {owed_words(each)}." for name, each in owed.items())
        if not owed:
            ruling = f"{self.who} owes nothing." if self.who else "Nobody owes anything."
        sums = {name: total_of(debt.forfeit for debt in each) for name, each in owed.items()}
        is_one_currency = len({sign for each in sums.values() for sign in each}) <= 1
        verdict: Verdict = None
        if self.question.way:
            if is_one_currency and any(sums.values()):
                most = max(each.total() for each in sums.values())
                verdict = _names([name for name in sums if sums[name].total() == most])
            return _said(verdict, ruling)
        if not self.who:
            verdict = _names(list(owed))
        elif is_one_currency and all(sums.values()):
            verdict = tidy(sum(each.total() for each in sums.values()) / 100)
        return self._either(verdict, bool(owed), ruling)

    def of_this_game(self) -> Answer | None:
        """Only its calls, which are public. The rest is for the rules to answer."""
        record, is_of_calls = self.at_table, self.question.kind == "count" and self.key in _OF_CALLS
        if not (record and is_of_calls and self.who in record.names):
            return None
        tally = tallies_of(record, claims_of(record.moves))[record.names.index(self.who)]
        total, at_least = _OF_CALLS[self.key].of(tally), "at least " if record.has_gaps else ""
        return _said(total, f"{self.who} has {at_least}{self._counted(total)} in this game.")


_ANSWERS: dict[str, Callable[[_Inquiry], Answer]] = {
    "table": _Inquiry.table,
    "most": _Inquiry.most,
    "compared": _Inquiry.compared,
    "count": _Inquiry.count,
    "ever": _Inquiry.count,
    "games": _Inquiry.games,
    "ahead": _Inquiry.ahead,
    "placed": _Inquiry.placed,
    "place of": _Inquiry.place_of,
    "when": _Inquiry.when,
    "champion": _Inquiry.champion,
    "owes": _Inquiry.owing,
}


def answer_from_record(
    ledger: Ledger, question: RecordQuestion, at_table: Record | None
) -> Answer | None:
    """None where it is more likely to be about the game in hand."""
    inquiry, kind = _Inquiry(ledger, question, at_table), question.kind
    if question.scope.get("nth") == "live":
        return inquiry.of_this_game()
    is_in_play = at_table is not None and at_table.status == "unfinished"
    is_of_a_result = kind in ("placed", "place of", "ever") or (
        kind == "ahead" and question.is_yes_or_no
    )
    may_be_of_now = is_of_a_result or question.figure == "rank"
    if is_in_play and may_be_of_now and not (question.scope or question.table):
        return None
    try:
        answer = _ANSWERS[kind](inquiry)
    except Refusal as refusal:
        return _said(None, refusal.message, refusal.advice)
    if is_in_play and question.figure in _OF_CALLS:
        return answer._replace(details=(*answer.details, "This game counts once it is over."))
    return answer
