"""One way in: what each front end may say, and how a command's arguments are read."""

import pytest

from cheat_ref.language.reader import Reader
from cheat_ref.ledger.access import open_ledger
from cheat_ref.referee import commands, dispatcher, requests
from cheat_ref.referee.commands import Command
from cheat_ref.referee.referee import Referee
from cheat_ref.referee.sitting import Reach, Sitting
from cheat_ref.support.errors import Refusal
from cheat_ref.wording.blocks import Notice
from tests.helpers import say_to


@pytest.fixture
def sit(tmp_path):
    with open_ledger(tmp_path / "ledger.db") as ledger:
        yield lambda reach: Sitting(Referee(ledger, 1), reach)


def test_a_table_command_gives_data_and_prints_nothing(run, sit, capsys):
    run("new Ann Bo --virtual")
    for line in ("help", "? can i pass", "why", "rules", "log", "status", "score", "hand Ann"):
        assert list(dispatcher.take(sit(Reach.LAPTOP), line))
    assert capsys.readouterr() == ("", "")


def test_a_new_command_needs_only_its_own_function(run, sit, monkeypatch):
    monkeypatch.setattr(commands, "HANDLERS", dict(commands.HANDLERS))

    @Command("toast", Reach.TABLE, usage="toast NAME", meaning="raise a glass")
    def toast(sitting, arguments):
        yield Notice(f"To {arguments.text}!")

    run("new Ann Bo")
    for sitting in map(sit, (Reach.LAPTOP, Reach.TABLE)):
        assert [each.text for each in dispatcher.take(sitting, "toast Bo")] == ["To Bo!"]
        assert "raise a glass" in str(list(dispatcher.take(sitting, "help")))
        assert "toast" in dispatcher.completions(sitting, "", "to")
    assert run.say("toast Bo", status=1)["refusal"]["rule"] == "notation"


def test_a_question_is_completed(run, sit):
    run("new Ann Bo")
    sitting = sit(Reach.LAPTOP)
    assert "Ann have" in dispatcher.completions(sitting, "how many cards does ", "A")
    assert "whose turn is it" in dispatcher.completions(sitting, "? ", "wh")


def test_the_pad_is_neither_offered_nor_allowed_what_needs_the_laptop(run, sit):
    run("new Ann Bo")
    pad = sit(Reach.TABLE)
    assert "make usual" not in str(list(dispatcher.take(pad, "help")))
    assert list(dispatcher.take(pad, "rules"))
    for line in ("rules ./x.toml", "again ./x.toml", "rules save x", "save x", "use kids", "quit"):
        with pytest.raises(Refusal, match="for the laptop"):
            list(dispatcher.take(pad, line))


def test_a_line_is_read_once_unless_another_writer_gets_in_first(run, sit, monkeypatch):
    run("new Ann Bo Cy")
    read, lines, laptop = Reader.read, [], sit(Reach.LAPTOP)
    monkeypatch.setattr(Reader, "read", lambda self, line: lines.append(line) or read(self, line))
    list(dispatcher.take(laptop, "two sevens"))
    assert lines == ["two sevens"]
    request = requests.read(laptop, "same again")
    say_to(sit(Reach.STATEMENTS).referee, "1 8")
    list(dispatcher.act(laptop, request))
    assert run.json("status")["state"]["claim"] == {"player": "Cy", "count": 1, "rank": "8"}


@pytest.mark.parametrize(
    ("line", "seated"),
    [
        ("redeal +Ed and Flo", "Ann, Bo, Mary Jo, Ed, Flo"),
        ("redeal +Ed, Flo", "Ann, Bo, Mary Jo, Ed, Flo"),
        ("redeal +Ed, +Flo kids", "Ann, Bo, Mary Jo, Ed, Flo"),
        ("redeal +Ed Lee -Mary J", "Ann, Bo, Ed Lee"),
        ("redeal +Ed and Flo after Ann", "Ann, Ed, Flo, Bo, Mary Jo"),
        ("redeal + Ed before a", "Ed, Ann, Bo, Mary Jo"),
        ("redeal -Ann and Bo +Di", "Mary Jo, Di"),
        ("redeal mary j then b then a", "Mary Jo, Bo, Ann"),
        ("redeal Bo, Anne, Mary Jo friendly", "Bo, Anne, Mary Jo"),
        ("redeal kids, 2 decks", "Ann, Bo, Mary Jo"),
    ],
)
def test_the_next_deal_reads_names_as_every_list_does(run, line, seated):
    assert run("play Ann, Bo, Mary Jo", input=line).stderr == ""
    assert ", ".join(run.json("status")["state"]["hands"]) == seated


@pytest.mark.parametrize("words", ["+Ed first", "+Ed last", "+Ed tonight", "Bo beat Ann"])
def test_the_next_deal_passes_over_no_word(run, words):
    assert "+Ed after Bo" in run("play Ann Bo", input=f"redeal {words}").stderr
    assert len(run.json("games")["games"]) == 1


def test_a_command_that_could_be_short_for_a_player_is_asked_about(run):
    said = run("play Logan Bo", input="log 2 7\nlog\nloga 2 7")
    assert "could be short for Logan" in said.stderr
    assert "Nothing has been said" in said.stdout and "Logan claims two 7s" in said.stdout


@pytest.mark.parametrize("answer", ["4 9", "4, 9", "4,9", "0 4 9", "Bo 4 Cy 9"])
def test_the_cards_left_are_given_for_those_who_hold_any_or_for_all(run, answer):
    assert run("play Ann Bo Cy", input=f"Ann wins\n{answer}").stderr == ""
    assert run.json("status")["state"]["places"] == {"Ann": 1, "Bo": 2, "Cy": 3}


@pytest.mark.parametrize("line", ["I call", "i doubt it", "I call cheat", "i challenge"])
def test_alone_with_computers_i_is_the_person(run, line):
    run("play Sam --computers 2 --seed 3 --first Sam", input=f"1 7 with {_a_card(run)}\n\n{line}")
    assert any(each["line"].startswith("Sam: calls") for each in run.json("log")["statements"])


def _a_card(run):
    run("play Sam --computers 2 --seed 3 --first Sam", input="")
    return run.json("hand Sam")["cards"][0]
