from pathlib import Path

import pytest

from cheat_ref.game.options import OPTIONS, Options
from cheat_ref.rule_files import library


def save(name, text, encoding="utf-8"):
    Path("rules").mkdir(exist_ok=True)
    Path(f"rules/{name}.toml").write_bytes(text.encode(encoding))


def options(run, name):
    return run.json(f"rules show {name}")["options"]


def test_classic_is_the_defaults():
    assert Options(library.find("classic").values) == Options()


@pytest.mark.parametrize("name", library.preset_names())
def test_every_preset_is_sound_and_explained(run, name):
    file = library.find(name)
    assert file.title and file.notes
    assert run.json(f"rules check {name}")["ok"]
    assert list(options(run, name)) == list(OPTIONS)
    assert "The aim" in run.text(f"rules show {name}")


@pytest.mark.parametrize(
    ("alias", "name"),
    [
        ("cheat", "classic"),
        ("KIDS", "ascending"),
        ("bs", "bullshit"),
        ("eightshit", "canadian"),
        ("verish", "russian"),
        ("chinese", "russian"),
        ("bluff", "indian"),
        ("No Royals", "no-royals"),
    ],
)
def test_aliases(alias, name):
    assert library.load(alias).name == name


def test_a_table_can_make_change_and_keep_its_rules(run):
    run("rules new friday --from russian")
    path = Path("rules/friday.toml")
    path.write_text(path.read_text() + "jokers = 1  # Bo lost the other\n")
    run("rules set friday scoring.catch=0.5 jokers=2 passing=yes")
    assert "jokers = 2  # Bo lost the other" in path.read_text()
    run("rules use friday")
    run("new Ann Bo")
    found = options(run, "")
    assert [found[key] for key in ("jokers", "scoring.catch", "callers")] == [2, 0.5, "next"]


def test_a_rule_changed_in_mid_game_is_recorded_offered_and_saved(run):
    said = run("play Ann Bo", input="rule passing=yes\nend\nsave ours\nuse ours\n").output
    assert "You changed passing" in said
    assert "New rule" in run.text("show 1")
    assert library.load().options.differences(library.load("house").options) == {"passing": "yes"}


def test_editing_a_file_never_rewrites_history(run):
    save("ours", 'sequence = "up"')
    run("new Ann Bo --rules ours")
    Path("rules/ours.toml").unlink()
    assert run.say("1 7")["state"]["allowed"] == ["8"]
    assert "from your file ours" in run.text("say '1 2'", 1)


def test_every_problem_is_reported_at_once_with_file_key_and_fix(run):
    save(
        "ours",
        'pasing = "yes"\ncallers = "nxt"\nmin_cards = 3\nmax_cards = 2\n'
        'extnds = "x"\n[scoring]\njokers = 1',
    )
    report = run.text("rules check ours", 1)
    assert report.count("ours.toml") == 5
    for fix in (
        "Did you mean passing?",
        "Did you mean next?",
        "extends?",
        "Lower min_cards",
        "Move it above",
    ):
        assert fix in report


def test_loops_depth_and_size_are_refused(run):
    save("a", 'extends = "b"')
    save("b", 'extends = "a"')
    assert "a → b → a" in run.text("new Ann Bo --rules a", 1)
    for depth in range(17):
        save(f"d{depth}", f'extends = "d{depth - 1}"' if depth else "")
    run("rules check d15")
    assert "16 files deep" in run.text("rules check d16", 1)
    save("big", "#" * (256 * 1024 + 1))
    assert "256 KB" in run.text("rules check big", 1)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_saved_on_windows_load_the_same(run, encoding):
    save("ours", 'call_word = "Tricheur é!"\r\njokers =\xa02\r\n', encoding)
    run("rules set ours decks=2")
    assert options(run, "ours")["call_word"] == "Tricheur é!"


@pytest.mark.parametrize(
    "command",
    ["new russian", "new bs", "new ../up", "new nul", "set classic jokers=2", "set ours jokers=99",
     "set ours claim_by=suit", "new ours", "use nonesuch", "new x --from nonesuch"],
)  # fmt: skip
def test_a_refused_edit_changes_nothing(run, command):
    save("ours", "jokers = 1\n")
    run(f"rules {command}", 1)
    assert {path.name: path.read_text() for path in Path("rules").iterdir()} == {
        "ours.toml": "jokers = 1\n"
    }


def test_the_rulebook_keeps_users_text_as_text(run):
    save("ours", 'notes = ["<script>*x*</script>\\u001b[31m"]')
    assert "&lt;script&gt;" in run.text("rules show ours --format html")
    assert r"&lt;script&gt;\*x\*" in run.text("rules show ours --format markdown")
    assert "\x1b" not in run.text("rules show ours")


def test_compare_lists_only_the_differences(run):
    differences = run.json("rules compare classic house")["differences"]
    assert differences == {"discards": ["no", "after-pickup"], "set_size": ["all", 4]}


def test_try_reports_one_rule_set_or_two(run):
    report = run.json("rules try house russian --games 5 --players 3")
    assert (report["games"], len(report["wins_by_seat"]), report["other"]["name"]) == (
        5,
        3,
        "russian",
    )
    assert "Wins from seat 3" in run.text("rules try --games 5 --players 3")


def test_every_line_that_is_not_toml_is_reported_with_the_other_faults(run):
    Path("ours.toml").write_text("passing = yes\nsequence = up\njokrs = 2\n")
    problems = [each["message"] for each in run.json("rules check ours.toml", 1)["problems"]]
    assert ["line 1" in problems[0], "line 2" in problems[1], "jokers" in problems[2]] == [True] * 3


def test_a_fault_is_reported_once_however_many_files_extend_it(run):
    run("rules new base")
    run("rules new friday --from base")
    Path("rules/base.toml").write_text("jokrs = 2")
    assert len(run.json("rules check", 1)["problems"]) == 1


def test_the_command_that_is_suggested_can_be_run(run):
    suggested = run.text("rules new 'Friday Night'").partition("To change a rule: cheat-ref ")[2]
    run(suggested)
    assert run.json("rules show 'Friday Night'")["options"]["passing"] == "yes"
    assert "in the rule file" in run.text("rules set 'Friday Night' title=Ours", 1)


def test_the_command_that_save_suggests_can_be_run(run):
    run("new Ann Bo")
    suggested = run.text("rules save 'Friday Night'").partition("game: cheat-ref ")[2]
    assert "will use the Friday Night rules" in run.text(suggested)
