"""`new`, and the options that describe a deal."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import click

from cheat_ref.cli import common_options
from cheat_ref.cli.context import chosen_ledger, typed_names
from cheat_ref.cli.moves import table_json
from cheat_ref.cli.output import Output, accepted
from cheat_ref.game.rule_set import Rules
from cheat_ref.language.header import Seating, read_handicaps
from cheat_ref.language.name_lists import NameList
from cheat_ref.ledger.amendments import Person
from cheat_ref.ledger.database import Ledger
from cheat_ref.ledger.league_events import League
from cheat_ref.ledger.leagues import Leagues
from cheat_ref.referee import new_games
from cheat_ref.referee.dealer import seal
from cheat_ref.referee.new_games import rules_for, start
from cheat_ref.referee.replies import Board, Dealt
from cheat_ref.support import dates
from cheat_ref.support.errors import BadInput
from cheat_ref.support.text import quoted

everyday_options = common_options.combined(
    common_options.rules_option,
    common_options.league_option,
    click.option("--virtual", is_flag=True, help="The referee shuffles and deals."),
    click.option("--calls-only", is_flag=True, help="Record just the calls, sets and winner."),
    common_options.friendly_option,
)
rarer_options = common_options.combined(
    common_options.set_option,
    common_options.date_option,
    common_options.player_option("--dealer", help="Who deals; else the last named."),
    common_options.player_option("--first", help="Who starts, whatever the rules say."),
    click.option("--handicap", "handicaps", metavar="NAME=N", multiple=True, help="Deal N fewer."),
    click.option("--decks", metavar="N", help="How many decks."),
    click.option("--counts", metavar="N,N,...", help="The cards dealt to each seat."),
    click.option(
        "--hand",
        "hands",
        metavar="NAME=CARDS",
        multiple=True,
        help="A whole hand, for the audit. Repeatable.",
    ),
    click.option("--seed", type=int, metavar="N", help="A repeatable, unsealed virtual deal."),
)


@dataclass
class Deal:
    """What those options were given."""

    rules: str | None
    settings: tuple[str, ...]
    dealer: str | None
    first: str | None
    decks: str | None
    counts: str | None
    hands: tuple[str, ...]
    handicaps: tuple[str, ...]
    virtual: bool
    seed: int | None
    calls_only: bool
    date: str | None
    friendly: bool
    league: str | None

    @property
    def is_plain(self) -> bool:
        return self.seed is None and not any(vars(self).values())

    def chosen_rules(self, league: League | None) -> Rules:
        decks = [] if self.decks is None else [f"decks={self.decks}"]
        return rules_for(league, self.rules, [*decks, *self.settings])

    def start(self, ledger: Ledger, listed: NameList, computers: Sequence[Person] = ()) -> Dealt:
        if self.handicaps and (self.counts or self.hands):
            raise BadInput("--counts and --hand say what was dealt.", "Leave out --handicap.")
        seating = Seating(
            [*listed.names, *(person.name for person in computers)],
            self.dealer or "",
            self.first or "",
            self.counts or "",
            [_named_hand(text) for text in self.hands],
            virtual=self.virtual or self.seed is not None or bool(computers),
            calls_only=self.calls_only,
            handicaps=read_handicaps(",".join(self.handicaps)),
        )
        played = dates.read_played(listed.date)
        league = Leagues(ledger).for_game(self.league, listed.names)
        opening = new_games.dealt(
            seating,
            self.chosen_rules(league),
            seed=self.seed,
            played=played,
            friendly=self.friendly,
            league=league.id if league and not computers else None,
            computers=computers,
        )
        return start(ledger, opening)


def _named_hand(text: str) -> tuple[str, str]:
    name, equals, cards = text.rpartition("=")
    if not equals:
        raise BadInput(
            f"{quoted(text)} doesn't say whose hand it is.", 'Like: --hand "Ann=7h 7s K"'
        )
    return name, cards


@click.command()
@common_options.names_argument(required=True)
@everyday_options
@rarer_options
@common_options.reports
def new(names: tuple[str, ...], **options: Any) -> Output:
    """Start a game. NAMES are in seat order. An unfinished game is kept, and can be resumed."""
    ledger, deal = chosen_ledger(), Deal(**options)
    dealt = deal.start(ledger, typed_names(ledger, names, deal.date))
    referee = dealt.referee
    fields, secret = table_json(referee), referee.record.opening.secret
    if referee.table.virtual:
        fields["seal"] = secret and seal(referee.game.setup, secret)
    yield accepted(fields)
    yield dealt
    yield Board(referee)
