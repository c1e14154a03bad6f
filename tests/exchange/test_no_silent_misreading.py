"""Untidy sheets give the right results, or a refusal that names the way out."""

# ruff: noqa: E501 - a case to a line reads best

from pathlib import Path

import pytest

D1, D2, D3, D4 = "2026-01-13", "2026-01-20", "2026-02-03", "2026-02-10"
POINTS = "--values points"
RISING = f"Date,Ann,Bo\n{D1},1,0\n{D2},1,1\n{D3},2,1\n{D4},3,1\n{D4},3,2"


def read(run, sheet, options="", status=0):
    """Each game as `13 Ann>Bo=Cy Di`: the day, those with places, and those without."""
    Path("s.csv").write_bytes(sheet if isinstance(sheet, bytes) else sheet.encode())
    said = run.text(f"import s.csv {options}", status)
    return said if status else [written(game) for game in run.json("games")["games"]]


def written(game):
    places = game["places"]
    groups = [sorted(n for n in places if places[n] == at) for at in sorted({*places.values()})]
    rest = sorted(name for name in game["players"] if name not in places)
    return " ".join([(game["date"] or "-")[8:10] or "-", ">".join(map("=".join, groups)), *rest])


RIGHT = {
    "names and scores in pairs": ((
f"Date,Name,Score,Name,Score\n{D1},Ann,3,Bo,9"
), POINTS, "13 Bo>Ann"),
    "scores before names": ((
f"Date,Score,Player,Score,Player\n{D1},3,Ann,9,Bo"
), POINTS, "13 Bo>Ann"),
    "all names, then all scores": (f"Date,P1,P2,P1 pts,P2 pts\n{D1},Ann,Bo,3,9", "", "13 Bo>Ann"),
    "lettered seats": (f"date,playerA,playerB,scoreA,scoreB\n{D1},Ann,Bo,3,9", POINTS, "13 Bo>Ann"),
    "home and away": ((
f"Date,Home,Away,Home score,Away score\n{D1},Ann,Bo,3,9"
), POINTS, "13 Bo>Ann"),
    "seats with places": ((
f"Date,Player 1,Place 1,Player 2,Place 2\n{D1},Ann,2,Bo,1"
), "", "13 Bo>Ann"),
    "a seat with no number": ((
f"Date,Player,Player 2,Player 3,Winner\n{D1},Ann,Bo,Cy,Bo"
), "", "13 Bo Ann Cy"),
    "a winner's score": ((
f"Date,Winner,Winner score,Loser,Loser score\n{D1},Ann,9,Bo,3"
), POINTS, "13 Ann>Bo"),
    "places with scores": (f"Date,1st,1st score,2nd,2nd score\n{D1},Ann,0,Bo,3", "", "13 Ann>Bo"),
    "a tie broken": (f"Date,Ann,Bo,Cy,Winner\n{D1},5,5,1,Bo", POINTS, "13 Bo>Ann>Cy"),
    "a tie kept": (f"Date,Ann,Bo,Cy,Winner\n{D1},5,5,1,Ann & Bo", POINTS, "13 Ann=Bo>Cy"),
    "low scores win": (f"Date,Ann,Bo,Cy,Winner\n{D1},5,0,9,Bo", "", "13 Bo Ann Cy"),
    "penalty points": ("Game,Player,Points,Place\n1,Ann,9,2\n1,Bo,0,1", "", "- Bo>Ann"),
    "a winner and a loser too": ((
f"Date,Ann,Bo,Cy,Di,Winner,Loser\n{D1},x,x,x,x,Bo,Di"
), "", "13 Bo>Di Ann Cy"),
    "each player's place and score": ((
f"Date,Ann place,Ann score,Bo place,Bo score\n{D1},2,3,1,9"
), "", "13 Bo>Ann"),
    "score before the name": ((
f"date,score_ann,score_bo,high_score\n{D1},3,9,9"
), "--column high_score=ignored", "13 bo>ann"),
    "possessives": (f"Date,Ann's score,Bo’s score\n{D1},3,9", POINTS, "13 Bo>Ann"),
    "thousands": (f'Date,Ann,Bo\n{D1},"1,200",950', POINTS, "13 Ann>Bo"),
    "rare names": (f"Date,Zbyszek,Oyelaran,Thandeka\n{D1},3,9,5", POINTS, "13 Oyelaran>Thandeka>Zbyszek"),
    "a rare name among common ones": (f"Date,Ann,Bo,Thandeka\n{D1},3,9,5", POINTS, "13 Bo>Thandeka>Ann"),
    "counts beside the scores": ((
f"Date,Ann,Bo,Elo,Pints,Margin\n{D1},3,9,7,4,6"
), "--column Elo=ignored --column Pints=ignored", "13 Bo>Ann"),
    "a form's questions": ((
f"Timestamp,Name,Who played?,Who came first?\n{D1} 21:00,Ann,Ann;Bo;Cy,Bo"
), "", "13 Bo Ann Cy"),
    "a form's grid of places": ((
f"Timestamp,Order [1st],Order [2nd]\n{D1} 21:00,Bo,Ann"
), "", "13 Bo>Ann"),
    "full names": ((
f"Date,Player,Winner\n{D1},Ann Lee,Bo Day\n{D1},Bo Day,Bo Day"
), "", "13 Bo Day>Ann Lee"),
    "the dealer played": (f"Date,Dealer,Players,Winner\n{D1},Ann,Ann+Bo,Bo", "", "13 Bo>Ann"),
    "games across, with a total": ((
"Player,G1,G2,Total\nAnn,3,9,12\nBo,5,1,6\nTotal,8,10,18"
), POINTS, "- Bo>Ann", "- Ann>Bo"),
    "games across, dated below": ((
f",Game 1,Game 2\nDate,{D1},{D2}\nAnn,W,L\nBo,L,W"
), "", "13 Ann>Bo", "20 Bo>Ann"),
    "a date above its games": (f"Date,1st,2nd\n{D1},,\n,Ann,Bo\n,Bo,Ann", "", "13 Ann>Bo", "13 Bo>Ann"),
    "a date once, a row per player": ((
f"Date,Player,Place\n{D1},Ann,1\n,Bo,2\n,Bo,1\n,Ann,2"
), "", "13 Ann>Bo", "13 Bo>Ann"),
    "ditto marks": (f'Date,1st,2nd\n{D1},Ann,Bo\n"""",Bo,Ann', "", "13 Ann>Bo", "13 Bo>Ann"),
    "a date that nobody knows": (f"Date,1st,2nd\n{D1},Ann,Bo\n?,Bo,Ann", "", "- Bo>Ann", "13 Ann>Bo"),
    "a blank among dates on every row": ((
f"Date,1st,2nd\n{D1},Ann,Bo\n{D1},Ann,Bo\n,Bo,Ann"
), "", "- Bo>Ann", "13 Ann>Bo", "13 Ann>Bo"),
    "a game's number once": ((
"Game,Player,Place\n1,Ann,1\n,Bo,2\n2,Bo,1\n,Ann,2"
), "", "- Ann>Bo", "- Bo>Ann"),
    "totals with no label or date": ("Ann,Bo\n3,9\n8,1\n11,10", POINTS, "- Bo>Ann", "- Ann>Bo"),
    "other names of the game": ((
f"Date,Game,1st,2nd\n{D1},B.S.,Ann,Bo\n{D2},I Doubt It!,Ann,Bo\n{D3},Cheating "
    f"Moth,Bo,Ann\n{D4},Cheat (2 decks),Ann,Bo"
), "", "13 Ann>Bo", "20 Ann>Bo", "10 Ann>Bo"),
    "titles under any heading": ((
f"Date,Activity,1st,2nd\n{D1},Cheat,Ann,Bo\n{D2},Darts,Bo,Ann"
), "", "13 Ann>Bo"),
    "titles, a row per player": ((
f"Date,Game,Player,Place\n{D1},Uno,Cy,1\n,,Di,2\n,Cheat,Bo,1\n,,Ann,2"
), "", "13 Bo>Ann"),
    "another title": ((
f"Date,Game,1st,2nd\n{D1},Cheat,Ann,Bo\n{D2},Fibs,Bo,Ann"
), "--game-name fibs", "20 Bo>Ann"),
    "labels that are no titles": ("Game,1st,2nd\nSemi,Ann,Bo\nFinal,Bo,Ann", "", "- Ann>Bo", "- Bo>Ann"),
    "ticks for who played": (f"Date,Ann,Bo,Cy,Di,Winner\n{D1},1,1,0,1,Bo", "", "13 Bo Ann Di"),
    "questions for who played": (f"Date,Winner,Ann played?,Bo played?,Cy played?\n{D1},Bo,TRUE,TRUE,FALSE", "", "13 Bo>Ann"),
    "medals": (f"Date,Ann,Bo,Cy\n{D1},🥈,🥇,Didn't play", "", "13 Bo>Ann"),
    "the same players again": (f"Fecha,Jugadores,Ganador\n{D1},Ana y Bo,Bo\n{D2},same,Ana", "", "13 Bo>Ana", "20 Ana>Bo"),
    "sorted by player": (f"Player,Date,Place\nAnn,{D1},1\nAnn,{D2},2\nBo,{D1},2\nBo,{D2},1", "", "13 Ann>Bo", "20 Bo>Ann"),
    "scores that could be day numbers": ("Ann,Bo,Cy\n35596.0,41033.0,26202.0", POINTS, "- Bo>Ann>Cy"),
    "each night's total": (f"Date,Hand,Ann,Bo\n{D1},1,3,9\n,Night total,3,9\n{D2},1,5,2\n,2,6,2\n,,11,4", POINTS, "13 Bo>Ann", "20 Ann>Bo", "20 Ann>Bo"),
    "dates among the games' numbers": (f",Ann,Bo\n{D1},,\nGame 1,W,L\nGame 2,L,W", "", "13 Ann>Bo", "13 Bo>Ann"),
    "a flag for the winner": ("match,player_name,is_winner\n7,Ann,FALSE\n7,Bo,TRUE", "", "- Bo>Ann"),
    "a name for the night": (f"Name,Date,Attendees,Winner\nNight 6,{D1},Ann+Bo,Bo", "", "13 Bo>Ann"),
    "names with numbers": (f"Date,1st,2nd,3rd\n{D1},Sam (2),50 Cent,Sam", "", "13 Sam (2)>50 Cent>Sam"),
    "a tie in an order": (f"Date,Order\n{D1},Bo = Ann > Cy\n{D2},Bo & Cy; Ann\n{D3},Cy; Bo & Ann", "", "13 Ann=Bo>Cy", "20 Bo=Cy>Ann", "03 Cy>Bo>Ann"),
    "a sum of money": (f"Date,Ann,Bo,Whip £\n{D1},3,9,4", POINTS, "13 Bo>Ann"),
    "guests": (f"Date,1st,2nd,3rd\n{D1},Guest,Ann,guest", "", "13 (guest)>Ann>(guest 2)"),
    "the second guest won": ((
f"Date,Players,Winner\n{D1},Guest 1+Guest 2+Ann,Guest 2"
), "", "13 (guest 2) (guest) Ann"),
    "guests, a row per player": ((
f"Date,Player,Place\n{D1},guest,3\n{D1},Ann,1\n{D1},guest,2"
), "", "13 Ann>(guest 2)>(guest)"),
    "roles that are given": (f"Tag,Leute,Top\n{D1},Ann+Bo,Bo", "--column Leute=player --column top=winner", "13 Bo>Ann"),
    "a player who sounds like a thing": (f"Date,Ann,Bo,Price\n{D1},1,2,3", f"{POINTS} --column Price=results", "13 Price>Bo>Ann"),
    "a column given as a score": (f"Date,Player,Total\n{D1},Ann,3\n{D1},Bo,9", f"{POINTS} --column Total=score", "13 Bo>Ann"),
    "seats that are given": (f"Date,Red,R,Blue,B\n{D1},Ann,3,Bo,9", (
f"{POINTS} --column Red=seat --column Blue=seat --column R=score --column B=score"
), "13 Bo>Ann"),
    "a second header": (f"Date,Ann,Bo\n{D1},W,L\nDate,Ann,Cy\n{D2},L,W", "", "13 Ann>Bo", "20 Cy>Ann"),
    "a header of two rows": (f",Ann,,Bo,\nDate,Bluffs,Score,Bluffs,Score\n{D1},3,1,2,9", "", "13 Bo>Ann"),
    "tables side by side": (f"Date,1st,2nd,,Date,1st,2nd\n{D1},Ann,Bo,,{D2},Cy,Di", "", "13 Ann>Bo", "20 Cy>Di"),
    "standings below the games": (f"Date,Ann,Bo\n{D1},1st,2nd\n{D2},1st,2nd\n\nPlayer,Wins\nAnn,2\nBo,0", "", "13 Ann>Bo", "20 Ann>Bo"),
    "scores in a list of names": (f"Date,Results\n{D1},Ann 30; Bo 20", "", "13 Ann>Bo"),
    "a winner given by seat": (f"Date,North,South,Winner\n{D1},Ann,Bo,South\n{D2},Bo,Ann,North", "", "13 Bo>Ann", "20 Bo>Ann"),
    "counts beside places": (f"Date,Ann,Bo,Cy,Lies,Calls\n{D1},2,1,3,22,9", "", "13 Bo>Ann>Cy"),
    "winnings": (f"Date,Ann,Bo\n{D1},-£1.10,£1.10", "", "13 Bo>Ann"),
    "a game entered again": (f"Game,Date,1st,2nd\n1,{D1},Ann,Bo\n2,{D1},Ann,Bo\n1,13 Jan 2026,Ann,Bo", "", "13 Ann>Bo", "13 Ann>Bo"),
    "a tally of wins": (RISING, "", "13 Ann>Bo", "20 Bo>Ann", "03 Ann>Bo", "10 Ann>Bo", "10 Bo>Ann"),
    "rounds that add up": ("Game,Round,Ann,Bo\n1,1,3,9\n1,2,9,1", POINTS, "- Ann>Bo"),
    "rounds that are games": ("Game,Round,Ann,Bo\n1,1,3,9\n1,2,9,1", f"{POINTS} --rounds games", "- Bo>Ann", "- Ann>Bo"),
    "a header that is given": (f"Date,Notes\nTag,A,B\n{D1},Bo,Ann", "--header 2 --column A=1st --column B=2nd", "13 Bo>Ann"),
    "someone who sat it out": (f"Date,Player,Place\n{D1},Ann,2\n,Cy,DNP\n,Bo,1", "", "13 Bo>Ann"),
    "the pub beside the scores": (f"Date,Pub,Ann,Bo\n{D1},Crown,3,9\n{D2},Crown,8,1", "", "13 Bo>Ann", "20 Ann>Bo"),
    "a name to change": (f"Date,1st,2nd\n{D1},Annie,Bo", "--rename annie=Ann", "13 Ann>Bo"),
    "dates in Japanese": ("Date,1st,2nd\n2026年1月13日,Ann,Bo", "", "13 Ann>Bo"),
    "another encoding": (f"Date,1st,2nd\n{D1},Paweł,Bo".encode("cp1250"), "--encoding cp1250", "13 Paweł>Bo"),
    "a place on its own column 210": ("Date," + "," * 207 + f"1st,2nd\n{D1}," + "," * 207 + "Bo,Ann", "", "13 Bo>Ann"),
}  # fmt: skip


