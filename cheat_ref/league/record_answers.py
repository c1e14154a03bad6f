"""Answering a question about past games, from the figures behind `scoreboard` and `stats`."""

from collections.abc import Callable, Sequence
from functools import cached_property

from cheat_ref.answers.response import Answer, Verdict
from cheat_ref.language.money import total_of
from cheat_ref.language.questions.record import RecordQuestion
from cheat_ref.league.figures import FIGURES, Figure
from cheat_ref.league.forfeits import Debt, by_player, debts, owed_words
from cheat_ref.league.points import tidy
from cheat_ref.league.race import race_words
from cheat_ref.league.scopes import Covered, covered, league_for
from cheat_ref.league.seasons import seasons_of
from cheat_ref.league.standings import Standing, times_ahead
from cheat_ref.ledger.database import Ledger
from cheat_ref.ledger.listing import GameSummary
from cheat_ref.ledger.players import Players
from cheat_ref.ledger.records import Record
from cheat_ref.ledger.summaries import claims_of, tallies_of
from cheat_ref.support.dates import date_words
from cheat_ref.support.errors import BadInput, Refusal
from cheat_ref.support.text import counted, joined, name_key, ordinal, truthy

_AS_STANDINGS = ("most", "has most", "which of two", "more than", "count", "games")
_OF_CALLS = ("catches", "caught", "wrong")


def _said(verdict: Verdict, ruling: str, *details: object) -> Answer:
    return Answer((), "The record", ruling, tuple(truthy(details)), verdict=verdict)


def _yes_or_no(is_so: bool, ruling: str, *details: object) -> Answer:
    return _said("yes" if is_so else "no", f"{'Yes' if is_so else 'No'}. {ruling}", *details)


def _names(names: Sequence[str]) -> Verdict:
    return names[0] if len(names) == 1 else sorted(names, key=name_key) or None


def _has(names: Sequence[str]) -> str:
    return f"{joined(names)} {'each have' if names[1:] else 'has'}"


def _unsure_words(games: Sequence[GameSummary]) -> str:
    return f"{counted(len(games), 'game')} didn't keep all of that." if games else ""


