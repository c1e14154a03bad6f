"""`play`."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from typing import Any

import click

from cheat_ref.cli.common_options import db_option, game_option, names_argument
from cheat_ref.cli.context import chosen_game, chosen_ledger, typed_names
from cheat_ref.cli.dealing import Deal, everyday_options, rarer_options
from cheat_ref.cli.output import LEDGER_FAILED
from cheat_ref.game.deal import MOST_PLAYERS
from cheat_ref.language.name_lists import NameList
from cheat_ref.language.reader import LONGEST_LINE
from cheat_ref.ledger import log
from cheat_ref.ledger.computers import Level
from cheat_ref.ledger.database import Ledger
from cheat_ref.ledger.leagues import Leagues
from cheat_ref.ledger.listing import has_real_games, latest_game
from cheat_ref.referee.joined_phones import JoinedPhones, PhoneServer
from cheat_ref.referee.new_games import computer_people, resume, waiting_game
from cheat_ref.referee.referee import Referee
from cheat_ref.referee.replies import Dealt, Help
from cheat_ref.rule_files import library
from cheat_ref.support import dates
from cheat_ref.support.files import bounded_lines
from cheat_ref.terminal.drawing import draw
from cheat_ref.terminal.screen import is_interactive, show
from cheat_ref.views.announcements import resumption

_GAMES_WITH_A_CRIB = 2


@click.command()
@names_argument(required=False)
@everyday_options
@click.option(
    "--computers",
    type=click.IntRange(1, MOST_PLAYERS - 1),
    metavar="N",
    help="Deal in this many computer players. The game is not scored.",
)
@click.option("--level", type=click.Choice(["easy", "normal"]), help="How well they play.")
@click.option("--phones", is_flag=True, help="Let players join from their phones' browsers.")
@click.option("--pad", is_flag=True, help="Keep the whole game from one phone.")
@rarer_options
@click.option("--host", metavar="ADDRESS", help="The address to listen on for phones.")
@click.option("--advertise", metavar="ADDRESS", help="The address in the codes, if it is another.")
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="The port for phones.")
@click.option(
    "--pause",
    type=click.FloatRange(0, 60),
    default=3,
    metavar="SECONDS",
    help="How long phones and computers wait for calls after a virtual claim (3).",
)
@game_option
@db_option
def play(
    names: tuple[str, ...],
    computers: int | None,
    level: Level | None,
    phones: bool,
    pad: bool,
    host: str | None,
    advertise: str | None,
    port: int | None,
    pause: float,
    **options: Any,
) -> None:
    """Open the live table.

    With NAMES, in seat order, it starts afresh. Without, it offers the unfinished game or last
    time's players, or asks who is playing. Type `help` at the table.
    """
    from cheat_ref.referee.sitting import Reach, Sitting
    from cheat_ref.terminal.laptop import Laptop

    deal = Deal(**options)
    if level and not computers:
        raise click.UsageError("--level goes with --computers N.")
    if computers and not names:
        raise click.UsageError(f"Say who is playing, like: play Sam --computers {computers}")
    if chosen_game() and (names or not deal.is_plain):
        raise click.UsageError("--game resumes a game as it was dealt, so takes no names or rules.")
    ledger, lines, context = chosen_ledger(), _piped_lines(), click.get_current_context()

    def open_server() -> PhoneServer:
        from cheat_ref.phones.server import Phones

        return context.with_resource(Phones(ledger.path, host, advertise, port, pause))

    joined = JoinedPhones(open_server, phones, pad)
    try:
        if names:
            listed = typed_names(ledger, names, deal.date)
            bots = computer_people(computers or 0, level or "normal")
            dealt, first_line = deal.start(ledger, listed, bots), ""
            draw(dealt)
        else:
            dealt, first_line = _sit_down(ledger, deal, lines)
    except (EOFError, KeyboardInterrupt):
        return
    _introduce(dealt.referee, phones)
    sitting = Sitting(dealt.referee, Reach.LAPTOP, joined)
    laptop = Laptop(sitting, pause)
    saved = laptop.show(joined.seat(dealt.referee, reminder=dealt.reminder))
    if first_line:
        saved &= laptop.take(first_line)
    if is_interactive():
        from cheat_ref.terminal.prompt import Prompt

        Prompt(laptop).run()
    else:
        with suppress(KeyboardInterrupt):
            saved &= laptop.take_all(lines)
    laptop.show(chain(sitting.skip_final(), [sitting.goodbye()]))
    if not saved:
        raise click.exceptions.Exit(LEDGER_FAILED)


def _introduce(referee: Referee, phones: bool) -> None:
    from cheat_ref.wording.crib import crib

    record, is_virtual = referee.record, referee.table.virtual
    if is_virtual:
        needs_crib = not (record.moves or phones)
    else:
        needs_crib = not has_real_games(referee.ledger, _GAMES_WITH_A_CRIB)
    if needs_crib:
        draw(Help(crib(referee.view(), record.people)))
    elif not record.moves:
        show("`help` shows what to type. Wrong names? redeal Ann, Bo, Cy", tone="faint")
    if phones and not is_virtual:
        show(
            "This is for a real deck. To deal to the phones instead: redeal virtual", tone="warning"
        )


def _piped_lines() -> Iterator[str]:
    if sys.stdin is not None:
        for line in bounded_lines(sys.stdin, LONGEST_LINE):
            yield line.strip("\r\ufeff")


def _sit_down(ledger: Ledger, deal: Deal, lines: Iterator[str]) -> tuple[Dealt, str]:
    """The game to play, and any statement that was typed for it in answer to a question."""
    from cheat_ref.terminal.welcome import Resume, Welcome

    # A slip in the options is better found before the questions.
    deal.chosen_rules(Leagues(ledger).chosen(deal.league))
    dates.read_played(deal.date)
    welcome = Welcome(ledger, lines)
    answer = (
        Resume(log.game_number(ledger, chosen_game()))
        if chosen_game()
        else welcome.who_plays(offer_resume=deal.is_plain or _same_kind(ledger, deal))
    )
    if isinstance(answer, Resume):
        waiting = waiting_game(ledger)
        referee = resume(ledger, answer.game)
        draw(*resumption(referee))
        kept = None if waiting == referee.number else waiting
        return Dealt(referee, (), False, kept), answer.first_line
    league = Leagues(ledger).chosen(deal.league)
    if (
        is_interactive()
        and not (deal.rules or (league and league.terms.rules))
        and latest_game(ledger) is None
        and not library.has_default()
    ):
        deal.rules = welcome.which_rules()
    dealt = deal.start(ledger, NameList(answer, date=deal.date))
    draw(dealt)
    return dealt, ""


def _same_kind(ledger: Ledger, deal: Deal) -> bool:
    """`play --virtual` again, after a closed terminal, means the virtual game that it began."""
    number = log.current_game(ledger)
    only_virtual = replace(deal, virtual=False).is_plain
    return bool(number and only_virtual and log.load(ledger, number, with_events=False).virtual)