@pytest.mark.parametrize("case", RIGHT)
def test_it_is_read_rightly_and_once(run, case):
    sheet, options, *games = RIGHT[case]
    assert read(run, sheet, f"{options} --yes") == games
    assert read(run, sheet, options) == games  # as it is certain, or remembered


REFUSED = {
    "the winner has the lower score": (f"Date,Ann,Bo,Winner\n{D1},3,9,Ann", POINTS, '"Winner"', '"Ann"', "Line 2"),
    "the winner has a middle score": (f"Date,Ann,Bo,Cy,Winner\n{D1},5,9,1,Ann", "", "disagree"),
    "a place against a score": ((
"Game,Player,Place,Score\n1,Ann,1,5\n1,Bo,2,9\n1,Cy,3,1"
), "", '"Place"', '"Score"'),
    "a winner against first place": (f"Date,1st,2nd,Winner\n{D1},Ann,Bo,Bo", "", '"Winner"', '"1st"'),
    "a loser against the order": (f"Date,1st,2nd,3rd,Loser\n{D1},Ann,Bo,Cy,Bo", "", '"Loser"'),
    "two columns of winners": ((
f"Date,Players,Winner,Toss winner\n{D1},Ann+Bo+Cy,Ann,Bo"
), "", "Toss winner"),
    "seats taken for places": ((
"Game,Player,Position,Won\n1,Ann,1,n\n1,Bo,2,y\n2,Ann,1,n\n2,Bo,2,y\n3,Bo,1,y\n3,Ann,2,n"
), "", "2 of 3 games"),
    "attendance taken for wins": (f"Date,Ann,Bo,Cy,Winner\n{D1},1,1,0,Ann", "--values wins", "disagree"),
    "the rounds of a game": ("Game,Round,Ann,Bo\n1,1,3,9\n1,2,9,3", POINTS, "--rounds games"),
    "kinds of points": ("bird_points,egg_points,food_points,round_points,bonus_points\n1,2,3,4,5", POINTS, "bird_points"),
    "two games a night, by player": (f"Player,Date,Score\nAnn,{D1},1\nAnn,{D1},5\nBo,{D1},2\nBo,{D1},3", POINTS, "which rows"),
    "money among the scores": (f"Date,Ann,Bo,Whip\n{D1},3,9,4.5", POINTS, "Whip=results"),
    "standings below unclear games": (f"Date,Top,Rest of us\n{D1},Ann,Bo\n{D2},Bo,Ann\n{D3},Bo,Ann\nPlayer,Games,Wins\nAnn,3,1\nBo,3,2\nCy,1,1", POINTS, "Rest of us"),
    "a seat's score with no seat": (f"Date,Score 1,P2,Score 2,P3,Score 3\n{D1},9,Bo,5,Cy,1", POINTS, "Score 1"),
    "a thing among the players": (f"Date,Ann,Pizza,Bo\n{D1},3,4,9", POINTS, "Pizza=results"),
    "running totals": (RISING, POINTS, "running totals"),
    "a column unlike a player's": (f"Date,Ann,Bo,Wind\n{D1},3,9,40\n{D2},8,2,35", POINTS, "--column Wind=results"),
    "a plural among names": (f"Date,Ann,Bo,Groans\n{D1},3,9,4", POINTS, "Groans=results"),
    "the best of the others": (f"Date,Ann,Bo,Max\n{D1},3,9,9\n{D2},8,2,8", POINTS, "Max=results"),
    "a flag among wins": (f"Date,Ann,Bo,Curry\n{D1},1,0,1\n{D2},0,1,0", "--values wins", "Curry"),
    "a count among places": (f"Date,Ann,Bo,Gin\n{D1},1,2,2\n{D2},2,1,1", "--values places", "Gin"),
    "a name that was left out": (f"Date,Ann,Bo,Cy Price\n{D1},3,9,4", POINTS, "Cy Price"),
    "a seat under an odd heading": ((
f"Date,Red,Player 2,Player 3,Winner\n{D1},Cy,Ann,Bo,Bo"
), "", "--column Red="),
    "a name beyond the header": (f"Date,1st,2nd\n{D1},Ann,Bo,Cy", "", "column 4"),
    "a note that corrects its row": (f"Date,1st,2nd,Notes\n{D1},Ann,Bo,actually Bo won", "", "A note says"),
    "a note that turns its row round": (f"Date,1st,2nd,Notes\n{D1},Ann,Bo,wrong way round!", "", "A note says"),
    "a note that voids its row": (f"Date,1st,2nd,Notes\n{D1},Ann,Bo,misdeal so doesn't count", "", "A note says"),
    "whoever kept the sheet": (f"Date,1st,2nd\n{D1},Ann,me", "", "--rename me=NAME"),
    "days with no year": ("Day,Winner,Loser\nSat 14 Jun,Ann,Bo", "", "all undated"),
    "dates in titles": ("1st,2nd\nAnn,Bo\n# 28 May 2026\nBo,Ann", "", "all undated"),
    "one date left blank": (f"Date,1st,2nd\n{D1},Ann,Bo\n,Bo,Ann\n{D2},Ann,Bo\n{D3},Ann,Bo\n{D4},Ann,Bo", "", "Line 3 has no date"),
    "a game entered again": (f"Game,Date,1st,2nd\n1,{D1},Ann,Bo\n1,{D1},Ann,Bo", "", "--listed-once"),
    "standings": ("Rank,Player,Points\n1,Ann,30\n2,Bo,20", "", "layout"),
    "no game of Cheat": (f"Date,Game,1st,2nd\n{D1},Rummy,Ann,Bo", "", "--game-name Rummy"),
    "scores among the names": (f"Date,1st,2nd\n{D1},Ann (30),Bo (20)", "", "not a name"),
    "a remark for a name": (f"Date,Winner,Loser\n{D1},Ann,nobody", "", "not a name"),
    "a score with no name": ((
f"Date,P1,Score 1,P2,Score 2,P3,Score 3\n{D1},Ann,3,Bo,5,,9"
), POINTS, "no name"),
    "a name with no score": (f"Date,P1,Score 1,P2,Score 2\n{D1},Ann,3,Bo,", POINTS, "Bo has no score"),
    "a number lost between games": ((
"Game,Player,Score\n1,Ann,1\n1,Bo,2\n,Cy,9\n2,Ann,3\n2,Bo,4"
), POINTS, "line 4"),
    "a heading that isn't there": (f"Date,1st,2nd\n{D1},Ann,Bo", "--column Dote=ignored", "Did you mean Date?"),
    "a role that isn't one": (f"Date,1st,2nd\n{D1},Ann,Bo", "--column Date=fruit", "not a role"),
    "a row past the limit": ("a," * 70_000, "", "131,072"),
    "one game of many rows": ("Game,Player,Place\n" + "1,Ann,1\n" * 1500, "", "over 999 rows"),
}  # fmt: skip


