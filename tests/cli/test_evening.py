"""What happens at a table besides its moves."""

from pathlib import Path

import pytest

from cheat_ref.language.money import money_in, money_words

MID = ("2 A", "1 2")


def play(run, *lines, names="Ann Bo Cy Di"):
    lines = lines if names else ("", *lines)  # which resumes the game
    return " ".join(run(f"play {names}", input="\n".join(lines)).output.split())


def hands(run):
    return run.json("status")["state"]["hands"]


def games(run):
    return [(each["players"], each["status"]) for each in run.json("games")["games"]]


def owed(run):
    return [(each["player"], each["forfeit"]) for each in run.json("forfeits")["owed"]]


@pytest.mark.parametrize("line", ["Ed joins", "add Ed", "+Ed", "ed wants to play"])
def test_a_newcomer_leaves_the_game_alone_and_is_dealt_in_next_time(run, line):
    play(run, *MID, line)
    assert list(hands(run)) == ["Ann", "Bo", "Cy", "Di"]
    play(run, "Di leaves", "end", "again", names="")
    assert list(hands(run)) == ["Ann", "Bo", "Cy", "Ed"]


@pytest.mark.parametrize(
    ("line", "players"),
    [
        ("again with Ed instead of Bo", "Ann Ed Cy Di"),
        ("again without Di", "Ann Bo Cy"),
        ("again with Ed and Flo", "Ann Bo Cy Di Ed Flo"),
        ("new game Kate Tom Mia", "Kate Tom Mia"),
        ("new game with Di, Ann and Ed", "Di Ann Ed"),
        ("cheat-ref play Kate Tom", "Kate Tom"),
        ("next game Bo's out and Ed is in", "Ann Cy Di Ed"),
    ],
)
def test_the_next_game_may_have_other_players(run, line, players):
    play(run, *MID, "end", line)
    assert list(hands(run)) == players.split()


@pytest.mark.parametrize(
    "line",
    [
        *("Cy starts", "handicap Di 4", "Ed joins", "rename Bo to Bob", "Ann deals"),
        *("start over", "new game Kate Tom", "Dad takes over from Bo", "redeal -Di"),
    ],
)
def test_putting_the_deal_right_leaves_no_game_behind_and_is_one_undo(run, line):
    run("new Ann Bo Cy Di")
    before = run.json("status"), run.json("players")
    assert "✗" not in play(run, line, names="")
    assert len(games(run)) == 1
    run("undo")
    assert (run.json("status"), run.json("players")) == before


def test_starting_over_can_be_taken_back_with_its_lines(run):
    play(run, *MID, "start over", "undo", "1 3")
    assert hands(run) == {"Ann": 11, "Bo": 12, "Cy": 12, "Di": 13}


def test_a_virtual_game_that_is_started_over_is_not_kept(run):
    play(run, "start over", "Cy joins", names="Ann Bo --virtual")
    assert games(run) == [(["Ann", "Bo", "Cy"], "unfinished")]


def test_whoever_takes_a_seat_over_gets_its_result(run):
    run("new Ann Grandad")
    run.say("2 A", "Dad takes over from Grandad", "Dad 1 2", "Dad wins")
    assert run.table(figure="wins") == {"Dad": 1, "Ann": 0}
    assert "Dad takes over from Grandad" in run.text("log")


@pytest.mark.parametrize(
    ("lines", "counts"),
    [
        (("Di leaves", "share Di's cards"), (16, 16, 17, 0)),
        (("Di leaves, share her cards out",), (16, 16, 17, 0)),
        (("Cy+", "Ann takes Bo's pickup"), (14, 12, 13, 13)),
        (("Cy+", "Ann picks up for Bo"), (14, 12, 13, 13)),
        (("Di leaves", "give Di's cards to Bo and Cy"), (11, 19, 19, 0)),
        (("Di leaves", "put her cards under the pile"), (11, 12, 13, 0)),
        (("Di leaves", "Ed takes over from Di"), (11, 12, 13, 13)),
        (("Ann 12 Bo 11 Cy 14",), (12, 11, 14, 13)),
        (("Bo gives Ann 2",), (13, 10, 13, 13)),
        (("found a card on the floor, it's Di's",), (11, 12, 13, 13)),
        (("Di lost a card",), (11, 12, 13, 12)),
        (("Di has 12", "Di found a card"), (11, 12, 13, 13)),
    ],
)
def test_cards_change_hands_outside_play(run, lines, counts):
    run("new Ann Bo Cy Di")
    run.say(*MID, *lines)
    assert tuple(hands(run).values()) == counts
    run("export -o all.cheat")
    assert run.json("--db other import all.cheat")["added"] == 1


