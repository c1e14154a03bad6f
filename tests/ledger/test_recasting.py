"""Taking back a change of players, here and on a laptop that has heard of it."""

import pytest

AS_RECORDED = {"Ann": 1, "Bo": 2, "Cy": 3}


def places(run, db="ledger.db"):
    (game,) = run.json(f"--db {db} games")["games"]
    return game["places"]


def swapped(run, form="json"):
    """The places that both laptops have, once each has imported what the other had."""
    for db in ("ledger.db", "other"):
        run(f"--db {db} export -o {db}.{form} --force")
    run(f"--db other import ledger.db.{form}")
    run(f"import other.{form}")
    assert places(run) == places(run, "other")
    return places(run)


@pytest.fixture(params=["record Ann Bo Cy", "new Ann Bo Cy"])
def has_moves(run, request):
    run(request.param)
    if is_played := request.param.startswith("new"):
        run.say("2 A", "Bo+")
        run("amend 1 Ann Bo Cy")
    run("export -o first.json")
    run("--db other import first.json")
    return is_played


def amend_often(run, has_moves, form):
    """Gives the places before the amendments, and after each."""
    results = [AS_RECORDED]
    seats = ("--seat Cy=Flo", "--seat Ann=Gus") if has_moves else ("--add Flo", "--drop Ann")
    for change in ("Bo Ann Cy", "Cy Bo Ann", seats[0], "--winner Flo", seats[1], "--seat Bo=Ed"):
        run(f"amend 1 {change}")
        results.append(swapped(run, form))
    return results


@pytest.mark.parametrize("form", ["json", "cheat"])
@pytest.mark.parametrize("back", ["amend 1 --undo", "undo"])
def test_each_earlier_result_comes_back_in_turn(run, has_moves, form, back):
    for expected in amend_often(run, has_moves, form)[-2::-1]:
        run(back)
        assert places(run) == expected == swapped(run, form)
    assert run.json("doctor")["ok"]


@pytest.mark.parametrize("form", ["json", "cheat"])
def test_a_laptop_hears_of_many_undos_and_redos_at_once(run, has_moves, form):
    results = amend_often(run, has_moves, form)
    for word, expected in (("undo", results[0]), ("redo", results[-1])) * 2:
        for _ in results[1:]:
            run(word)
        assert places(run) == expected == swapped(run, form)


def test_what_was_done_and_undone_since_stays_undone(run, has_moves):
    for command in ("amend 1 --seat Bo=Ed", "void 1"):
        run(command)
    swapped(run)
    run("undo")
    run("undo")
    assert swapped(run) == AS_RECORDED
    assert run.table() == run.table("--db other") == {"Ann": 3, "Bo": 2, "Cy": 1}


def test_players_can_change_after_two_results_were_taken_back(run):
    run("record Ann Bo Cy")
    for change in ("Bo Ann Cy", "Cy Bo Ann", "--undo", "--undo", "--add Ed"):
        run(f"amend 1 {change}")
    assert places(run) == {**AS_RECORDED, "Ed": 4}