@pytest.mark.parametrize("case", REFUSED)
def test_nothing_is_stored_unasked_even_if_bad_rows_are_to_be_skipped(run, case):
    sheet, options, *words = REFUSED[case]
    said = " ".join(read(run, sheet, f"{options} --skip-bad", status=1).split())
    assert all(each in said for each in words), said
    assert run.json("games")["games"] == []


def test_one_contradiction_is_a_bad_row(run):
    sheet = f"Date,Ann,Bo,Winner\n{D1},9,3,Ann\n{D2},9,3,Bo\n{D3},1,3,Bo"
    assert "line 3" in read(run, sheet, f"{POINTS} --yes", status=1)
    assert read(run, sheet, f"{POINTS} --yes --skip-bad") == ["13 Ann>Bo", "03 Bo>Ann"]


def test_a_player_in_the_ledger_needs_no_other_evidence(run):
    run("record Wind Price Ann Bo --date 2026-01-01")
    assert read(run, f"Date,Ann,Bo,Wind,Price\n{D1},3,9,40,1", POINTS)[1] == "13 Wind>Bo>Ann>Price"


def test_rising_scores_can_be_vouched_for(run):
    assert len(read(run, RISING, f"{POINTS} --own-scores --yes")) == 5


def test_the_report_says_what_was_left_out_and_ends_with_the_totals(run):
    Path("s.csv").write_text(f"Date,Game,1st,2nd\n{D1},Cheat,Ann,guest\n{D1},Uno,Bo,Ann")
    said = run.text("import s.csv")
    assert '"Uno" (1)' in said and "encoding" not in said
    assert said.split()[-3:] == ["Ann", "1", "1"]


