"""`record`, and the corrections: `amend`, `void`, `unvoid` and `choose`."""

import click
from msgspec.structs import replace

from cheat_ref.cli import common_options
from cheat_ref.cli.champions import telling_champions
from cheat_ref.cli.context import chosen_ledger, typed_names
from cheat_ref.cli.output import print_json, refusal_json, wants_json
from cheat_ref.ledger import deeds, log
from cheat_ref.ledger.database import Ledger
from cheat_ref.ledger.deeds import Deed
from cheat_ref.ledger.leagues import Leagues
from cheat_ref.ledger.listing import Selection, list_games
from cheat_ref.ledger.records import Amend
from cheat_ref.referee import record_keeping
from cheat_ref.referee.new_games import rules_for
from cheat_ref.referee.record_keeping import GivenResult
from cheat_ref.support import dates
from cheat_ref.support.errors import BadInput
from cheat_ref.support.text import joined, quoted, truthy
from cheat_ref.terminal.screen import show

end_options = common_options.combined(
    common_options.player_option(
        "--winner", "winners", multiple=True, help="Only the winner is known. Repeat for a tie."
    ),
    common_options.player_option(
        "--loser", "losers", multiple=True, help="Only the loser is known."
    ),
)
note_option = click.option("--note", metavar="TEXT", help="Something to remember the game by.")
reason_option = click.option("--reason", default="", metavar="TEXT", help="Kept with the game.")


def _named(game: str) -> tuple[Ledger, int]:
    ledger = chosen_ledger()
    return ledger, log.game_number(ledger, game)


def _report(ledger: Ledger, number: int, deed: str, *hints: str, **fields: object) -> None:
    (game,) = list_games(ledger, Selection(numbers=(number,)))
    if wants_json():
        print_json({**refusal_json(None), **game.as_json(), **fields})
        return
    about = truthy((dates.date_words(game.night), f"{game.rules} rules", game.league))
    show(f"{deed} game {number} ({', '.join(about)}): {game.result_words}")
    show(*truthy([game.note]), *hints, tone="faint")


@click.command()
@common_options.names_argument(required=True)
@end_options
@common_options.date_option
@common_options.rules_option
@common_options.set_option
@common_options.friendly_option
@common_options.league_option
@note_option
@common_options.reports
def record(
    names: tuple[str, ...],
    winners: tuple[str, ...],
    losers: tuple[str, ...],
    date: str | None,
    rules: str | None,
    settings: tuple[str, ...],
    friendly: bool,
    league: str | None,
    note: str | None,
) -> None:
    """Keep a result without its moves.

    NAMES are in finishing order, with Bo=Cy for a tie; or say it like: Ed beat Flo and Gus. With
    --winner or --loser, they are just everyone who played. Places that aren't known earn no points.
    """
    ledger = chosen_ledger()
    given = GivenResult(typed_names(ledger, names, date), winners, losers)
    played = dates.read_played(given.listed.date)
    chosen = Leagues(ledger).chosen(league)
    scoring = rules_for(chosen, rules, settings)
    with telling_champions(ledger):
        number, remarks, same_as = record_keeping.record(
            ledger, given, scoring, played, friendly, chosen.id if chosen else None, note or ""
        )
        if not wants_json():
            show(*remarks, tone="warning")
        _report(ledger, number, "Recorded", same_as=same_as)
        if same_as:
            twice = f"It is the same as game {same_as}. If it was entered twice, `cheat-ref undo`"
            show(f"{twice} removes it.", tone="warning", error=wants_json())


@click.command()
@click.argument("game")
@common_options.names_argument(required=False)
@end_options
@click.option("--date", metavar="DATE", help="When it was really played.")
@click.option("--friendly/--scored", default=None, help="Whether it counts.")
@common_options.league_option
@note_option
@click.option("--undo", is_flag=True, help="Take the last amendment back.")
@reason_option
@common_options.reports
def amend(
    game: str,
    names: tuple[str, ...],
    winners: tuple[str, ...],
    losers: tuple[str, ...],
    date: str | None,
    friendly: bool | None,
    league: str | None,
    note: str | None,
    undo: bool,
    reason: str,
) -> None:
    """Change GAME's result (given as for `record`), date, scoring, league or note."""
    new_result = bool(names or winners or losers)
    if undo == (new_result or any(each is not None for each in (date, friendly, league, note))):
        raise click.UsageError(
            "Give a new result, --date, --friendly, --scored, --league or --note; or --undo alone."
        )
    ledger, number = _named(game)
    if undo:
        with telling_champions(ledger):
            record_keeping.unamend(ledger, number, reason)
            _report(ledger, number, "Amended")
        return
    given = GivenResult(typed_names(ledger, names, date), winners, losers)
    played = dates.read_played(given.listed.date)
    change = Amend(None, dates.to_iso(played), friendly, reason, note=note)
    if league is not None:
        chosen = Leagues(ledger).chosen(league)
        change = replace(change, league=chosen.id if chosen else False)
    with telling_champions(ledger):
        record_keeping.amend(ledger, number, change, given)
        _report(ledger, number, "Amended", f"To reverse it: cheat-ref amend {number} --undo")


@click.command()
@click.argument("game")
@reason_option
@common_options.reports
def void(game: str, reason: str) -> None:
    """Stop GAME from counting. It stays in the ledger."""
    ledger, number = _named(game)
    with telling_champions(ledger):
        record_keeping.set_void(ledger, number, True, reason)
        _report(ledger, number, "Voided", f"To reverse it: cheat-ref unvoid {number}")


@click.command()
@click.argument("game")
@reason_option
@common_options.reports
def unvoid(game: str, reason: str) -> None:
    """Let a void GAME count again."""
    ledger, number = _named(game)
    with telling_champions(ledger):
        record_keeping.set_void(ledger, number, False, reason)
        _report(ledger, number, "Restored")


@click.command()
@click.argument("game")
@click.argument("which", required=False, metavar="[mine|theirs|N]")
@common_options.reports
def choose(game: str, which: str | None) -> None:
    """Say which version of GAME is right, when an import found other moves for it.

    Alone, it shows where they part. The version that is not chosen is kept too.
    """
    from cheat_ref.exchange.reconciling import where_they_part
    from cheat_ref.ledger import rival_versions

    ledger, number = _named(game)
    with telling_champions(ledger), ledger.writing():
        ours, others = log.load(ledger, number), rival_versions.rivals_of(ledger, number)
        if not others:
            raise BadInput(f"Game {number} has only one version.")
        rows = {
            "mine": None,
            "theirs": max(others),
            **{str(n): row for n, row in enumerate(others, 1)},
        }
        if which is not None and which.lower() not in rows:
            raise BadInput(f"There is no version {quoted(which)}.", f"Give {joined(rows, 'or')}.")
        if which is not None:
            rival_versions.choose(ledger, number, rows[which.lower()])
            other_way = f"To take the other version: cheat-ref choose {number} theirs"
            deeds.note(ledger, Deed(f"the choice for game {number}", other_way=other_way))
    if which is not None:
        _report(ledger, number, "Settled", "Other laptops follow when they import your export.")
        return
    partings = [where_they_part(ours, each) for each in others.values()]
    if wants_json():
        print_json({**refusal_json(None), "game": number, "versions": partings})
    else:
        show(*(f"Version {n}. {words}" for n, words in enumerate(partings, 1)))
        show(
            f"Name mine, theirs (the last), or a number, like: cheat-ref choose {number} mine",
            tone="faint",
        )
