"""The options that choose games, for the scoreboard, the list of games and exports."""

from dataclasses import dataclass
from datetime import date

import click

from cheat_ref.cli.shared import combined, rules_named
from cheat_ref.game.options import Options
from cheat_ref.ledger.database import Ledger
from cheat_ref.ledger.listing import Selection, rule_names
from cheat_ref.support import dates
from cheat_ref.support.errors import BadInput
from cheat_ref.support.text import name_key, truthy

filter_options = combined(
    rules_named("--rules", help="Only games under these rules."),
    click.option("--tonight", is_flag=True, help="Only tonight's. A night ends at 5 a.m."),
    click.option("--since", metavar="DATE", help="From this date on."),
    click.option("--until", metavar="DATE", help="Up to and including this date."),
    click.option("--year", metavar="YEAR", help="Only this year's."),
)
scoring_option = rules_named("--scoring", help="Score every game by these rules.")
standing_options = combined(
    scoring_option,
    click.option(
        "--min-games",
        type=click.IntRange(0),
        default=1,
        metavar="N",
        help="Leave out players with fewer.",
    ),
    click.option(
        "--sort",
        type=click.Choice(["points", "wins", "average", "rating", "games", "name"]),
        default="points",
        help="The order of the standings.",
    ),
)


@dataclass
class Filters:
    rules: str | None
    tonight: bool
    since: str | None
    until: str | None
    year: str | None

    def selection(self, ledger: Ledger) -> Selection:
        since, until = (None if text is None else _night(text) for text in (self.since, self.until))
        if since and until and since > until:
            raise BadInput(f"--since {since} is after --until {until}.", "Swap them.")
        spans = [(since, until)]
        if self.tonight:
            spans.append((dates.tonight(), dates.tonight()))
        if self.year is not None:
            if not (self.year.isdecimal() and len(self.year) == 4 and int(self.year) >= 1900):
                raise BadInput("--year takes a year, like 2026.")
            spans.append((date(int(self.year), 1, 1), date(int(self.year), 12, 31)))
        return Selection(
            rules=self.rules and _stored_name(ledger, self.rules),
            since=max((start for start, _ in spans if start), default=None),
            until=min((end for _, end in spans if end), default=None),
        )

    def __str__(self) -> str:
        parts = (
            self.rules and f"{self.rules} rules",
            self.tonight and "tonight",
            self.year,
            self.since and f"since {dates.date_words(_night(self.since))}",
            self.until and f"until {dates.date_words(_night(self.until))}",
        )
        return ", ".join(truthy(parts))


def _night(text: str) -> date:
    return dates.night_of(dates.read_date(text))


def _stored_name(ledger: Ledger, name: str) -> str:
    """As the ledger has it, even if the file has gone; or else through an alias or a path."""
    if name_key(name) in map(name_key, rule_names(ledger)):
        return name
    from cheat_ref.rule_files.library import find

    return find(name).name


def scoring_of(name: str | None) -> Options | None:
    """The options of the rule set that `--scoring` names, if any."""
    if name is None:
        return None
    from cheat_ref.rule_files.library import load

    return load(name).options