def test_guests_take_a_place_but_have_no_standing_or_title(run):
    run("league new Tuesdays")
    read(run, f"Date,1st,2nd\n{D1},guest,Ann\n{D2},guest,Ann", "--league Tuesdays")
    assert run.table(figure="wins") == {"Ann": 0}
    assert "guest" not in run.text("league close") + run.text("players") + run.text("stats Ann")


@pytest.mark.parametrize(
    ("before", "now"),
    [
        (f"Date,P1,P2,P3,Winner\n{D1},Ann,Bo,Cy,Ann", (
f"Date,P1,Score 1,P2,Score 2,P3,Score 3,Winner\n{D1},Ann,9,Bo,5,Cy,1,Ann"
)),
        (f"Date,1st,2nd\n{D1},Ann,Bo\n?,Bo,Ann", f"Date,1st,2nd\n{D1},Ann,Bo\n,Bo,Ann"),
    ],
)  # fmt: skip
def test_a_game_that_release_1_read_less_of_is_not_imported_twice(run, before, now):
    assert read(run, before, POINTS) == read(run, now, POINTS)


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1250", "Paweł,Małgosia,Jiří"),
        ("cp1251", "Иван,Ольга,Bo"),
        ("cp1252", "Zoë,Søren,O’Brien"),
    ],
)
def test_a_sheet_saved_in_a_windows_code_page_keeps_its_names(run, encoding, names):
    Path("s.csv").write_bytes(f"Date,1st,2nd,3rd\n{D1},{names}".encode(encoding))
    run("import s.csv")
    assert list(run.table()) == names.split(",")


