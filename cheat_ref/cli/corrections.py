"""`amend`, `void`, `unvoid` and `choose`."""

from collections.abc import Sequence
from itertools import takewhile

import click
from msgspec.structs import replace

from cheat_ref.cli import common_options
from cheat_ref.cli.context import chosen_ledger
from cheat_ref.cli.output import Output, accepted
from cheat_ref.cli.results import end_options, given_result, note_option, report
from cheat_ref.league.race import honours, race_words
from cheat_ref.league.seasons import seasons_of
from cheat_ref.ledger import log
from cheat_ref.ledger.database import Ledger
from cheat_ref.ledger.leagues import Leagues
from cheat_ref.ledger.records import Amend
from cheat_ref.referee import amending
from cheat_ref.referee.amending import SeatChanges
from cheat_ref.support import dates
from cheat_ref.support.errors import BadInput, Refusal
from cheat_ref.support.text import joined, quoted, truthy
from cheat_ref.views.scores import champion_news
from cheat_ref.wording.blocks import Notice

reason_option = click.option("--reason", default="", metavar="TEXT", help="Kept with the game.")
games_argument = click.argument("games", nargs=-1, required=True)


def _leagues_of(ledger: Ledger, numbers: Sequence[int], *planned: Amend) -> set[str | None]:
    """Each that the games have been in or are going to, since a correction may move them to any."""
    records = [log.load(ledger, number) for number in numbers]
    moves = (each.league for record in records for each in (*record.amendments, *planned))
    return {*(each.opening.league for each in records), *truthy(moves)}


def _seat(text: str) -> tuple[str, str]:
    old, equals, new = (each.strip() for each in text.partition("="))
    if not (old and equals and new):
        raise BadInput(f"{quoted(text)} doesn't say whose seat it was.", "Like: --seat Bo=Ed")
    return old, new


@click.command()
@click.argument("words", nargs=-1, required=True, metavar="GAMES [NAMES]")
@end_options
@common_options.player_option("--add", "added", multiple=True, help="Someone who was forgotten.")
@common_options.player_option("--drop", "dropped", multiple=True, help="Someone who didn't play.")
@click.option("--seat", "seats", metavar="OLD=NEW", multiple=True, help="Who really had a seat.")
@click.option("--date", metavar="DATE", help="When it was really played.")
@click.option("--friendly/--scored", default=None, help="Whether it counts.")
@common_options.rules_option
@common_options.set_option
@common_options.league_option
@note_option
@click.option("--undo", is_flag=True, help="Take the last amendment back.")
@reason_option
@common_options.reports
def amend(
    words: tuple[str, ...],
    winners: tuple[str, ...],
    losers: tuple[str, ...],
    added: tuple[str, ...],
    dropped: tuple[str, ...],
    seats: tuple[str, ...],
    date: str | None,
    friendly: bool | None,
    rules: str | None,
    settings: tuple[str, ...],
    league: str | None,
    note: str | None,
    undo: bool,
    reason: str,
) -> Output:
    """Change a game's result (given as for `record`), players, date, rules, league or note.

    GAMES may be several, like 2-4 6, for anything but a result.
    """
    games = [words[0], *takewhile(log.is_a_game_word, words[1:])]
    names, reseating = words[len(games) :], SeatChanges(added, dropped, dict(map(_seat, seats)))
    is_of_the_result = bool(names or winners or losers or any(reseating))
    others = (date, friendly, rules, settings or None, league, note)
    if undo == (is_of_the_result or any(each is not None for each in others)):
        raise click.UsageError("Give a new result, or something else to change; or --undo alone.")
    ledger = chosen_ledger()
    numbers = log.game_numbers(ledger, games)
    given = given_result(ledger, names, date, winners, losers)
    if len(given.listed.names) == 1:
        advice = f"For only the winner: --winner {given.listed.names[0]}"
        raise Refusal("players", "A result names everyone who played, in order.", advice)
    if numbers[1:] and (not given.is_empty or any(reseating)):
        raise BadInput("A result or its players can be changed for only one game at a time.")
    change = Amend(
        None, dates.to_iso(dates.read_played(given.listed.date)), friendly, reason, note=note
    )
    if league is not None:
        chosen = Leagues(ledger).chosen(league)
        change = replace(change, league=chosen.id if chosen else False)
    leagues, seated = _leagues_of(ledger, numbers, change), log.seated_names(ledger, numbers[0])
    before = honours(ledger, leagues)
    if undo:
        amending.unamend(ledger, numbers, reason)
    elif given.is_empty and not any(reseating):
        amending.amend(ledger, numbers, change, rules, settings)
    else:
        with ledger.writing():
            game = log.load(ledger, numbers[0])
            change = amending.completed(change, game, rules, settings)
            amending.amend_result(ledger, game, change, given, reseating)
    hints = [] if undo else [f"To reverse it: cheat-ref amend {' '.join(games)} --undo"]
    yield _comings_and_goings(seated, log.seated_names(ledger, numbers[0]))
    yield from report(ledger, numbers, "Amended", *hints)
    yield champion_news(before, honours(ledger, leagues))


