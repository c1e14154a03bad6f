def steps(run):
    return [(step["rule"], step["fact"]) for step in run.json("why")["steps"]]


def test_a_challenge_is_explained_from_the_claim_to_the_next_ranks(run):
    run("new Ann Bo Cy")
    run.say("2 7", "Cy calls shows 7 K", "note ha")
    assert steps(run) == [
        ("", "Ann claimed two 7s."),
        ("callers", "Cy calls Cheat!"),
        ("lying", "Ann was lying: 7 K."),
        ("pickup", "Ann takes 2 cards (18 in hand)."),
        ("lead_after_lie", "Bo leads."),
        ("rank_after_lie", "The next claim may be 6s, 7s or 8s."),
        ("sequence", "The last rank claimed was 7s."),
    ]


def test_a_refusal_is_explained_until_something_else_is_accepted(run):
    run("new Ann Bo Cy --set sequence=up")
    run.say("2 7", "1 2", status=1)
    assert steps(run)[0][0] == "sequence"
    assert "set for this game" in run.text("why") and "allow 1 2" in run.text("why")
    run.say("1 8")
    assert steps(run)[0][1] == "Bo claims one 8."


def test_ask_uses_the_table_and_changes_nothing(run):
    run("new Ann Bo Cy --rules russian")
    before = run.say("2 7")
    answer = run.json("ask 'who is allowed to call'")["answers"][0]
    assert "callers" in answer["rules"] and "Bo" in answer["text"]
    assert run.json("status") == before
    assert "I don't know" in run.text("ask 'what pizza shall we order'")
