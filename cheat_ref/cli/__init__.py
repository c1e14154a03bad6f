"""The command line. A command's module is imported only when it is run, so start-up is quick."""

import gc
import os
import signal
import sys
from importlib import import_module
from typing import Any

import click

from cheat_ref import __version__
from cheat_ref.cli.context import remember
from cheat_ref.support.errors import CheatRefError

# By task: each command's module, its line in --help, and an example.
COMMANDS: dict[str, dict[str, tuple[str, str, str]]] = {
    "Start here": {
        "play": ("playing", "Open the live table", "play Ann Bo Cy"),
        "demo": ("demo", "Watch a made-up game and season", "demo"),
        "ask": ("asking", "Ask about the rules", 'ask "can I pass?"'),
        "scoreboard": ("standings", "Show the standings", "scoreboard --tonight"),
        "record": ("results", "Keep a result without its moves", "record Ann Bo=Cy Di"),
    },
    "Keep score": {
        "league": ("leagues", "Play for a season or a match", "league new pub --points 30"),
        "stats": ("standings", "Show one player's figures", "stats Ann"),
        "games": ("standings", "List the history of games", "games --year 2026"),
        "show": ("recaps", "Tell the story of a game", "show last"),
        "audit": ("recaps", "Name the lies that got away", "audit last"),
        "forfeits": ("forfeits", "List what is owed, or settle it", "forfeits paid Bo"),
        "rules": ("house_rules", "Read, make and try house rules", "rules show russian"),
    },
    "Bring in and send out": {
        "import": ("importing", "Add old sheets, or merge a laptop", "import results.csv"),
        "export": ("exporting", "Write the history out", "export --output cheat.html"),
        "backup": ("backups", "Copy the ledger and house rules", "backup cheat-copy.db"),
        "restore": ("backups", "Bring a backup back", "restore cheat-copy.db"),
        "doctor": ("backups", "Check the ledger, and locate it", "doctor"),
    },
    "Put things right": {
        "undo": ("moves", "Take back the last thing done", "undo"),
        "redo": ("moves", "Restore it", "redo"),
        "players": ("players", "Rename, merge or hide players", "players merge Anne Ann"),
        "amend": ("corrections", "Change a game's result or date", "amend 12 Bo Ann Cy"),
        "void": ("corrections", "Stop a game from counting", "void 12"),
        "unvoid": ("corrections", "Let it count again", "unvoid 12"),
        "choose": ("corrections", "Pick between two laptops' moves", "choose 12 theirs"),
    },
    "One step at a time, for scripts": {
        "new": ("dealing", "Start a game", "new Ann Bo Cy --rules russian"),
        "say": ("moves", "Any lines of the notation", 'say "2 7" "Cy calls lie"'),
        "claim": ("moves", "Record a claim", "claim 2 7"),
        "challenge": ("moves", "Record a call", "challenge --by Cy --lie"),
        "pass": ("moves", "Record a pass", "pass"),
        "discard": ("moves", "Lay down a set", "discard Bo 8"),
        "why": ("asking", "Explain the last ruling", "why"),
        "status": ("moves", "Show the table now", "status"),
        "log": ("moves", "List the lines so far", "log --game 3"),
        "hand": ("moves", "See a virtual hand, privately", "hand Ann --qr"),
        "check": ("checking", "Try transcripts, storing nothing", "check tuesday.cheat"),
    },
}
_INDEX = {name: entry for group in COMMANDS.values() for name, entry in group.items()}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_INDEX)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _INDEX:
            return None
        module, _, example = _INDEX[cmd_name]
        commands = vars(import_module(f"cheat_ref.cli.{module}")).values()
        command = next(c for c in commands if isinstance(c, click.Command) and c.name == cmd_name)
        command.epilog = f"Example: cheat-ref {example}"
        return command

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        if args[0] == "help" and not ctx.resilient_parsing:
            if not args[1:]:
                click.echo(ctx.get_help())
                ctx.exit()
            args = [*args[1:], "--help"]
        if args[0] not in _INDEX and not args[0].startswith("-") and not ctx.resilient_parsing:
            from cheat_ref.support.text import did_you_mean, joined, quoted

            meant = [name for name, entry in _INDEX.items() if args[0] in entry[1].lower().split()]
            hint = did_you_mean(args[0], _INDEX)
            if meant:
                hint = f"Did you mean {joined(meant[:2], 'or')}?"
            ctx.fail(f"No such command {quoted(args[0])}. {hint}".strip())
        return super().resolve_command(ctx, args)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        self.format_commands(ctx, formatter)
        click.Command.format_options(self, ctx, formatter)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for task, commands in COMMANDS.items():
            with formatter.section(task):
                for name, (_, summary, example) in commands.items():
                    one_line = f"{name:<12}{summary:<36}{example}"
                    two_lines = f"{name:<12}{summary}\n{'':<16}{example}"
                    formatter.write(f"  {one_line if formatter.width >= 78 else two_lines}\n")

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except CheatRefError as error:
            from cheat_ref.cli.output import fail

            fail(error)


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    epilog="To begin: cheat-ref play",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 90},
)
@click.option(
    "--db",
    metavar="FILE",
    expose_value=False,
    callback=remember,
    help="The ledger to use (or set CHEAT_REF_DB).",
)
@click.option("--game", hidden=True, expose_value=False, callback=remember)
@click.version_option(__version__, "--version", prog_name="cheat-ref")
@click.pass_context
def cli(ctx: click.Context) -> None:
    """A referee and record-keeper for the card game Cheat."""
    if ctx.invoked_subcommand is None:
        click.echo(ctx.get_help())
        return
    from cheat_ref.terminal.screen import prepare_streams

    prepare_streams()


def _start_again_in_utf_8() -> None:
    """In a bare C locale, no name or file with an accent could be read or written."""
    os.environ.setdefault("PYTHONIOENCODING", "ascii")  # what the console can show is unchanged
    os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])


def main() -> None:
    """Run the command line. Whatever goes wrong, no traceback is shown."""
    if sys.getfilesystemencoding() == "ascii" and "utf8" not in sys._xoptions:
        _start_again_in_utf_8()
    gc.set_threshold(20_000)  # replays make many objects and no cycles, so look for those seldom
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))  # so as to tidy up
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # closed by whoever started us
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: PTH123, SIM115
    if not sys.flags.dev_mode:  # after a failed write, libraries fail again as they tidy up
        sys.unraisablehook = lambda _: None
    try:
        cli(prog_name="cheat-ref", windows_expand_args=False)  # so that ? stays a question mark
    except OSError as error:  # click has dealt with a closed pipe; this is a full disk or the like
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(f"cheat-ref couldn't go on: {error.strerror or error}.")
    except Exception as error:
        if sys.flags.dev_mode:
            raise
        sys.exit(
            f"cheat-ref met a fault of its own ({type(error).__name__}). What it had accepted is "
            "saved. Try `cheat-ref doctor`; for a bug report, run it again with PYTHONDEVMODE=1."
        )
    finally:
        gc.freeze()  # the last search for cycles would take a tenth of a statement's time
