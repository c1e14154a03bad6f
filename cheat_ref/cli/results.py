"""`record`, and the corrections: `amend`, `void`, `unvoid` and `choose`."""

import click
from msgspec.structs import replace

from cheat_ref.cli import common_options
from cheat_ref.cli.context import chosen_ledger, typed_names
from cheat_ref.cli.output import Output, accepted
from cheat_ref.league.race import honours
from cheat_ref.ledger import log
from cheat_ref.ledger.database import Ledger
from cheat_ref.ledger.leagues import Leagues
from cheat_ref.ledger.listing import Selection, list_games
from cheat_ref.ledger.records import Amend
from cheat_ref.referee import record_keeping
from cheat_ref.referee.new_games import rules_for
from cheat_ref.referee.record_keeping import GivenResult
from cheat_ref.support import dates
from cheat_ref.support.text import truthy
from cheat_ref.views.scores import champion_news
from cheat_ref.wording.blocks import Notice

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


def _leagues_of(ledger: Ledger, number: int, *planned: Amend) -> set[str | None]:
    """Each that the game has been in or is going to, since a correction may move it to any."""
    record = log.load(ledger, number)
    moves = (each.league for each in (*record.amendments, *planned))
    return {record.opening.league, *(each for each in moves if isinstance(each, str))}


def _set_void(game: str, is_void: bool, reason: str) -> Output:
    ledger, number = _named(game)
    leagues = _leagues_of(ledger, number)
    before = honours(ledger, leagues)
    record_keeping.set_void(ledger, number, is_void, reason)
    if is_void:
        yield from _report(ledger, number, "Voided", f"To reverse it: cheat-ref unvoid {number}")
    else:
        yield from _report(ledger, number, "Restored")
    yield champion_news(before, honours(ledger, leagues))


def _report(ledger: Ledger, number: int, deed: str, *hints: str, **fields: object) -> Output:
    (game,) = list_games(ledger, Selection(numbers=(number,)))
    yield accepted({**game.as_json(), **fields})
    about = truthy((dates.date_words(game.night), f"{game.rules} rules", game.league))
    yield Notice(f"{deed} game {number} ({', '.join(about)}): {game.result_words}")
    yield Notice(*truthy([game.note]), *hints, tone="faint")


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
) -> Output:
    """Keep a result without its moves.

    NAMES are in finishing order, with Bo=Cy for a tie; or say it like: Ed beat Flo and Gus. With
    --winner or --loser, they are just everyone who played. Places that aren't known earn no points.
    """
    ledger = chosen_ledger()
    given = GivenResult(typed_names(ledger, names, date), winners, losers)
    played = dates.read_played(given.listed.date)
    chosen = Leagues(ledger).chosen(league)
    scoring = rules_for(chosen, rules, settings)
    league_id = chosen.id if chosen else None
    before = honours(ledger, [league_id])
    number, remarks, same_as = record_keeping.record(
        ledger, given, scoring, played, friendly, league_id, note or ""
    )
    yield Notice(*remarks, tone="warning")
    yield from _report(ledger, number, "Recorded", same_as=same_as)
    if same_as:
        twice = f"It is the same as game {same_as}. If it was entered twice, `cheat-ref undo`"
        yield Notice(f"{twice} removes it.", tone="warning", vital=True)
    yield champion_news(before, honours(ledger, [league_id]))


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
) -> Output:
    """Change GAME's result (given as for `record`), date, scoring, league or note."""
    new_result = bool(names or winners or losers)
    if undo == (new_result or any(each is not None for each in (date, friendly, league, note))):
        raise click.UsageError(
            "Give a new result, --date, --friendly, --scored, --league or --note; or --undo alone."
        )
    ledger, number = _named(game)
    if undo:
        leagues = _leagues_of(ledger, number)
        before = honours(ledger, leagues)
        record_keeping.unamend(ledger, number, reason)
        yield from _report(ledger, number, "Amended")
        yield champion_news(before, honours(ledger, leagues))
        return
    given = GivenResult(typed_names(ledger, names, date), winners, losers)
    played = dates.read_played(given.listed.date)
    change = Amend(None, dates.to_iso(played), friendly, reason, note=note)
    if league is not None:
        chosen = Leagues(ledger).chosen(league)
        change = replace(change, league=chosen.id if chosen else False)
    leagues = _leagues_of(ledger, number, change)
    before = honours(ledger, leagues)
    record_keeping.amend(ledger, number, change, given)
    yield from _report(ledger, number, "Amended", f"To reverse it: cheat-ref amend {number} --undo")
    yield champion_news(before, honours(ledger, leagues))


@click.command()
@click.argument("game")
@reason_option
@common_options.reports
def void(game: str, reason: str) -> Output:
    """Stop GAME from counting. It stays in the ledger."""
    return _set_void(game, True, reason)


@click.command()
@click.argument("game")
@reason_option
@common_options.reports
def unvoid(game: str, reason: str) -> Output:
    """Let a void GAME count again."""
    return _set_void(game, False, reason)


@click.command()
@click.argument("game")
@click.argument("which", required=False, metavar="[mine|theirs|N]")
@common_options.reports
def choose(game: str, which: str | None) -> Output:
    """Say which version of GAME is right, when an import found other moves for it.

    Alone, it shows where they part. The version that is not chosen is kept too.
    """
    from cheat_ref.exchange.reconciling import where_they_part

    ledger, number = _named(game)
    if which is not None:
        before = honours(ledger)
        record_keeping.choose_version(ledger, number, which)
        yield from _report(
            ledger, number, "Settled", "Other laptops follow when they import your export."
        )
        yield champion_news(before, honours(ledger))
        return
    ours, others = log.load(ledger, number), record_keeping.other_versions(ledger, number)
    partings = [where_they_part(ours, each) for each in others.values()]
    yield accepted({"game": number, "versions": partings})
    yield Notice(*(f"Version {n}. {words}" for n, words in enumerate(partings, 1)))
    yield Notice(
        f"Name mine, theirs (the last), or a number, like: cheat-ref choose {number} mine",
        tone="faint",
    )