@pytest.mark.parametrize(
    "cell",
    [
        *("Di (again!)", "Di [late]", "Di (won, and how)", "Di!!", "Di.", "Di 🏆"),
        *(
            "Di again",
            "Di again!",
            "Di - at last",
            "Di, again!",
            "Di\nagain",
            "Di\nfirst time ever",
        ),
    ],
)
@pytest.mark.parametrize(
    "sheet",
    [
        f'Date,1st,2nd\n{D1},Di,Bo\n{D2},"{{}}",Bo',
        f'Date,Players,Winner\n{D1},Bo+Di,Di\n{D2},Bo+Di,"{{}}"',
        f'Date,Player,Place\n{D1},Di,1\n{D1},Bo,2\n{D2},"{{}}",1\n{D2},Bo,2',
    ],
)
def test_a_remark_beside_a_name_makes_no_new_player(run, sheet, cell):
    assert "seems to hold a remark" in read(run, sheet.format(cell), status=1)
    assert read(run, sheet.format(cell), "--yes") == ["13 Di>Bo", "20 Di>Bo"]


def test_a_remark_in_a_list_or_by_a_name_that_is_written_once(run):
    sheet = f"Date,Order\n{D1},Di (new; keen) = Cy > Bo\n{D2},Bo (at last) Cy"
    assert read(run, sheet, "--yes") == ["13 Cy=Di>Bo", "20 Bo>Cy"]


