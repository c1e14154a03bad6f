from pathlib import Path

import pytest


@pytest.fixture
def season(run):
    """A little of everything that a ledger can hold."""
    Path("ours.toml").write_text('extends = "house"\nnotes = ["No #phones"]\n[scoring]\ncatch = 2')
    run("new Ann Zoë '=1+1' --rules ours.toml --date 2026-01-13")
    run.say(
        "2 7",
        "3 8",
        "Ann+",
        "u",
        "Ann calls shows 8 8 K",
        "fix 1 1 7",
        "note <b>@here</b> #1",
        "end",
    )
    run("record Zoë Ann=Bo --date 2026-01-20 --rules russian")
    run("amend 2 Bo Ann Zoë --reason 'Bo said so #2'")
    run("record Anne Bo '[/b]<i>' --winner Anne")
    run("players merge Anne Ann")
    run("players rename Bo Bob")
    run("record Ann Bob --friendly")
    run("record Ann Bob")
    run("void 5")
    run("new Ann Bob --virtual")
    run.say("end")
    run("new Ann Bob")
    run.say("1 7")
    run("new Ann Bob --virtual")
    Path("ours.toml").unlink()
