"""What a beginner asks: how the game goes, what it needs, and when to call."""

from collections.abc import Callable, Sequence

from cheat_ref.answers.case import Case
from cheat_ref.answers.manners import STRATEGY, TIPS
from cheat_ref.answers.plain.clauses import PlainClause
from cheat_ref.answers.response import Answer
from cheat_ref.game.cards import plural
from cheat_ref.game.deal import MOST_PLAYERS, even_deal
from cheat_ref.support.text import command_line, counted, joined, safe
from cheat_ref.wording.rulebook import in_short


def lesson(asked: PlainClause, case: Case, variant: str) -> Answer | None:
    """The answer, if this is a beginner's question."""
    teach = next((teach for cue, teach in _LESSONS if asked.says(cue)), None)
    if teach is None:
        return None
    answer = teach(case)
    under = f"In the {variant} game: " if variant else ""
    return answer._replace(ruling=safe(under + answer.ruling))


def how_to_play(case: Case) -> Answer:
    first, *rest = in_short(case.rules, case.players)
    more = f"For the whole rulebook: {command_line('rules show', case.rules.name)}"
    return Answer(("lying", "sequence", "pickup"), "How to play", first, (*map(safe, rest), more))


def _needs(case: Case) -> Answer:
    packs = counted(case.options.decks, "pack")
    counts, _ = even_deal(case.rules, case.players, 0)
    ruling = (
        f"From 2 to {MOST_PLAYERS} people, best with 3 to 8, and {packs} of cards. "
        f"With {case.players} players that is {case.pack.size} cards, about {min(counts)} each."
    )
    second_pack = "Seven or more players do better with a second pack."
    more = (second_pack,) if case.options.decks == 1 else ()
    return Answer(("players", "decks"), "What the game needs", ruling, more)


def _two_players(case: Case) -> Answer:
    ruling = (
        "Two can play, but each can work out the other's hand from their own. "
        "Deal only part of the pack, and set the rest aside unseen."
    )
    line = "For example: cheat-ref play Ann Bo --counts 15,15"
    return Answer(("players", "removed_unseen"), "Playing with two", ruling, (line,))


def _pack(case: Case) -> Answer:
    ruling = (
        "A pack has 52 cards: ace, 2 to 10, jack, queen and king, in each of clubs, diamonds, "
        "hearts and spades. Most come with two jokers."
    )
    pack = case.pack
    ranks = "" if len(pack.ranks) == 13 else f", only {joined(map(plural, pack.ranks))}"
    here = f"Here: {counted(pack.decks, 'pack')}{ranks}, and {counted(pack.jokers, 'joker')}."
    return Answer(("decks", "ranks", "jokers"), "What is in a pack", ruling, (here,))


def _when_to_call(case: Case) -> Answer:
    ruling = (
        f"Call when you think that the last claim is a lie. {case.says('call_window', 'callers')}"
    )
    return Answer(("call_window", "callers", "pickup"), "When to call", ruling, (STRATEGY, TIPS[1]))


_LESSONS: Sequence[tuple[str, Callable[[Case], Answer]]] = (
    (
        "when must|good|best|worth|wise|smart|time|know call -not|may|NAME; "
        "^_when_do_i_call_$|^_when_do_you_call_$|^_when_to_call",
        _when_to_call,
    ),
    (
        "2_player|2_of_you|with_2_$|only_2_$|2_you play|work|game|may|only "
        "-deck|card|RANK|call|left|out|how-many|together|point|pass",
        _two_players,
    ),
    (
        "^_what_be_in_deck|^_what_card_be_in|^_what_deck|^_what_be_deck_$ -NAME|pile|hand; "
        "^_what deck make|makes|consist|contain; ^_what_card must|use -play|say|NAME",
        _pack,
    ),
    (
        "^_how-many_player must|may|play|game -out|call|left|still|most|fewest|deck; "
        "^_what_do_you_must|^_what_do_i_must|^_what_be_must "
        "to_play|equipment|i_must_$|you_must_$ -RANK|after|NAME|now|next; ^_what_equipment",
        _needs,
    ),
    (
        "^_how_do_you_$|^_how_do_i_$|^_how_to_$|^_how_be_$|^_how_do_you_play|^_how_do_i_play|^_how_to_play|^_how_be_lie_play|^_how_be_it_play|"
        "^_how_be_play|"
        "^_how_be_game_play|^_how_be_it_game_play|^_how_do_game_work|^_how_do_it_work|"
        "^_how_do_lie_work|"
        "^_how_do_it_game_work|^_how_do_work|^_how_be_bullshit_play|^_how_do_bullshit_work|"
        "^_what_be_rule_$|"
        "^_what_be_rule_of|^_what_be_lie_$|teach|^_explain_game|^_explain_rule|^_explain_lie|"
        "^_explain_how|i_have_not_play|not_play_before "
        "-RANK|N|joker|well|better|call|last|pass|discard",
        how_to_play,
    ),
)
