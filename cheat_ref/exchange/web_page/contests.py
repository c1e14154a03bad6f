"""The page's seasons: those of each league, the matches, and the years."""

from collections.abc import Set
from itertools import groupby
from typing import NamedTuple

from cheat_ref.exchange.archive import Archive
from cheat_ref.exchange.web_page import charts
from cheat_ref.league.lead_changes import Lead, lead_changes, running_figures
from cheat_ref.league.race import method_words, race_words
from cheat_ref.league.seasons import Season, seasons_of
from cheat_ref.league.standings import Standing
from cheat_ref.ledger.league_events import League, Terms
from cheat_ref.support.dates import tonight
from cheat_ref.support.text import counted, joined

YEARS, MATCHES = "Year by year", "Matches"


class Contest(NamedTuple):
    id: str
    title: str
    words: str
    season: Season
    table: list[Standing]
    champions: list[str]
    leads: list[Lead]
    chart: charts.Chart | None

    @property
    def method(self) -> str:
        return ", ".join(method_words(self.season.terms))


def contests_of(archive: Archive, hidden: Set[str]) -> dict[str, list[Contest]]:
    """By heading, latest first. A race has its own points, so another scale leaves only years."""
    groups: dict[str, list[Contest]] = {}
    numbers = {game.number for game in archive.games}
    leagues = [] if archive.scoring else sorted(archive.leagues(), key=lambda each: each.is_match)
    for nth, league in enumerate(leagues, 1):
        for season in seasons_of(archive.ledger, league):
            if any(game.counts and game.number in numbers for game in season.games):
                title = league.name if league.is_match and season.number == 1 else season.title
                contest = _contest(
                    f"s{nth}-{season.number}", title, race_words(season), season, hidden
                )
                groups.setdefault(
                    MATCHES if league.is_match else f"The league {league.name}", []
                ).insert(0, contest)
    groups.get(MATCHES, []).sort(key=lambda each: each.season.games[-1].instant, reverse=True)
    if years := _years(archive, hidden):
        groups[YEARS] = years[::-1]
    return groups


def _contest(anchor: str, title: str, words: str, season: Season, hidden: Set[str]) -> Contest:
    table, running = season.table(hidden, rated=False), running_figures(season)
    series = {row.name: [figures.get(row.name) for _, figures in running] for row in table}
    if season.terms.rank_by == "points":
        series = {name: [0, *(each or 0 for each in so_far)] for name, so_far in series.items()}
    leads = lead_changes(season, running, set(series))
    chart = charts.lines(series) if season.scored > 1 and not season.league.is_match else None
    champions = season.leaders if season.is_over else []
    return Contest(anchor, title, words, season, table, champions, leads, chart)


def _years(archive: Archive, hidden: Set[str]) -> list[Contest]:
    """Each as `scoreboard --year` has it, and so without the hidden players."""
    years = []
    scored = (game for game in archive.scored_games if game.night)
    for year, games in groupby(scored, lambda game: str(game.night)[:4]):
        season = Season(League([year], year, Terms()), 1, is_as_played=True)
        for game in games:
            season.add(game)
        season.is_over, season.hidden = int(year) < tonight().year, hidden
        top, best = season.leaders, counted(season.best, "point")
        verb = "came top of" if season.is_over else "lead in" if top[1:] else "leads in"
        if top:
            years.append(
                _contest(
                    f"y{year}", year, f"{joined(top)} {verb} {year}, with {best}.", season, hidden
                )
            )
    return years


def featured(
    archive: Archive, groups: dict[str, list[Contest]]
) -> tuple[Contest | None, Contest | None]:
    """The race and the last that was won: in the league in use or last played, or of the years."""
    leagues = [group for heading, group in groups.items() if heading not in (YEARS, MATCHES)]
    asked = archive.league.name if archive.league else None
    leagues.sort(
        key=lambda group: (group[0].season.league.name == asked, group[0].season.games[-1].instant)
    )
    years = groups.get(YEARS, [])
    main = leagues[-1] if leagues else years
    race = next(iter(years if archive.year else main), None)
    return race, next((each for each in main if each.champions and each is not race), None)
