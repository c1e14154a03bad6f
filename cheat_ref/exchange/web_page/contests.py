"""The page's seasons: those of each league, the matches, and the years."""

from collections.abc import Iterator, Mapping, Sequence, Set
from itertools import groupby
from typing import NamedTuple

from cheat_ref.exchange.archive import Archive
from cheat_ref.exchange.web_page import charts
from cheat_ref.league.race import method_words, race_words
from cheat_ref.league.seasons import Season, seasons_of
from cheat_ref.ledger.league_events import League, Terms
from cheat_ref.ledger.listing import GameSummary
from cheat_ref.support.dates import tonight
from cheat_ref.support.text import counted, joined

YEARS, MATCHES = "Year by year", "Matches"
Running = Sequence[tuple[GameSummary, Mapping[str, float]]]


class Lead(NamedTuple):
    names: list[str]
    game: GameSummary  # after which they had it
    is_by_the_rules: bool = False  # a tie-break or too few games decided it, and not the figures


class Contest:
    def __init__(
        self, anchor: str, title: str, words: str, season: Season, hidden: Set[str]
    ) -> None:
        self.id, self.title, self.words, self.season = anchor, title, words, season
        self.method = ", ".join(method_words(season.terms))
        self.by_average = season.terms.rank_by == "average"
        self.table = season.table(hidden, rated=False)
        self.champions = season.leaders if season.is_over else []
        running = list(self._running_figures())
        self.leads, self.chart = self._leads(running), self._chart(running)

    def _running_figures(self) -> Iterator[tuple[GameSummary, Mapping[str, float]]]:
        """What the table is ordered by, after each scored game."""
        season, shown = self.season, {row.name for row in self.table}
        again = Season(
            season.league, season.number, is_as_played=True, first_night=season.first_night
        )
        for game in (each for each in season.games if each.counts):
            again.add(game)
            for award in season.awards:
                if max(1, award.after) == again.scored:
                    again.award(award)
            yield game, {name: figure for name, figure in again.figures.items() if name in shown}

    def _leads(self, running: Running) -> list[Lead]:
        """The lead is kept until someone is clear of its holders."""
        leads: list[Lead] = []
        for game, figures in running:
            best = max(figures.values(), default=None)
            top = [name for name in figures if figures[name] == best]
            if top and not (leads and {*leads[-1].names} <= {*top}):
                leads.append(Lead(top, game))
        if leads and (leaders := self.season.leaders) and {*leaders} != {*leads[-1].names}:
            leads.append(Lead(leaders, game, is_by_the_rules={*leaders} != {*top}))
        return leads

    def _chart(self, running: Running) -> charts.Chart | None:
        if self.season.scored < 2 or self.season.league.is_match:
            return None
        series = [[figures.get(row.name) for _, figures in running] for row in self.table]
        if not self.by_average:
            series = [[0, *(each or 0 for each in so_far)] for so_far in series]
        return charts.lines(series)


def contests_of(archive: Archive, hidden: Set[str]) -> dict[str, list[Contest]]:
    """By heading, latest first. A race has its own points, so another scale leaves only years."""
    groups: dict[str, list[Contest]] = {}
    numbers = {game.number for game in archive.games if game.counts}
    leagues = [] if archive.scoring else sorted(archive.leagues(), key=lambda each: each.is_match)
    for nth, league in enumerate(leagues, 1):
        heading = MATCHES if league.is_match else f"The league {league.name}"
        for season in seasons_of(archive.ledger, league):
            if season.has_any(numbers):
                title = league.name if league.is_match and season.number == 1 else season.title
                anchor = f"s{nth}-{season.number}"
                contest = Contest(anchor, title, race_words(season), season, hidden)
                groups.setdefault(heading, []).insert(0, contest)
    matches = sorted(groups.pop(MATCHES, []), key=_last_played, reverse=True)
    groups = dict(sorted(groups.items(), key=lambda each: _last_played(each[1][0]), reverse=True))
    if matches:
        groups[MATCHES] = matches
    if years := list(_years(archive, hidden)):
        groups[YEARS] = years[::-1]
    return groups


def _last_played(contest: Contest) -> str:
    return contest.season.games[-1].instant


def _years(archive: Archive, hidden: Set[str]) -> Iterator[Contest]:
    """Each as `scoreboard --year` has it, and so without the hidden players."""
    scored = (game for game in archive.scored_games if game.night)
    for year, games in groupby(scored, lambda game: str(game.night)[:4]):
        season = Season(League([year], year, Terms()), 1, is_as_played=True, hidden=hidden)
        for game in games:
            season.add(game)
        season.is_over = int(year) < tonight().year
        if top := season.leaders:
            lead = "lead in" if top[1:] else "leads in"
            verb, best = "came top of" if season.is_over else lead, counted(season.best, "point")
            words = f"{joined(top)} {verb} {year}, with {best}."
            yield Contest(f"y{year}", year, words, season, hidden)


def featured(
    archive: Archive, groups: dict[str, list[Contest]]
) -> tuple[Contest | None, Contest | None]:
    """The race and the last that was won: in the league in use or last played, or of the years."""
    leagues = [group for heading, group in groups.items() if heading not in (YEARS, MATCHES)]
    asked = archive.league.name if archive.league else None
    leagues.sort(key=lambda group: (group[0].season.league.name == asked, _last_played(group[0])))
    years = groups.get(YEARS, [])
    main = leagues[-1] if leagues else years
    race = next(iter(years if archive.year else main), None)
    return race, next((each for each in main if each.champions and each is not race), None)