def _comings_and_goings(before: Sequence[str], after: Sequence[str]) -> Notice:
    came, went = (
        [name for name in a if name not in b] for a, b in ((after, before), (before, after))
    )
    lines = (came and f"Now in it: {joined(came)}.", went and f"No longer in it: {joined(went)}.")
    return Notice(*truthy(lines), tone="warning", vital=True)


def move_to_league(games: Sequence[str], league: str) -> Output:
    ledger = chosen_ledger()
    numbers, chosen = log.game_numbers(ledger, games), Leagues(ledger).named(league)
    change = Amend(league=chosen.id)
    leagues = _leagues_of(ledger, numbers, change)
    before = honours(ledger, leagues)
    amending.amend(ledger, numbers, change, None, ())
    yield from report(ledger, numbers, "Moved")
    for season in seasons_of(ledger, chosen):
        if season.is_over and any(game.number in numbers for game in season.games):
            yield Notice(f"That changes {season.title}, which is over. {race_words(season)}")
    yield champion_news(before, honours(ledger, leagues))


def _set_void(games: Sequence[str], is_void: bool, reason: str) -> Output:
    ledger = chosen_ledger()
    leagues = _leagues_of(ledger, numbers := log.game_numbers(ledger, games))
    before = honours(ledger, leagues)
    changed = amending.set_void(ledger, numbers, is_void, reason)
    if is_void:
        hint = f"To reverse it: cheat-ref unvoid {' '.join(map(str, changed))}"
        yield from report(ledger, changed, "Voided", hint)
    else:
        yield from report(ledger, changed, "Restored")
    yield champion_news(before, honours(ledger, leagues))


@click.command()
@games_argument
@reason_option
@common_options.reports
def void(games: tuple[str, ...], reason: str) -> Output:
    """Stop GAMES, like 12 or 2-4 6, from counting. They stay in the ledger."""
    return _set_void(games, True, reason)


@click.command()
@games_argument
@reason_option
@common_options.reports
def unvoid(games: tuple[str, ...], reason: str) -> Output:
    """Let void GAMES count again."""
    return _set_void(games, False, reason)


@click.command()
@click.argument("game")
@click.argument("which", required=False, metavar="[mine|theirs|N]")
@common_options.reports
def choose(game: str, which: str | None) -> Output:
    """Say which version of GAME is right, when an import found other moves for it.

    Alone, it shows where they part. The version that is not chosen is kept too.
    """
    from cheat_ref.exchange.reconciling import where_they_part

    ledger = chosen_ledger()
    number = log.game_number(ledger, game)
    if which is not None:
        before = honours(ledger)
        amending.choose_version(ledger, number, which)
        yield from report(
            ledger, [number], "Settled", "Other laptops follow when they import your export."
        )
        yield champion_news(before, honours(ledger))
        return
    ours, others = log.load(ledger, number), amending.other_versions(ledger, number)
    partings = [where_they_part(ours, each) for each in others.values()]
    yield accepted({"game": number, "versions": partings})
    yield Notice(*(f"Version {n}. {words}" for n, words in enumerate(partings, 1)))
    yield Notice(
        f"Name mine, theirs (the last), or a number, like: cheat-ref choose {number} mine",
        tone="faint",
    )
