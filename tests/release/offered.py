"""All that a program can rely on, found by using the product, as one line for each thing.

At a release, pin it: python -m tests.release.offered > tests/release/N.txt
"""

import inspect
import json
import os
import shlex
import sqlite3
import tempfile
from contextlib import chdir, closing
from pathlib import Path

import click
from click.testing import CliRunner

import cheat_ref
from cheat_ref.cli import cli

_FILES = {
    "game.cheat": "players: Ann, Bo\n2 7\n---\nplayers: Ann, Bo\n2 7\n1 K\n",
    "sheet.csv": "Date,Players,Winner\n2026-01-13,Ann+Ed,Ann\n",
    "bad.csv": "Date,Players,Winner\n2026-01-13,Ann+Ed,Flo\n",
    "bad.toml": "passing = 3\n",
}
# In this order, each with --json. Between them they fill every list and object of every answer.
_COMMANDS = """
    new Ann Bo Cy --set discards=any-time --set passing=yes
    claim 2 7
    pass
    claim 1 7
    challenge --by Ann --lie
    discard Bo 8
    undo
    redo
    say '5 7' 'note hello' '1 7' Cy+
    say '1 K'
    why
    status
    log
    ask can i pass
    rules save kept
    say '9 7' end
    amend 1 --reason why --date 2026-01-13
    show 1
    show 1 --at 1
    audit 1
    new Ann Bo --virtual
    hand Ann
    say abandon
    show 2
    record Ann Bo Cy
    record Ann Bo Cy
    record Ann Bo=Cy Anne
    void 5
    unvoid 5
    record Anna Bo
    players merge Anna Ann
    players list
    players unmerge Anna
    players rename Anna Hanna
    scoreboard
    stats Bo
    games
    rules list
    rules show russian
    rules compare house russian
    rules new friday
    rules set friday jokers=2
    rules use friday
    rules check bad.toml
    rules try house classic --games 1
    check game.cheat
    export
    export --output out.csv
    import sheet.csv
    import bad.csv
    import --undo
    backup copy.db
    restore copy.db
    doctor
    status --db game.cheat
    league new pub --points 3 --rules house
    league use pub
    record Ann Bo --set loser_forfeit=tea --note close
    league show pub
    league list
    league draw pub Ann Bo Cy Di
    scoreboard --league pub --season 1
    forfeits
    forfeits paid Bo
    new Ann Bo Cy Di
    say 'now Cy 2 ?' 'Di some 7s'
    ask can Ann call
    ask winner gets 5 points
    import sheet.csv --dry-run
"""
_TABLES = ("results", "moves", "games", "standings")


def offered():
    """Run in an empty folder, with the ledger and the house rules inside it."""
    return {*_commands(cli, "cheat-ref"), *_answers(), *_views(), *_python()}


def _commands(command, path):
    yield f"command {path}"
    arguments = [each for each in command.params if isinstance(each, click.Argument)]
    for position, argument in enumerate(arguments, 1):
        yield f"argument {path} {position} takes {argument.nargs}"
        if not argument.required:
            yield f"argument {path} {position} is optional"
    for option in command.params:
        if isinstance(option, click.Option):
            for flag in (*option.opts, *option.secondary_opts):
                yield f"flag {path} {flag} {'alone' if option.is_flag else 'VALUE'}"
                if option.multiple:
                    yield f"flag {path} {flag} repeats"
                for choice in getattr(option.type, "choices", ()):
                    yield f"flag {path} {flag} {choice}"
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from _commands(command.get_command(context, name), f"{path} {name}")


def _run(line):
    return CliRunner().invoke(cli, shlex.split(line), catch_exceptions=False)


def _answers():
    for name, text in _FILES.items():
        Path(name).write_text(text)
    for line in map(str.strip, _COMMANDS.strip().splitlines()):
        result = _run(f"{line} --json")
        yield f"exit {line}: {result.exit_code}"
        for answer in [result.stdout] if line == "export" else result.stdout.splitlines():
            yield from (f"json {line}: {field}" for field in _fields(json.loads(answer), ""))
    for table in _TABLES:
        headings = _run(f"export --table {table}").stdout.lstrip("\ufeff").splitlines()[0]
        yield from (f"csv {table} {n} {name}" for n, name in enumerate(headings.split(","), 1))


def _fields(value, path):
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _fields(inner, f"{path}.{'NAME' if key.istitle() else key}")
    elif isinstance(value, list) and value:
        for inner in value:
            yield from _fields(inner, f"{path}[]")
    else:
        yield f"{path} {'number' if type(value) in (int, float) else type(value).__name__}"


def _views():
    with closing(sqlite3.connect("ledger.db")) as ledger:
        for view in ("games", "results", "claims", "challenges"):
            columns = ledger.execute(f"SELECT * FROM {view}").description
            yield from (f"view {view} {n} {column[0]}" for n, column in enumerate(columns, 1))


def _python():
    game, refusal = cheat_ref.Game, cheat_ref.Refusal
    yield from (f"python {name}" for name in cheat_ref.__all__)
    yield from (f"python Game.{name}" for name in vars(game) if not name.startswith("_"))
    yield from (f"python State.{name}" for name in cheat_ref.State.__annotations__)
    yield from (f"python state {field}" for field in _fields(game(["Ann", "Bo"]).state, ""))
    example = refusal("turn", "No.")
    public = set(dir(example)) - set(dir(Exception()))
    yield from (f"python Refusal.{name}" for name in public if not name.startswith("_"))
    for name, function in (("Game", game), ("Game.say", game.say), ("Refusal", refusal)):
        for position, each in enumerate(inspect.signature(function).parameters.values()):
            where = "by name" if each.kind == each.KEYWORD_ONLY else f"at {position}"
            default = "" if each.default is each.empty else f" = {each.default!r}"
            yield f"python {name}({each.name}{default}) {where}"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        os.environ.update(CHEAT_REF_DB="ledger.db", CHEAT_REF_RULES="rules")
        print(*sorted(offered()), sep="\n")