def test_shared_cards_of_an_unsure_hand_are_unsure_and_are_shared_once(run):
    run("new Ann Bo Cy Di")
    run.say(*MID, "later", "share Di's cards")
    assert list(run.json("status")["state"]["unsure"]["hands"]) == ["Ann", "Bo", "Cy"]
    run.say("share Di's cards", status=1)


@pytest.mark.parametrize("virtual", ["", "--virtual"])
def test_a_handicap_lasts_through_rematches_and_exports(run, virtual):
    assert "handicap Di 4" in run.text(f"new Ann Bo Cy Di --handicap Di=4 {virtual}")
    assert list(hands(run).values()) == [15, 14, 14, 9]
    play(run, "end", "again", names="")
    assert list(hands(run).values()) == [14, 15, 14, 9]
    run("export -o all.cheat")
    run("--db other import all.cheat")
    assert "handicap Di 4" in run.text("--db other show 1")


@pytest.mark.parametrize("handicap", ["Di=13", "Zed=1", "Di", "Di=2 --counts 13,13,13,13"])
def test_an_impossible_handicap_is_refused(run, handicap):
    run(f"new Ann Bo Cy Di --handicap {handicap}", 1)
    assert games(run) == []


@pytest.mark.parametrize(("answer", "is_taken"), [("yes", True), ("", True), ("no way", False)])
def test_a_house_rule_waits_for_yes_or_enter(run, answer, is_taken):
    play(run, "we allow passing", answer, "yes")
    run.say("2 A", "pass", status=0 if is_taken else 1)
    assert len(games(run)) == 1


def test_a_script_must_accept_a_house_rule_in_the_same_command(run):
    run("new Ann Bo")
    assert "yes" in run.say("we allow passing", status=1)["refusal"]["message"]
    run.say("we allow passing", "yes", "2 A", "pass")


def test_a_rule_that_needs_a_new_deal_waits_for_it(run):
    play(run, *MID, "jokers are wild", "yes", "end", "again")
    assert sum(hands(run).values()) == 54


def test_notes_and_rules_are_saved_and_made_usual(run):
    lines = ("youngest goes first", "yes", "we allow passing", "yes")
    play(run, *lines, "save these as our family rules", "yes")
    said = " ".join(run.text("new Ed Flo").split())
    assert all(each in said for each in ("family rules", "You may pass", "youngest goes first"))


def test_rules_set_takes_the_tables_words(run):
    run("rules new ours")
    run(["rules", "set", "ours", "we allow passing", "no phones at the table"])
    said = run.text("rules show ours")
    assert "You may pass" in said and "no phones at the table" in said


def test_a_round_is_no_point(run):
    assert "scoring" not in play(run, "wrong call costs you a round from now on")


def test_fines_are_added_up_settled_and_taken_back(run):
    said = play(run, "Bo owes 50p", "fine Bo £1 for swearing", "Cy owes a round", "Bo paid")
    assert "Bo now owes £1.50" in said and "Bo paid everything" in said
    run("forfeits add Cy 2 quid")
    assert [each["money"] for each in run.json("forfeits")["totals"]] == [{"£": 1.5}, {"£": 2}]
    run.say("Bo paid 50p", "Cy bought his round")
    assert owed(run) == [("Bo", "£1 for swearing"), ("Cy", "2 quid")]
    run("forfeits paid --all")
    assert owed(run) == [] and "£3.50" in run.text("forfeits")
    run("undo")
    assert len(owed(run)) == 2


def test_fines_outlive_a_fresh_start_and_travel_in_exports(run):
    play(run, *MID, "Bo owes 50p", "start over")
    run("export -o all.json")
    run("--db other import all.json")
    assert run.json("--db other forfeits")["owed"] == [
        {"player": "Bo", "forfeit": "50p", "game": 1}
    ]


@pytest.mark.parametrize(
    ("forfeit", "rows"), [("drinks", 0), ("take a sip", 0), ("buys a drink", 1)]
)
def test_a_drink_that_is_downed_leaves_nothing_to_clear(run, forfeit, rows):
    run(["new", "Ann", "Bo", "--set", f"caught_forfeit={forfeit}"])
    run.say("2 A", "Bo+")
    assert len(owed(run)) == rows


@pytest.mark.parametrize(
    ("text", "total"),
    [
        ("50p", "£0.50"),
        ("$2.5", "$2.50"),
        ("a fiver", "£5.00"),
        ("1,50 €", "€1.50"),
        ("2 pints", ""),
    ],
)
def test_sums_of_money(text, total):
    assert "".join(money_words(money_in(text))) == total


