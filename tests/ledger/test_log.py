import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from cheat_ref.language.header import Seating
from cheat_ref.ledger import access, database, log, schema
from cheat_ref.ledger.access import open_ledger
from cheat_ref.ledger.amendments import Person
from cheat_ref.ledger.doctor import check_up
from cheat_ref.ledger.records import Opening
from cheat_ref.referee import new_games
from cheat_ref.referee.referee import Referee
from cheat_ref.rule_files import library
from cheat_ref.support.errors import Refusal
from tests.helpers import say_to
from tests.wild_play import random_setup, random_statement, seeded


def sql(statement):
    with closing(sqlite3.connect("ledger.db")) as connection, connection:
        return connection.execute(statement).fetchall()


def test_a_reloaded_game_equals_the_live_one_and_survives_export(run):
    with open_ledger(Path("ledger.db")) as ledger, ledger.writing():
        for chance in seeded(60):
            setup = random_setup(chance)
            people = tuple(Person("", name) for name in setup.players)
            live = Referee.start(ledger, Opening(people, setup.rules, setup))
            for _ in range(60):
                with suppress(Refusal):
                    live.rule_on(random_statement(chance, live.game))
            again = Referee(ledger, live.number)
            assert again.view(0) == live.view(0)
            assert again.record.events == live.record.events
            assert again.record.moves == live.record.moves
        assert check_up(ledger, lambda *_: None) == (60, [], [])
    exported = run("export").stdout
    for form in ("json", "transcript"):
        run(f"export --format {form} --output all")
        run(f"--db {form}.db import all")
        assert run(f"--db {form}.db export").stdout == exported
        Path("all").unlink()


def test_two_referees_share_one_game():
    with open_ledger(Path("ledger.db")) as one, open_ledger(Path("ledger.db")) as other:
        first = Referee.start(one, new_games.dealt(Seating(["Ann", "Bo"]), library.load()))
        second = Referee(other, first.number)
        say_to(first, "1 7")
        say_to(second, "2 8")
        assert first.refresh() and not first.refresh()
        assert first.view() == second.view()
        assert [len(each.news) for each in (first, second)] == [1, 1]


def test_results_come_from_stored_outcomes_and_doctor_reports_a_disagreement(run):
    run("new Ann Bo")
    run.say("2 7", "end")
    sql("""UPDATE events SET ruled = replace(ruled, '"places":[1,2]', '"places":[2,1]')""")
    assert run.json("doctor")["disagreements"] == [
        "Game 1: statement 2 would be ruled differently today."
    ]
    assert run.table() == {"Bo": 3, "Ann": 2}


def test_doctor_rebuilds_the_summaries(run):
    run("record Ann Bo")
    sql("DELETE FROM seat_summaries")
    assert "ledger.db" in run.text("doctor")
    assert run.table() == {"Ann": 3, "Bo": 2}


def test_a_migration_is_preceded_by_a_backup(run, monkeypatch):
    run("record Ann Bo")
    monkeypatch.setattr(schema.migrations, "_migrations", [*schema.migrations._migrations])
    schema.migrations(name="999")(lambda db: db["later"].insert({"id": 1}))
    for module in (access, database):
        monkeypatch.setattr(module, "SCHEMA_VERSION", len(schema.migrations._migrations))
    assert run.table() == {"Ann": 3, "Bo": 2}
    assert sql("SELECT * FROM later") == [(1,)]
    assert len(list(Path("ledger.db.backups").glob("*migration*"))) == 1


def test_the_schema_version_counts_the_migrations():
    assert len(schema.migrations._migrations) == database.SCHEMA_VERSION


def test_game_numbers_are_never_reused(run):
    Path("old.csv").write_text("Players,Winner\nAnn+Bo,Ann\n")
    run("backup empty.db")
    run("import old.csv")
    run("import --undo")
    assert run.json("record Ann Bo")["game"] == 2
    run("restore empty.db")
    assert run.json("record Ann Bo")["game"] == 3
    with open_ledger(Path("ledger.db")) as ledger:
        assert log.game_number(ledger, "last") == 3
