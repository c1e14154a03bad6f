"""`rules`: reading, making and trying house rules."""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from functools import partial
from itertools import count

import click
from msgspec.structs import replace

from cheat_ref.cli import completion
from cheat_ref.cli.common_options import game_option, reports, rules_named, set_option
from cheat_ref.cli.context import chosen_ledger
from cheat_ref.cli.output import REFUSED, Data, Output, accepted, refusal_json
from cheat_ref.game.declaration import Value
from cheat_ref.game.options import OPTIONS
from cheat_ref.game.rule_set import AT_SET_UP, Rules, faults
from cheat_ref.referee.replies import Catalogue, Rulebook
from cheat_ref.rule_files import library
from cheat_ref.rule_files.settings import read_settings
from cheat_ref.rule_files.storing import Written
from cheat_ref.support.errors import BadInput, Problems, Refusal
from cheat_ref.support.text import command_line, safe
from cheat_ref.views.rules import comparison, trials_page
from cheat_ref.wording import rulebook
from cheat_ref.wording.blocks import Complaint, Notice, WholeFile
from cheat_ref.wording.citation import saved_words

_name = partial(click.argument, shell_complete=completion.rule_sets)


@click.group()
def rules() -> None:
    """The rulebook, and your own house rules."""


@rules.command("list", epilog="Example: cheat-ref rules list")
@reports
def list_rules() -> Output:
    """List your rule sets and the presets, the common ones first."""
    files, default = library.catalogue(), library.default_name()
    listed = [
        {"name": f.name, "title": f.title, "aliases": f.aliases, "preset": f.is_preset}
        for f in files
    ]
    yield Data({"rules": listed, "default": default})
    yield Catalogue(files, default)


@rules.command("show", epilog="Example: cheat-ref rules show russian --format html > rules.html")
@_name("name", required=False)
@set_option
@click.option("--format", "form", type=click.Choice(["text", "markdown", "html"]), default="text")
@click.option("--all", "everything", is_flag=True, help="Every option, with its key and values.")
@game_option
@reports
def show_rules(name: str | None, settings: tuple[str, ...], form: str, everything: bool) -> Output:
    """Show a one-page rulebook: NAME's, or the rules in force."""
    from cheat_ref.cli.asking import game_in_force

    referee = None if name else game_in_force()
    if referee:
        chosen = referee.table.rules.changed(read_settings(settings), AT_SET_UP)
        title, notes, players = "", chosen.notes, len(referee.table.names)
        unplayable = faults(chosen.options, players)
    else:
        chosen = library.load(name, settings)
        file = library.find(name or library.default_name())
        title, notes, players = file.title, chosen.notes or file.notes, library.USUAL_PLAYERS
        unplayable = library.unplayable(chosen)
    for fault in unplayable:
        raise fault
    # A preset's notes say how its sources were read, which is no help in playing.
    noted = replace(chosen, notes=notes) if everything else chosen
    book = rulebook.rules_page(noted, title, players, everything)
    yield Data({"name": chosen.name, "options": chosen.options.as_dict(), "notes": notes})
    if form == "text":
        yield Rulebook(book, chosen if everything else None)
    else:
        yield WholeFile(rulebook.as_html(book) if form == "html" else rulebook.as_markdown(book))


@rules.command(epilog="Example: cheat-ref rules compare house russian")
@_name("one")
@_name("other")
@reports
def compare(one: str, other: str) -> Output:
    """Show where two rule sets differ."""
    both = library.load(one), library.load(other)
    keys = list(both[0].options.differences(both[1].options))
    differences = {key: [each.options[key] for each in both] for key in keys}
    yield Data({"names": [each.name for each in both], "differences": differences})
    yield from comparison(both, keys)


def _write(write: Callable[[], Written]) -> tuple[Written, Sequence[str]]:
    from cheat_ref.referee.rule_changes import change_rule_file

    return change_rule_file(chosen_ledger(), write)


def _saved(written: Written, remarks: Sequence[str], *lines: str) -> Output:
    yield Notice(*remarks, tone="warning", vital=True)
    yield accepted({"file": str(written.path), "kept": written.copy and str(written.copy)})
    yield Notice(*lines)


@rules.command(epilog="Example: cheat-ref rules new friday --from house --set passing=yes")
@click.argument("name")
@rules_named(
    "--from", "base", default=library.HOUSE, metavar="BASE", help="The rules to start from (house)."
)
@set_option
@reports
def new(name: str, base: str, settings: tuple[str, ...]) -> Output:
    """Make a house-rule file of your own."""
    from cheat_ref.rule_files.editing import create

    written, remarks = _write(lambda: create(name, base, read_settings(settings)))
    hint = f"To change a rule: {command_line('rules set', name, 'passing=yes')}"
    yield from _saved(written, remarks, f"Made {name}, in {written.path}", hint)