class _Inquiry:
    def __init__(self, ledger: Ledger, question: RecordQuestion, at_table: Record | None) -> None:
        self.ledger, self.question, self.at_table = ledger, question, at_table
        self.slots, self.scope = question.slots, question.scope
        self.who: str = self.slots.get("who", "")
        self.other: str = self.slots.get("other", "")

    @cached_property
    def cover(self) -> Covered:
        """Someone who is not in the league is asked about in all their games."""
        cover = covered(self.ledger, self.scope, self.at_table, self.question.kind in _AS_STANDINGS)
        everyone = {s.name for each in cover.found.seasons for g in each.games for s in g.seats}
        if everyone and self.who and self.who not in everyone:
            return covered(self.ledger, self.scope, self.at_table, as_standings=False)
        return cover

    @property
    def figure(self) -> Figure:
        return FIGURES[self.slots["figure"].replace("rank", "points")]

    def total(self, name: str) -> float:
        rows = self.cover.found.table(rated=False)
        return self.figure.total(next((row for row in rows if row.name == name), Standing(name)))

    def unsure(self, *names: str) -> list[GameSummary]:
        return self.figure.unsure_in(self.cover.games, names)

    def _extreme(self, rows: Sequence[Standing]) -> tuple[list[str], str]:
        way, figure = self.slots["way"], self.figure
        pick = max if way == "most" else min
        if self.slots["figure"] == "rank":
            rank = pick(-row.rank for row in rows)
            chosen = [row for row in rows if row.rank == -rank]
            names, end = [row.name for row in chosen], "top" if way == "most" else "bottom"
            verb = "are level at the" if names[1:] else "is"
            return names, f"{joined(names)} {verb} {end}, with {figure.words(chosen[0].points)}."
        best = pick(map(figure.total, rows))
        if way == "most" and not any(map(figure.total, rows)):
            return [], f"Nobody has any {figure.plural} on record."
        names = [row.name for row in rows if figure.total(row) == best]
        at_least = "at least " if self.unsure(*names) else ""
        return names, f"{_has(names)} the {way} {figure.plural}: {at_least}{best:,}."

    def most(self) -> Answer:
        rows = self.cover.found.table(Players(self.ledger).hidden(), rated=False)
        if not rows:
            return _said(None, self.cover.words)
        names, ruling = self._extreme(rows)
        details = self.cover.words, _unsure_words(self.unsure(*(row.name for row in rows)))
        if self.question.kind == "has most":
            return _yes_or_no(self.who in names, ruling, *details)
        return _said(_names(names), ruling, *details)

    def compared(self) -> Answer:
        if not self.cover.games:
            return _said(None, self.cover.words)
        totals = {name: self.total(name) for name in (self.who, self.other)}
        best = (max if self.slots["way"] == "most" else min)(totals.values())
        names = [name for name, total in totals.items() if total == best]
        ruling = joined(f"{name} has {self.figure.words(n)}" for name, n in totals.items()) + "."
        details = self.cover.words, _unsure_words(self.unsure(*totals))
        if self.question.kind == "more than":
            return _yes_or_no(names == [self.who], ruling, *details)
        return _said(_names(names), ruling, *details)

    def count(self) -> Answer:
        total, unsure = self.total(self.who), self.unsure(self.who)
        ruling = f"{self.who} has {'at least ' if unsure else ''}{self.figure.words(total)}."
        return _said(total, ruling, self.cover.words, _unsure_words(unsure))

    def games(self) -> Answer:
        count = len(self.cover.games)
        return _said(count, f"{counted(count, 'scored game')}.", count and self.cover.words)

    def ever(self) -> Answer:
        total, unsure = self.total(self.who), self.unsure(self.who)
        ruling = f"{self.who} has {'at least ' if unsure else ''}{self.figure.words(total)}."
        if not self.cover.games:
            return _said(None, self.cover.words)
        if unsure and not total:
            return _said(None, "Not on record.", self.cover.words, _unsure_words(unsure))
        return _yes_or_no(total > 0, ruling, self.cover.words)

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
        if self.question.kind == "ahead":
            return _said(times, ruling, *details)
        return (
            _said(None, ruling, *details)
            if unsure and not times
            else _yes_or_no(times > 0, ruling, *details)
        )

    def _one_game(self) -> GameSummary:
        """The one that is named, the only one in the scope, or with no scope the latest."""
        games = self.cover.found.games if "game" in self.scope else self.cover.games
        if not games:
            raise BadInput(
                f"There is no game {self.scope['game']}."
                if "game" in self.scope
                else self.cover.words
            )
        if self.scope and games[1:]:
            results = (f"Game {game.number}: {game.result_words}." for game in games[-4:])
            raise BadInput(f"That is {len(games)} games.", " ".join(results))
        if games[-1].status != "finished" or games[-1].void:
            raise BadInput(
                f"Game {games[-1].number} has no result that stands: {games[-1].result_words}."
            )
        return games[-1]

    def placed(self) -> Answer:
        place, scope = self.slots["place"], self.scope
        is_one = scope.keys() & {"game", "nth"} or not scope
        if place == 1 and not is_one and self.cover.games[1:]:
            return self._won_several()
        game = self._one_game()
        names = [s.name for s in game.seats if (s.last if place == "last" else s.place == place)]
        did = "won" if place == 1 else f"came {place if place == 'last' else ordinal(place)} in"
        ruling = f"{joined(names)} {did}" if names else f"Nobody is on record as one who {did}"
        return _said(
            _names(names),
            f"{ruling} game {game.number} ({date_words(game.night)}).",
            game.result_words,
        )

    def _won_several(self) -> Answer:
        """Only if the wins and the table agree on who did."""
        rows = self.cover.found.table(rated=False)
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
        figure, end, who = self.figure, self.slots["end"], self.who or "You"
        games = [game for game in self.cover.games if game.night]
        games = games if end == "first" else games[::-1]
        for at, game in enumerate(games):
            if any(figure.of(seat) for seat in game.seats if self.who in ("", seat.name)):
                ruling = (
                    f"{who} {end} {figure.did} on {date_words(game.night)}, in game {game.number}."
                )
                unsure = figure.unsure_in(games[:at], [self.who])
                return _said(game.night, ruling, self.cover.words, _unsure_words(unsure))
        return _said(None, f"No dated game says that {who} {figure.did}.", self.cover.words)

    def champion(self) -> Answer:
        leagues = {"in_league": "yes", **self.scope}
        league = league_for(self.ledger, leagues, self.at_table)
        assert league is not None
        seasons = seasons_of(self.ledger, league)
        if self.scope.keys() - {"league", "in_league"}:
            numbers = {game.number for game in self.cover.games}
            seasons = [
                each for each in seasons if any(game.number in numbers for game in each.games)
            ]
            if len(seasons) != 1:
                raise BadInput(f"That takes in {counted(len(seasons), 'season')} of {league.name}.")
        season = next((each for each in reversed(seasons) if each.is_over), seasons[-1])
        if not season.is_over:
            return _said(None, f"{season.title} has no champion yet.", race_words(season))
        if self.who:
            return _yes_or_no(self.who in season.leaders, race_words(season))
        return _said(_names(season.leaders), race_words(season))

    @cached_property
    def owed(self) -> dict[str, list[Debt]]:
        unpaid = (debt for debt in debts(self.ledger) if not debt.is_paid)
        if not self.scope:
            return by_player(unpaid)
        numbers = {game.number for game in self.cover.found.games}
        return by_player(debt for debt in unpaid if debt.game in numbers)

    def owing(self) -> Answer:
        owed = {name: each for name, each in self.owed.items() if self.who in ("", name)}
        ruling = " ".join(f"{name} owes {owed_words(each)}." for name, each in owed.items())
        ruling = (
            ruling or f"{self.who} owes nothing." if self.who else ruling or "Nobody owes anything."
        )
        sums = {name: total_of(debt.forfeit for debt in each) for name, each in owed.items()}
        is_one_currency = len({sign for each in sums.values() for sign in each}) <= 1
        match self.question.kind:
            case "does owe" | "anyone owes":
                return _yes_or_no(bool(owed), ruling)
            case "owes" if is_one_currency and all(sums.values()):
                return _said(tidy(sum(each.total() for each in sums.values()) / 100), ruling)
            case "owes most" if is_one_currency and any(sums.values()):
                most = max(each.total() for each in sums.values())
                return _said(_names([name for name in sums if sums[name].total() == most]), ruling)
        return _said(_names(list(owed)) if self.question.kind == "owes what" else None, ruling)

    def of_this_game(self) -> Answer | None:
        """Only its calls, which are public. The rest is for the rules to answer."""
        record, key = self.at_table, self.slots.get("figure")
        if not (
            record
            and key in _OF_CALLS
            and self.question.kind == "count"
            and self.who in record.names
        ):
            return None
        tally = tallies_of(record, claims_of(record.moves))[record.names.index(self.who)]
        total, at_least = self.figure.of(tally), "at least " if record.has_gaps else ""
        return _said(total, f"{self.who} has {at_least}{self.figure.words(total)} in this game.")