def test_markup_in_a_cell_makes_no_tie(run):
    assert read(run, f"Date,1st,2nd\n{D1},<b>Ann</b>,Bo") == ["13 <b>Ann</b>>Bo"]


def test_a_note_that_only_chats_needs_no_question(run):
    assert read(run, f"Date,1st,2nd,Notes\n{D1},Ann,Bo,Ann won again. Really close") == [
        "13 Ann>Bo"
    ]


def test_a_formulas_error_is_no_name_with_a_remark(run):
    said = read(run, f"Date,1st,2nd\n{D1},Ann,#REF!", status=1)
    assert '"#REF!", under "2nd", is not a name' in said and "remark" not in said


def test_brackets_that_tell_people_apart_are_part_of_the_name(run):
    sheet = f"Date,1st,2nd\n{D1},Sam (work),Sam\n{D2},Al (Jr),Sam (work)"
    assert read(run, sheet) == ["13 Sam (work)>Sam", "20 Al (Jr)>Sam (work)"]
    assert read(run, f"Date,1st,2nd\n{D3},Sam (work),Bo")[-1] == "03 Sam (work)>Bo"


def sheet_of_dates(dates):
    return "Date,1st,2nd\n" + "".join(f"{each},Ann,Bo\n" for each in dates.split(","))