def test_a_late_call_is_offered_its_place(run):
    said = play(run, *MID, "Di called Ann, she was honest", "yes")
    assert "before line 2" in said and "later`" not in said
    assert hands(run)["Di"] == 15


@pytest.mark.parametrize(("call", "is_moved"), [("Di calls honest", True), ("Bo+", False)])
def test_a_late_call_says_whose_a_later_claim_has_become(run, call, is_moved):
    said = play(run, *MID, f"insert 2 {call}")
    assert "New line 2" in said
    assert ("The claim at line 3 is now Ann's, not Bo's." in " ".join(said.split())) == is_moved


def test_a_count_after_the_end_settles_the_places(run):
    said = play(run, *MID, "later", "Ann wins", "", "Bo has 15", "Cy had 2 left and Di 7")
    assert "Any points for Bo, Cy and Di must wait" in said
    assert run.json("games")["games"][0]["places"] == {"Ann": 1, "Cy": 2, "Di": 3, "Bo": 4}


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("Di's taxi is here, she's off", "Di leaves"),
        ("Grandad's just turned up and wants a go", "Grandad joins"),
        ("10p from Bo for peeking", "Bo owes 10p"),
        ("my aces were 3 not 2, only just noticed", "fix 1 Ann: 3 A"),
        ("oh Di called me on the aces, they were real", "insert 2 Di: calls on Ann: honest"),
        ("Di isn't going home yet, she says", None),
    ],
)
def test_a_chatty_line_is_offered_a_plain_one_and_changes_nothing(run, line, offered):
    said = play(run, *MID, line)
    assert (f"`{offered}`" if offered else "It is Cy's turn") in said
    assert (owed(run), tuple(hands(run).values())) == ([], (11, 12, 13, 13))


@pytest.mark.parametrize(
    "line",
    ["Pizza's here", "add jokers", "same again", "one more beer please", "new game maybe tomorrow"],
)
def test_chat_brings_in_no_player_and_starts_no_game(run, line):
    play(run, "later", line, "end", "again")
    assert [players for players, _ in games(run)] == [["Ann", "Bo", "Cy", "Di"]] * 2


@pytest.mark.parametrize(
    ("line", "saved"),
    [
        ("save that as Red Lion rules", ["Red Lion"]),
        ("remember these rules for next time", []),
        ("save game night", ["game night"]),
    ],
)
def test_rules_are_saved_only_under_a_name_that_was_given(run, line, saved):
    play(run, line)
    assert [path.stem for path in Path("rules").glob("*.toml")] == saved


def test_a_leaver_who_comes_back_is_dealt_in_again(run):
    play(run, *MID, "Di leaves", "Di is back", "end", "again")
    assert "Di" in hands(run)


def test_the_table_goes_back_to_an_unfinished_game(run):
    play(run, *MID, "new game Ed Flo", "cheat-ref play --game 1", "1 3")
    assert hands(run)["Cy"] == 12


@pytest.mark.parametrize(
    ("line", "dealt"),
    [
        ("swap Bo and Cy", {"Ann": 13, "Cy": 13, "Bo": 13, "Di": 13}),
        ("the order is Di, Cy, Ann, Bo", {"Di": 13, "Cy": 13, "Ann": 13, "Bo": 13}),
        ("Ed joins between Ann and Bo", {"Ann": 11, "Ed": 11, "Bo": 10, "Cy": 10, "Di": 10}),
        ("Di gets 8 cards", {"Ann": 15, "Bo": 15, "Cy": 14, "Di": 8}),
        ("Cy and Di get 3 fewer", {"Ann": 16, "Bo": 16, "Cy": 10, "Di": 10}),
        ("Ann gets 2 extra cards", {"Ann": 15, "Bo": 12, "Cy": 12, "Di": 13}),
    ],
)
def test_seats_and_handicaps_are_put_right_before_play(run, line, dealt):
    play(run, line)
    assert list(hands(run).items()) == list(dealt.items())
    run("export -o all.cheat")
    assert run.json("--db other import all.cheat")["added"] == 1


def test_cards_that_someone_gets_in_mid_game_are_no_handicap(run):
    play(run, *MID, "Di gets 8 cards", "end", "again")
    assert set(hands(run).values()) == {13}


