"""Made-up games between computer players, for the demo and the benchmarks."""

import random
from collections.abc import Iterator, Sequence
from datetime import timedelta

from msgspec.structs import replace

from cheat_ref.computer.self_play import play_out
from cheat_ref.game import outcomes
from cheat_ref.game import statements as said
from cheat_ref.game.live_game import LiveGame, Step
from cheat_ref.game.statements import Play
from cheat_ref.language.writer import write
from cheat_ref.ledger.amendments import Person
from cheat_ref.ledger.ids import new_uuid
from cheat_ref.ledger.records import Event, Opening, Record
from cheat_ref.referee.dealer import shuffled_deal
from cheat_ref.rule_files import library
from cheat_ref.support import dates

_AT_THE_TABLE = 4
_GAMES_A_NIGHT = 3


def made_up_season(
    names: Sequence[str], games: int, chance: random.Random, logged: bool = False
) -> Iterator[Record]:
    """Weekly nights up to last week, as a typist would have kept them; `logged` adds the deal."""
    rules = library.load(library.HOUSE)
    tonight = dates.now().replace(hour=21, minute=0, second=0, microsecond=0)
    for number in range(games):
        nights, later_that_night = divmod(games - 1 - number, _GAMES_A_NIGHT)
        at = tonight - timedelta(weeks=nights + 1, minutes=30 * later_that_night)
        players = chance.sample(names, _AT_THE_TABLE)
        played = play_out(shuffled_deal(players, rules, chance, virtual=False), chance)
        setup = played.setup if logged else replace(played.setup, hands=(None,) * len(players))
        people = tuple(Person("", name) for name in players)
        record = Record(new_uuid(), at, Opening(people, rules, setup, played=at))
        game = LiveGame(setup)
        for play in map(heard, played.steps):
            at += timedelta(seconds=10)
            game.say(play)
            record.add(Event.of(at, play, game, write(play, players)))
        yield record


def heard(step: Step, shown: bool = False) -> Play:
    """A play as a typist would log it: no cards, and the verdict or else what was `shown`."""
    play = step.play
    if isinstance(play, said.Claim):
        return replace(play, cards=None)
    for outcome in step.outcomes:
        if isinstance(outcome, outcomes.Forced) and isinstance(play, said.Call):
            return replace(play, finding=said.Says("wrong" if outcome.showed else "right"))
        if isinstance(outcome, outcomes.Judged):
            verdict = said.Says("honest" if outcome.honest else "lie")
            finding = said.Shows(outcome.shown) if shown and outcome.shown else verdict
            if isinstance(play, said.Call | said.Believe | said.Touch):
                return replace(play, finding=finding)
            return finding
        if isinstance(outcome, outcomes.Discarded) and isinstance(play, said.Discard):
            return replace(play, seat=outcome.seat)
    return play