_ANSWERS: dict[str, Callable[[_Inquiry], Answer]] = {
    **dict.fromkeys(("most", "has most"), _Inquiry.most),
    **dict.fromkeys(("which of two", "more than"), _Inquiry.compared),
    **dict.fromkeys(("ahead", "ever ahead"), _Inquiry.ahead),
    **dict.fromkeys(("champion", "is champion"), _Inquiry.champion),
    **dict.fromkeys(("owes what", "anyone owes", "owes most", "owes", "does owe"), _Inquiry.owing),
    "count": _Inquiry.count,
    "games": _Inquiry.games,
    "ever": _Inquiry.ever,
    "placed": _Inquiry.placed,
    "place of": _Inquiry.place_of,
    "when": _Inquiry.when,
}


def answer_from_record(
    ledger: Ledger, question: RecordQuestion, at_table: Record | None
) -> Answer | None:
    """None where it is more likely to be about the game in hand."""
    inquiry, kind = _Inquiry(ledger, question, at_table), question.kind
    if question.scope.get("nth") == "live":
        return inquiry.of_this_game()
    is_in_play = at_table is not None and at_table.status == "unfinished"
    may_be_of_now = (
        kind in ("placed", "place of", "ever", "ever ahead")
        or question.slots.get("figure") == "rank"
    )
    if is_in_play and may_be_of_now and not (question.scope or "table" in question.slots):
        return None
    try:
        answer = _ANSWERS[kind](inquiry)
    except Refusal as refusal:
        return _said(None, refusal.message, refusal.advice)
    if is_in_play and question.slots.get("figure") in _OF_CALLS:
        return answer._replace(details=(*answer.details, "This game counts once it is over."))
    return answer
