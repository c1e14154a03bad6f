"""Finding the topic of a question: rules, variants, notes, and knowing when to decline."""

import shlex
import shutil

import pytest
from msgspec.structs import replace

from cheat_ref.answers import ask, features
from cheat_ref.answers.scorer import MODEL_FILE, trained
from cheat_ref.answers.topics import OFF_TOPIC, VARIANTS, topic_named, topic_names
from cheat_ref.game.declaration import Option
from cheat_ref.game.fixed_rules import FIXED_RULES
from cheat_ref.game.options import OPTIONS, Options
from cheat_ref.game.rule_set import Rules, check_playable
from cheat_ref.rule_files.library import load, preset_names, presets
from cheat_ref.support.text import is_safe
from tools.scorer import fit
from tools.scorer.fit import DATA, fingerprint, phrasings, train

HOUSE = load("house")
RULE_IDS = [*OPTIONS, *FIXED_RULES]


def best(question, rules=HOUSE):
    return ask(question, rules).answers[0]


@pytest.mark.parametrize("rule", RULE_IDS)
def test_a_rule_id_finds_its_rule(rule):
    assert best(rule).rules[0] == rule


def test_an_id_inside_a_question_finds_its_rule():
    assert best("what is lead_after_honest set to?").rules[0] == "lead_after_honest"


def test_every_title_that_is_offered_can_be_asked():
    for name in topic_names():
        assert best(topic_named(name).title).title == topic_named(name).title


@pytest.mark.parametrize("preset", preset_names())
def test_every_topic_has_a_tidy_answer(preset):
    for name in topic_names():
        answer = best(topic_named(name).title, load(preset))
        assert 1 <= len(answer.rules) <= 4
        assert set(answer.rules) <= set(RULE_IDS)
        assert answer.ruling.endswith((".", '"', "!"))
        assert answer.text == "\n".join([answer.ruling, *answer.details])


@pytest.mark.parametrize(
    ("question", "rule"),
    [
        ("CAN ANYONE CALL B.S.???", "callers"),
        ("can i chalenge myslef", "self_call"),
        ("r jokrs wlid", "joker_role"),
        ("we both shouted cheat at once!", "call_tie"),
        ("is it OK to miss a go", "passing"),
        ("he’s got a card up his sleeve", "conduct"),
        ("do u lose pts for a bad call", "scoring.wrong_call"),
        ("the eights got binned so whats after seven", "dead_ranks"),
        ("she was fibbing and we rumbled her, whos go", "lead_after_lie"),
    ],
)
def test_slang_and_typos(question, rule):
    assert rule in best(question).rules


@pytest.mark.parametrize("preset", preset_names())
def test_an_answer_says_every_rule_that_it_cites_on_what_follows_a_call(preset):
    rules = load(preset)
    for question in ("Who leads after a call", "The rank after a call", "rank_after_lie"):
        answer = best(question, rules)
        for key in answer.rules:
            assert rules.options.sentence(key).partition(", ")[2].rstrip(".") in answer.ruling


def test_what_holds_after_any_call_is_said_once():
    assert best("who goes after a call").ruling == (
        "After a caught lie, the player on the claimant's left leads. "
        "After a wrong call, the claimant plays again. "
        "Either way, the sequence goes on from the rank that was called."
    )


def test_sets_are_cited_only_where_they_can_be_discarded():
    assert best("can i discard").rules == ("discards", "set_size", "dead_ranks")
    assert best("can i discard", load("classic")).rules == ("discards",)


def test_a_vague_question_gets_three_answers_on_different_rules():
    first, second, third = ask("how many", HOUSE).answers
    assert second.rules[0] not in first.rules
    assert third.rules[0] not in first.rules + second.rules


def test_keys_other_games_and_the_change_wait_to_be_asked_for():
    answer = best("can i pass")
    assert answer.text.split("\n") == [
        "No. A player may not pass.",
        "There is no passing in this game: without the rank, you have to lie.",
    ]
    assert answer.more == (
        "Rule: passing = no, from classic",
        "Other games: passing = yes in hawaiian and passing; lockout in indian and pass-and-burn",
        "To change it: cheat-ref play --set passing=yes",
    )


@pytest.mark.parametrize("preset", preset_names())
def test_the_line_that_changes_a_rule_works_in_a_shell(preset):
    for key in OPTIONS:
        command = best(key, load(preset)).details[-1].partition(": ")[2]
        *start, setting = shlex.split(command)
        assert start == ["cheat-ref", "play", "--set"]
        if not setting.endswith("=VALUE"):
            changed = load(preset, [setting]).options
            assert changed != load(preset).options
            check_playable(changed, 4)


@pytest.mark.parametrize(
    ("question", "settings", "ruling"),
    [
        ("are jokers wild", [], "No jokers are used."),
        ("are jokers wild", ["jokers=2"], "A joker is wild"),
        ("what if everyone passes", [], "There is no passing"),
        ("how many cards make a set", ["discards=no"], "can't be discarded"),
        ("how many cards can i play", ["max_cards=possible", "decks=2"], "at most 8 cards"),
        ("the 5s are all gone so what comes after 4", [], "the sequence skips it"),
        ("can i play a 9 on two 7s", [], "After 7s come 6s, 7s or 8s."),
        ("what comes after kings", ["wrap=false"], "After kings come queens or kings."),
    ],
)
def test_a_ruling_says_what_settles_the_argument(question, settings, ruling):
    assert ruling in best(question, load("house", settings)).text


@pytest.mark.parametrize(
    ("preset", "word"),
    [("house", "Only the British"), ("british", "any trick goes"), ("spanish", "bans hiding")],
)
def test_manners_differ_by_game(preset, word):
    answer = best("can i hide cards under the table", load(preset))
    assert answer.rules == ("conduct",)
    assert word in answer.ruling