@pytest.mark.parametrize(
    ("line", "left", "kitty"),
    [
        ("Bo paid 20p", [("Bo", "£0.30")], "£0.20"),
        ("cancel Bo's fine", [], None),
        ("move Bo's fine to Cy", [("Cy", "50p")], None),
        ("change Bo's fine to a pound", [("Bo", "a pound")], None),
        ("Bo put his 50p in the jar", [], "£0.50"),
        ("everyone put £2 in the kitty", [("Bo", "50p")], "£8.00"),
    ],
)
def test_a_fine_is_changed_in_one_step(run, line, left, kitty):
    play(run, "Bo owes 50p", line)
    assert owed(run) == left
    assert (f"so far: {kitty}" in run.text("forfeits")) == bool(kitty)
    run("undo")
    assert owed(run) == [("Bo", "50p")]


def test_a_forfeit_that_the_rules_gave_can_be_let_off(run):
    run("new Ann Bo --set caught_forfeit=50p")
    run.say("2 A", "Bo+", "let Ann off her fine")
    assert owed(run) == []


@pytest.mark.parametrize(
    ("forfeit", "words"),
    [("washes up", 'the forfeit "washes up"'), ("a round", "a round"), ("crisps", "crisps")],
)
def test_a_forfeit_that_is_a_deed_is_quoted_in_a_sentence(run, forfeit, words):
    run(["new", "Zoë", "Bo", "--set", f"loser_forfeit={forfeit}"])
    run.say("Bo wins")
    assert f"Zoë owes {words}." in run.text("ask who owes what")
    assert f"Zoë has paid {words}." in run.text("forfeits paid --all")


def test_the_audit_knows_that_shared_cards_are_back_in_play(run):
    run(["new", "Ann", "Bo", "Cy", "--counts", "3,3,4", "--hand", "Cy=A A A A"])
    run.say("Cy leaves", "share Cy's cards", "2 A", "end")
    assert run.json("audit")["lies"] == []


def test_sitting_this_one_out_before_play_is_not_being_dealt_in(run):
    play(run, "Di is sitting this one out")
    assert "Di" not in run.json("status")["state"]["hands"]


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("sorry missed a few goes", "later"),
        ("ive got 6 not 7", "Ann has 6"),
        ("were on jacks now", "sync on J"),
        ("scorebord", "scoreboard"),
    ],
)
def test_a_chatty_line_is_offered_the_plain_one(run, line, offered):
    assert f"`{offered}`" in play(run, "2 A", "1 2", line)


def test_nobody_is_asked_for_the_cards_of_someone_who_went_home(run):
    said = play(run, "2 A", "Di leaves", "later", "Ann wins", "9 5")
    assert "Cards left for Bo and Cy?" in said
    assert run.table() == {"Ann": 3, "Cy": 2, "Bo": 1, "Di": 0}


@pytest.mark.parametrize(
    ("line", "said", "not_said"),
    [
        ("give di a handicap", "NAME gets 3 fewer", "no handicap"),
        ("take di's handicap off, she's won twice", "no handicap for Di", "Can't tell"),
        ("di had 14 cards left last game", "resume game N", "Di has 14"),
        ("the first game bo came second and cy third", "resume game N", "wrong way round"),
        ("game 12 was wrong, bo won and cy was second", "cheat-ref amend", "wrong way round"),
        ("amend 12 Bo Cy Ann Di Marge", "cheat-ref amend", "rename"),
        ("Bo won on 4 November, not Cy", "cheat-ref amend", "Bo wins"),
        ("the 17 nov game is wrong, bo won it not cy", "cheat-ref amend", "Bo wins"),
        ("amend 11 Cy Bo Ann Di", "cheat-ref amend", "joins"),
        ("bo second then cy", "Can't read", "Bo wins"),
        ("cy 1 eihgt", "Can't read", "Cy gets"),
        ("di's out!", "Got rid of them all: Di wins", "Nobody called"),
        ("game 7 was wrong, ed won", "cheat-ref amend", "`again`"),
        ("bos was 3 kings not 1", "fix 2 Bo: 3 K", "3 2"),
        ("i cant keep up", "calls only", "later"),
    ],
)
def test_an_offer_says_what_the_line_said(run, line, said, not_said):
    told = play(run, *MID, line).partition("Bo claims")[2]
    assert said in told and not_said not in told


def test_crossing_two_names_says_if_that_changes_the_winner(run):
    said = play(run, *MID, "Ann wins", "", "Ann and Bo are the wrong way round")
    assert "Game 1 is now won by Bo, not Ann." in said


def test_a_slip_of_the_keys_is_taken_with_yes(run):
    assert "Cy claims two aces" in play(run, *MID, "cy palys 2 aces", "yes")


def test_several_counts_need_only_one_verb(run):
    play(run, *MID, "ann has 7, bo 8, cy 12")
    assert hands(run) == {"Ann": 7, "Bo": 8, "Cy": 12, "Di": 13}
