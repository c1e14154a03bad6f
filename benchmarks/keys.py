"""`python -m benchmarks.keys`: the keys that it takes to keep the same games in full, and by calls.

Both use the shortest spelling of every line, and count Enter.
"""

import random
from collections.abc import Iterable

from msgspec.structs import replace

from cheat_ref.computer.self_play import play_out
from cheat_ref.game import statements as said
from cheat_ref.game.engine import if_played
from cheat_ref.game.live_game import LiveGame
from cheat_ref.game.statements import Play
from cheat_ref.language.reader import Reader
from cheat_ref.referee.dealer import shuffled_deal
from cheat_ref.rule_files import library
from cheat_ref.support.errors import Refusal
from tools.missing import calls_alone
from tools.retelling import as_heard

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed")
GAMES = 200


def spellings(play: Play) -> list[str]:
    def initial(seat: int | None) -> str:
        return NAMES[seat or 0][0].lower()

    match play:
        case said.Claim(seat, count, rank):
            claim = f"{count}{rank}".replace("10", "t") if rank in "10AJQK" else f"{count} {rank}"
            return [str(count), claim, f"{initial(seat)} {claim}"]
        case said.Call((seat,), said.Says(word), claimant):
            call = initial(seat) + ("+" if word == "lie" else "-")
            return [call, call + initial(claimant)]
        case said.Discard(seat, rank):
            return [f"x{rank}", f"{initial(seat)} x{rank}"]
        case said.Wins(seat):
            return [f"{initial(seat)} won"]
        case said.Pass():
            return ["p"]
    return [""]  # a last claim stands on Enter


def keys(game: LiveGame, plays: Iterable[Play]) -> int:
    """Each line is checked to do what the play does."""
    total = 0
    for play in plays:
        wanted = if_played(game.table, play)
        total += 1 + min(
            len(each) for each in spellings(play) if _does(game, each, wanted.outcomes)
        )
        game.say(play)
    return total


def _does(game: LiveGame, line: str, outcomes: list[object]) -> bool:
    try:
        table = if_played(game.table, Reader(game).read(line) if line else said.Stands())
    except Refusal:
        return False
    return table is not None and table.outcomes == outcomes


def main() -> None:
    for rules, players in (("house", 4), ("house", 5), ("classic", 4), ("ascending", 4)):
        in_full = by_calls = claims = calls = 0
        for seed in range(GAMES):
            chance = random.Random(seed)
            dealt = shuffled_deal(NAMES[:players], library.load(rules), chance, virtual=False)
            setup, plays = as_heard(play_out(dealt, chance))
            full = LiveGame(setup)
            in_full += keys(full, plays)
            by_calls += keys(LiveGame(replace(setup, calls_only=True)), calls_alone(full))
            claims += sum(isinstance(play, said.Claim) for play in plays)
            calls += sum(isinstance(play, said.Call) for play in plays)
        print(
            f"{rules}, {players} players: {in_full / GAMES:.0f} keys in full, "
            f"{by_calls / GAMES:.0f} by calls ({by_calls / in_full:.0%}); "
            f"{calls / claims:.0%} of claims were called"
        )


if __name__ == "__main__":
    main()