@pytest.mark.parametrize(
    ("dates", "wanted"),
    [
        ("2025-11-10,17th Nov,2025-11-24", "2025-11-17"),
        ("10/11/2025,17/11,24/11/2025", "2025-11-17"),
        ("2025-11-24,Nov 17,2025-12-01", "2025-11-17"),
        ("2025-12-20,Sat 3 Jan", "2026-01-03"),
        ("28 Dec,2026-01-06,2026-01-13", "2025-12-28"),
        ("2026-03-03,2026-02-03,28 Dec", "2025-12-28"),
        ("2024-01-10,1 Apr,1 Jul,1 Oct,1 Jan,11 Jan", "2025-01-11"),
    ],
)
def test_a_date_takes_its_year_from_its_neighbours(run, dates, wanted):
    Path("s.csv").write_text(sheet_of_dates(dates))
    assert "Going by the dates around" in run.text("import s.csv")
    assert wanted in [game["date"] for game in run.json("games")["games"]]


@pytest.mark.parametrize(
    "dates",
    [
        "2024-11-10,17 Nov,2025-11-24",
        "2025-01-03,2025-01-10,17 Aug",
        "2025-01-03,3/4,2025-06-01",
        "10 Nov,17 Nov",
    ],
)
def test_a_date_whose_year_or_month_is_not_plain_is_refused(run, dates):
    assert "is not a whole date" in read(run, sheet_of_dates(dates), "--yes", status=1)


@pytest.mark.parametrize(
    "foot",
    [
        "TOTAL,2 games,Ann 1 Bo 1",
        "TOTAL,Ann,Bo",
        "Grand total (so far),2,",
        "Total: 2 games,,well done",
        "TOTALS →,1,1,see you next year",
        ",Overall,a draw",
    ],
)
def test_a_row_of_totals_is_no_error_whatever_it_holds(run, foot):
    sheet = f"Date,Winner,Loser,Notes\n{D1},Ann,Bo\n{D2},Bo,Ann\n{foot}"
    assert read(run, sheet) == ["13 Ann>Bo", "20 Bo>Ann"]


def test_a_note_that_says_total_leaves_its_game_in(run):
    sheet = f"Date,Notes,1st,2nd\n{D1},Total,Ann,Bo\n,Overall: close,Bo,Ann"
    assert read(run, sheet) == ["13 Ann>Bo", "13 Bo>Ann"]
