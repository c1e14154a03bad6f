"""`amend`, `void`, `unvoid` and `choose`."""

from collections.abc import Sequence
from itertools import takewhile

import click
from msgspec.structs import replace

from cheat_ref.cli import common_options
from cheat_ref.cli.context import chosen_ledger
from cheat_ref.cli.output import Output, accepted
from cheat_ref.cli.results import Aftermath, end_options, given_result, note_option
from cheat_ref.ledger import log
from cheat_ref.ledger.amendments import Amend
from cheat_ref.ledger.leagues import Leagues
from cheat_ref.ledger.players import Players
from cheat_ref.referee import amending
from cheat_ref.referee.amending import SeatChanges
from cheat_ref.support import dates
from cheat_ref.support.errors import BadInput, Refusal
from cheat_ref.support.text import joined, quoted, truthy
from cheat_ref.wording.blocks import Notice

reason_option = click.option("--reason", default="", metavar="TEXT", help="Kept with the game.")
games_argument = click.argument("games", nargs=-1, required=True)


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
    who, _, verb = " ".join(names).rpartition(" ")
    if verb in ("won", "wins") and Players(ledger).by_name(who) and not winners:
        names, winners = (), (who,)  # Kate won
    given = given_result(ledger, names, date, winners, losers)
    if len(given.listed.names) == 1:
        advice = f"For only the winner: --winner {given.listed.names[0]}"
        raise Refusal("players", "A result names everyone who played, in order.", advice)
    new_result = (given, reseating) if any(reseating) or not given.is_empty else None
    if new_result and numbers[1:]:
        raise BadInput("A result or its players can be changed for only one game at a time.")
    played = dates.to_iso(dates.read_played(given.listed.date))
    change = Amend(None, played, friendly, reason, note=note)
    leagues = amending.leagues_of(ledger, numbers)
    if league is not None:
        chosen = Leagues(ledger).chosen(league)
        change = replace(change, league=chosen.id if chosen else False)
        leagues.add(chosen.id if chosen else None)
    aftermath, seated = Aftermath(ledger, leagues), log.seated_names(ledger, numbers[0])
    if undo:
        amending.unamend(ledger, numbers, reason)
    else:
        amending.amend(ledger, numbers, change, rules, settings, new_result)
    yield _comings_and_goings(seated, log.seated_names(ledger, numbers[0]))
    hints = [] if undo else [f"To reverse it: cheat-ref amend {' '.join(games)} --undo"]
    yield from aftermath.report(numbers, "Amended", Notice(*hints, tone="faint"))


def _comings_and_goings(before: Sequence[str], after: Sequence[str]) -> Notice:
    came = joined(name for name in after if name not in before)
    went = joined(name for name in before if name not in after)
    lines = (came and f"Now in it: {came}.", went and f"No longer in it: {went}.")
    return Notice(*truthy(lines), tone="warning", vital=True)


def _set_void(games: Sequence[str], is_void: bool, reason: str) -> Output:
    ledger = chosen_ledger()
    numbers = log.game_numbers(ledger, games)
    aftermath = Aftermath(ledger, amending.leagues_of(ledger, numbers))
    changed = amending.set_void(ledger, numbers, is_void, reason)
    if not is_void:
        return aftermath.report(changed, "Restored")
    hint = f"To reverse it: cheat-ref unvoid {' '.join(map(str, changed))}"
    return aftermath.report(changed, "Voided", Notice(hint, tone="faint"))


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
        aftermath = Aftermath(ledger, None)
        amending.choose_version(ledger, number, which)
        hint = Notice("Other laptops follow when they import your export.", tone="faint")
        yield from aftermath.report([number], "Settled", hint)
        return
    ours, others = log.load(ledger, number), amending.other_versions(ledger, number)
    partings = [where_they_part(ours, each) for each in others.values()]
    yield accepted({"game": number, "versions": partings})
    yield Notice(*(f"Version {n}. {words}" for n, words in enumerate(partings, 1)))
    advice = f"Name mine, theirs (the last), or a number, like: cheat-ref choose {number} mine"
    yield Notice(advice, tone="faint")