@rules.command("set", epilog="Example: cheat-ref rules set friday jokers=2 scoring.catch=1")
@_name("name")
@click.argument(
    "settings",
    nargs=-1,
    required=True,
    metavar="KEY=VALUE or WORDS...",
    shell_complete=completion.option_keys,
)
@reports
def set_rules(name: str, settings: tuple[str, ...]) -> Output:
    """Change rules in your own file. Words that no option covers are kept as a note."""
    from cheat_ref.rule_files.editing import change

    wishes = tuple(each for each in settings if "=" not in each and " " in each.strip())
    if settings[2:] and not any("=" in each or " " in each for each in settings):
        wishes = settings = (" ".join(settings),)  # typed without quotes
    values, notes = read_settings([each for each in settings if each not in wishes]), []
    for words in wishes:
        if (changes := _wished(words, library.load(name))) is None:
            notes.append(safe(words))
        values |= changes or {}
    written, remarks = _write(lambda: change(name, values, notes))
    told = [OPTIONS[key].sentence(value) for key, value in values.items()]
    told += [f"No option covers this, so it is kept as a note: {each}" for each in notes]
    told = told or ["That is the rule already."]
    yield from _saved(written, remarks, *(f"{written.path.stem}: {each}" for each in told))


def _wished(words: str, rules: Rules) -> dict[str, Value] | None:
    """None unless all of it was understood as a change of options."""
    from cheat_ref.answers import ask
    from cheat_ref.answers.composing import is_a_wish

    wishes = filter(is_a_wish, ask(words, rules).answers[:1])
    return next((dict(each.changes) for each in wishes), None)


@rules.command(epilog="Example: cheat-ref rules save friday")
@_name("name")
@game_option
@reports
def save(name: str) -> Output:
    """Keep the current game's rules, with any changes made in it."""
    from cheat_ref.cli.moves import open_referee
    from cheat_ref.rule_files import editing

    played = open_referee().table.rules
    before = editing.replaced_by(name, played)
    written, remarks = _write(lambda: editing.save(name, played))
    command = command_line("rules use", written.path.stem)
    yield from _saved(written, remarks, *saved_words(written, before, played, command))


@rules.command(epilog="Example: cheat-ref rules use friday")
@_name("name")
@reports
def use(name: str) -> Output:
    """Make these the rules of new games."""
    from cheat_ref.rule_files import editing

    written, remarks = _write(lambda: editing.use(name))
    file = library.find(name)
    told = f"New games will use the {file.name} rules."
    yield from _saved(written._replace(path=file.path), remarks, told)


@rules.command(epilog="Example: cheat-ref rules check friday")
@_name("names", nargs=-1)
@reports
def check(names: tuple[str, ...]) -> Output:
    """Report every problem in these rule files, or in all of yours."""
    from cheat_ref.rule_files.editing import problems_in, taken_by_preset

    files = [library.find(name) for name in names] or library.personal_files()
    problems: list[Refusal] = []
    for file in files:
        found = problems_in(file)
        if not names and taken_by_preset(file.name):
            hidden = BadInput("a preset has this name, so it is never used.", "Rename it.")
            found.append(file.problem(hidden))
        told = set(map(str, problems))  # a fault is found again in each file that extends its own
        problems += [each for each in found if str(each) not in told]
        if not found:
            yield Notice(f"✓ {file.name} can be played.")
    listed = [{"rule": each.rule, "message": str(each)} for each in problems]
    yield Data({**refusal_json(Problems(problems) if problems else None), "problems": listed})
    if problems:
        yield Complaint(Problems(problems))
        raise click.exceptions.Exit(REFUSED)
    if not files:
        yield Notice("You have no rule files yet. Make one with: cheat-ref rules new friday")


@rules.command("try", epilog="Example: cheat-ref rules try house friday --players 5")
@_name("name", required=False)
@_name("other", required=False)
@set_option
@click.option(
    "--games",
    type=click.IntRange(1, 100_000),
    default=200,
    metavar="N",
    help="How many games (200).",
)
@click.option("--players", type=int, default=4, metavar="N", help="How many players (4).")
@click.option(
    "--seed", type=int, default=1, metavar="N", help="Another seed plays other games (1)."
)
@reports
def try_rules(
    name: str | None,
    other: str | None,
    settings: tuple[str, ...],
    games: int,
    players: int,
    seed: int,
) -> Output:
    """Have computer players try a rule set, or two side by side.

    With two, --set changes the second, so `try house house --set jokers=2` shows one change.
    A trial stops early once ten games have stalled, if they are half of those played.
    """
    from cheat_ref.computer import trial
    from cheat_ref.terminal.reports import progress_bar

    sets = [library.load(name)] if other else []
    sets.append(library.load(other or name, settings))
    with progress_bar("Playing") as progress:
        done = count(1)

        def tick() -> None:
            progress(next(done), games * len(sets))

        trials = [trial.try_rules(each, players, games, seed, tick) for each in sets]
    results = [{"name": r.name, **asdict(each)} for r, each in zip(sets, trials, strict=True)]
    yield Data({**results[0], "other": results[1]} if results[1:] else results[0])
    yield from trials_page(sets, trials, players)
