import hashlib
import random
import re
from collections import Counter

from cheat_ref.referee.dealer import shuffled_deal
from cheat_ref.rule_files import library

PLAYERS = ("Ann", "Bo", "Cy", "Di")


def chi_squared(counts, cells, trials):
    expected = trials / cells
    return (
        sum((count - expected) ** 2 / expected for count in counts)
        + (cells - len(counts)) * expected
    )


def test_every_deal_of_a_small_pack_is_equally_likely():
    rules, chance = library.load("house", ["ranks=['A']"]), random.Random(1)
    deals = Counter(shuffled_deal(PLAYERS, rules, chance).hands for _ in range(4800))
    assert chi_squared(deals.values(), 24, 4800) < 49.7  # 23 degrees of freedom, p = 0.001


def test_each_card_is_equally_likely_in_each_hand():
    rules, chance = library.load("house"), random.Random(2)
    deals = (shuffled_deal(PLAYERS, rules, chance).hands for _ in range(1000))
    held = Counter((seat, card) for hands in deals for seat in range(4) for card in hands[seat])
    assert chi_squared(held.values(), 208, 52_000) < 216  # 153 degrees of freedom, p = 0.001


def test_a_virtual_deal_draws_for_the_first_jack():
    rules, chance = library.load("canadian"), random.Random(3)
    assert {shuffled_deal(PLAYERS, rules, chance).first for _ in range(60)} == {0, 1, 2, 3}


def test_the_seal_is_shown_first_and_can_be_checked_at_the_end(run):
    (seal,) = re.findall(r"\b[0-9a-f]{64}\b", run.text("new Ann Bo --virtual"))
    cards = run.json("hand Ann")["cards"]
    assert "secret" not in run.text("show 1") + run.text("show 1 --json")
    (sealed,) = re.findall("printf %s '(.*)' [|] sha256sum", run.text("say end"))
    assert hashlib.sha256(sealed.encode()).hexdigest() == seal
    assert re.match(f"secret=[0-9a-f]{{64}} seat1={','.join(cards)} ", sealed)


def test_a_seed_repeats_the_deal_and_says_it_is_unsealed(run):
    hands = []
    for options in ("--seed 5", "--seed 5", "", ""):
        assert ("unsealed" in run.text(f"new Ann Bo --virtual {options}")) == bool(options)
        hands.append(run.json("hand Ann")["cards"])
    assert hands[0] == hands[1] and hands[2] != hands[3]