def test_every_preset_and_alias_can_be_asked_about():
    for file in presets():
        for name in (file.name, *file.aliases):
            for question in (f"What is different in the {name} game?", f"how does {name} differ"):
                titles = [answer.title for answer in ask(question, HOUSE).answers]
                assert f"The {file.name} game" in titles[:2], question


def test_differences_are_from_the_rules_in_force():
    answer = best("What is different in the Russian game?")
    assert "callers" in answer.rules
    assert "Only the next player may call" in answer.text
    assert "(discards)" not in answer.text


def test_i_doubt_it_lists_both_games():
    first, second, *_ = ask("what is I Doubt It", HOUSE).answers
    assert "ascending and hawaiian" in first.ruling
    assert (first.title, second.title) == ("The ascending game", "The hawaiian game")


def test_a_rule_of_a_named_variant_is_answered_under_it():
    answer = best("can you pass in the indian game")
    assert answer.ruling.startswith("Yes. In the indian game: A player may pass")
    assert answer.more[-1].endswith("--rules indian")


@pytest.mark.parametrize(("name", "verdict"), [("cheat", "yes"), ("bullshit", "no"), ("bs", "no")])
def test_cheat_means_the_rules_in_force_and_bullshit_the_variant(name, verdict):
    assert best(f"can you pass in {name}", load("hawaiian")).verdict == verdict


@pytest.mark.parametrize("question", ["is it in ascending order", "must they be in the same suit"])
def test_everyday_words_name_no_variant(question):
    assert not best(question).ruling.startswith("In the")


def test_a_question_that_matches_a_note_gets_it():
    notes = ("No phones at the table", "Grandma may take back one claim a game.")
    rules = replace(HOUSE, name="ours", notes=notes)
    assert "No phones at the table." in best("can i use my phone", rules).ruling
    assert notes[1] in best("can grandma take back her claim", rules).ruling
    assert best("can i take back my claim", rules).rules[0] in ("undo", "conduct")
    assert best("can i pass", rules).rules == ("passing",)
    assert best("who takes the pile", rules).rules == ("pickup",)
    assert not ask("will it rain", rules).answers


def test_a_note_is_made_safe():
    rules = replace(HOUSE, name="ours\x1b", notes=("No phones\x1b[2J\nat all",))
    answer = best("phones?", rules)
    assert all(map(is_safe, (answer.ruling, *answer.details)))


def test_a_new_option_needs_only_its_declaration(monkeypatch):
    for name in preset_names():
        load(name)  # so that no cached preset is built with the new option
    choices = {False: "You may speak freely.", True: "Nobody may speak while a queen is on top."}
    option = Option(False, "Silent queens", choices)
    option.key = option.attribute = option.section = "silent_queens"
    monkeypatch.setitem(OPTIONS, option.key, option)
    monkeypatch.setattr(Options, option.attribute, option, raising=False)
    for question in ("silent_queens", "do we play silent queens", "can i speak on a queen"):
        assert best(question, Rules()).rules == ("silent_queens",)
        assert best(question, Rules()).ruling == "You may speak freely."
    assert best("can i pass", Rules()).rules == ("passing",)
    assert best("nobody may speak while a queen is on top", Rules()).changes == {option.key: True}


@pytest.mark.parametrize(
    "question",
    [
        "does three of a kind beat two pair in poker",
        "can you pass in uno",
        "what's for pudding",
        "is it foggy in Leeds",
        "wibble wobble",
        "",
        "?!… —",
        "\x00\x1b[31m\u202e",
        "\ud800",
        "🂡🂡🂡",
        "чей ход",
        "z" * 2000,
    ],
    ids=range(12),
)
def test_it_declines_and_offers_topics(question):
    reply = ask(question, HOUSE)
    assert reply.answers == []
    assert len(reply.nearest) == 3


@pytest.mark.parametrize("question", ["can i \x1b[2J pass\x07", "can i pass " * 9000], ids=range(2))
def test_odd_input_is_answered_and_never_echoed(question):
    assert best(question).ruling.endswith("You can't pass: if you lack the rank, you must lie.")


def test_the_stored_model_is_current():
    advice = "Run: python -m tools.scorer.fit"
    assert f'"fingerprint":"{fingerprint()}"' in MODEL_FILE.read_text(), advice


def test_every_input_of_the_model_changes_its_fingerprint(monkeypatch, tmp_path):
    for path in DATA.glob("*.txt"):
        start = path.read_text(encoding="utf-8").splitlines()[:12]
        (tmp_path / path.name).write_text("\n".join(start), encoding="utf-8")
    monkeypatch.setattr(fit, "DATA", tmp_path)
    monkeypatch.setattr(fit, "__file__", shutil.copy(fit.__file__, tmp_path))
    seen = [fingerprint()]
    for path in tmp_path.iterdir():
        with path.open("a", encoding="utf-8") as file:
            file.write("\nmore")
        seen.append(fingerprint())
    monkeypatch.setattr(features, "MOST_WORDS", 2)
    seen.append(fingerprint())
    monkeypatch.setattr(fit, "PRECISION", 1)
    seen.append(fingerprint())
    assert len(set(seen)) == len(seen)


def test_phrasings_and_cues_name_real_topics():
    named = {each.topic for each in phrasings()} | {topic for topic, _, _ in trained().cues}
    assert named <= {*topic_names(), OFF_TOPIC, VARIANTS}


def test_training_learns_its_phrasings():
    model = train([each for each in phrasings() if each.topic in ("decks", "undo", OFF_TOPIC)])
    chances = model._replace(cues=[]).chances(["how", "many", "packs"])
    assert max(chances, key=chances.get) == "decks"
