"""Each rule as a learner needs it: with real numbers and ranks, and only where it applies."""

from collections.abc import Callable, Iterator

from cheat_ref.game.cards import JOKER, claim_words, plural, rank_name
from cheat_ref.game.deal import MOST_PLAYERS
from cheat_ref.game.options import OPTIONS, Options
from cheat_ref.game.pack import Pack
from cheat_ref.game.rule_set import largest_claim
from cheat_ref.game.sequence import AFTER, ladder
from cheat_ref.support.text import counted, joined
from cheat_ref.wording.narration import full_stop

_CLASSIC = Options()

# When an option makes no difference to the game.
_MOOT: dict[str, Callable[[Options], bool]] = {
    "joker_role": lambda options: not options.jokers,
    "wrap": lambda options: options.sequence in ("same", "any"),
    **dict.fromkeys(
        ("pass_moves_rank", "round_ends", "passed_pile"), lambda options: options.passing == "no"
    ),
    "set_size": lambda options: options.discards == "no",
    "dead_ranks": lambda options: options.discards == "no" or options.claim_by == "suit",
}
_TOLD_ONLY_IF_UNUSUAL = (
    *("ranks", "jokers", "removed_unseen", "unclaimable", "min_cards", "steal_lead"),
    *("pass_moves_rank", "peeking", "believe_bet", "caught_forfeit", "loser_forfeit"),
    *("cards_each", "wild_ranks", "count_step", "opening", "drawing", "forcing", "last_claim"),
    *("loser_takes", "penalty_draw", "wrong_call_forfeit"),
    *(key for key in OPTIONS if key.startswith("scoring.") and key != "scoring.places"),
)


def applies(key: str, options: Options) -> bool:
    return not (key in _MOOT and _MOOT[key](options))


def matters(key: str, options: Options) -> bool:
    """Whether a learner needs to be told this option."""
    if key == "discards" and options.discards == "no":
        return False
    if key == "scoring.places" and not options.scoring_places:
        return False
    is_usual = key in _TOLD_ONLY_IF_UNUSUAL and options[key] == _CLASSIC[key]
    return applies(key, options) and not is_usual


def rule_words(key: str, options: Options) -> str:
    words = full_stop(options.sentence(key))
    about_claims = key in ("sequence", "max_cards", "first_rank") or key.startswith("rank_after")
    return words.replace("rank", "suit") if about_claims and options.claim_by == "suit" else words


def worked_words(key: str, options: Options, players: int) -> str:
    """The rule for this many players, with what it comes to."""
    worked = _WORKED.get(key)
    return (worked and worked(options, Pack.of(options, players), players)) or rule_words(
        key, options
    )


def _decks(options: Options, pack: Pack, players: int) -> str:
    who = f"From 2 to {MOST_PLAYERS} can play, best with 3 to 8."
    return f"{who} {rule_words('decks', options)}"


def _ranks(options: Options, pack: Pack, players: int) -> str:
    if not isinstance(options.ranks, str):
        return ""
    kept = f"{plural(pack.ranks[0])} up to aces" if len(pack.ranks) < 13 else "every rank"
    return f"{rule_words('ranks', options)} So {players} players keep {kept}."


def _leftovers(options: Options, pack: Pack, players: int) -> str:
    if options.cards_each != "all":
        rest = {"pile": "start the pile", "stock": "make a face-down stock"}
        return (
            f"Shuffle, and deal face down. The rest {rest.get(options.leftovers, 'are set aside')}."
        )
    each = (pack.size - options.removed_unseen) // players
    dealt = f"With {players} players, {pack.size} cards make {each} each."
    return f"Shuffle, and deal face down. {rule_words('leftovers', options)} {dealt}"


def _first_player(options: Options, pack: Pack, players: int) -> str:
    if options.first_player == "first-jack":
        return (
            "To find who goes first, deal cards round face up until someone gets a jack. "
            "Then gather them in, and deal the game."
        )
    if options.first_player == "bid":
        return "Whoever holds most aces goes first. If that is a tie, most kings, and so on down."
    return ""


def _sequence(options: Options, pack: Pack, players: int) -> str:
    if options.sequence in ("same", "any"):
        return ""
    steps = ladder(options, pack.sequence, ())
    rank = steps.live[len(steps.live) // 2]
    follow = joined(map(plural, steps.allowed(AFTER[rank])), "or")
    return f"{rule_words('sequence', options)} So after {plural(rank)} come {follow}."


def _wrap(options: Options, pack: Pack, players: int) -> str:
    live = ladder(options, pack.sequence, ()).live
    ends = f"{rank_name(live[-1])} and {rank_name(live[0])}"
    order = f"The order is {' '.join(rank if rank != JOKER else 'joker' for rank in live)}"
    if options.wrap:
        return f"{order}, and round again: {ends} are neighbours."
    return f"{order}, and it stops there: {ends} are not neighbours."


def _max_cards(options: Options, pack: Pack, players: int) -> str:
    if options.max_cards != "possible":
        return ""
    most, wild = largest_claim(options, pack) or 0, pack.wild_cards()
    wilds = counted(wild, "wild card" if pack.wild_ranks else "joker")
    why = f": {most - wild} of the {options.claim_by} and {wilds}" if wild else ""
    return f"Claim at most {counted(most, 'card')}{why}."


def _callers(options: Options, pack: Pack, players: int) -> str:
    may_pass = options.passing != "no" and options.callers == "anyone"
    words = rule_words("callers", options)
    return f"{words} Having passed doesn't stop you." if may_pass else words


def _call_word(options: Options, pack: Pack, players: int) -> str:
    how = f"{options.sentence('call_word')} out loud, and play stops."
    if options.callers == "next":
        return how
    return (
        f"{how} The first to say it has the call. In a dead heat, it goes to whoever sits "
        "nearest the claimant's left."
    )


def _call_window(options: Options, pack: Pack, players: int) -> str:
    return "A claim can be called until the next one is made." if options.passing == "no" else ""


def _touching(options: Options, pack: Pack, players: int) -> str:
    if options.touching == "call":
        return ""
    points = options.scoring_foul
    cost = f"It scores {counted(points, 'point')}" if points else "It costs nothing by itself"
    return (
        f"Touching the pile without calling is a foul. {cost}; "
        "the table may make you take the pile."
    )


def _discards(options: Options, pack: Pack, players: int) -> str:
    if options.discards == "required":
        return (
            f"As soon as you hold all {pack.set_size} cards of a rank, you must discard them. "
            "If you keep them, and start a round by claiming that rank, you lose the game."
        )
    return ""


def _set_size(options: Options, pack: Pack, players: int) -> str:
    jokers = " Jokers never count." if options.jokers else ""
    return (
        f"A set is {pack.set_size} cards of one rank. Show it, and put it out of the game.{jokers}"
    )


def _dead_ranks(options: Options, pack: Pack, players: int) -> str:
    if options.sequence not in ("same", "any"):
        return ""
    after = "nobody may claim it" if options.dead_ranks == "skip" else "it may still be claimed"
    return f"Once every copy of a rank is discarded, {after}."


def _rank_after(key: str) -> Callable[[Options, Pack, int], str]:
    def words(options: Options, pack: Pack, players: int) -> str:
        when = options.sentence(key).partition(", ")[0]
        if options[key] == "continue" and options.sequence in ("same", "any"):
            claim = "any" if options.sequence == "any" else "the same"
            return f"{when}, the leader claims {claim} {options.claim_by}."
        return ""

    return words


def _scoring_last(options: Options, pack: Pack, players: int) -> str:
    if options.scoring_places:
        return ""
    return f"The loser scores {counted(options.scoring_last, 'point')}, and nobody else scores."


def example_turn(options: Options, players: int) -> Iterator[str]:
    pack = Pack.of(options, players)
    steps = ladder(options, pack.sequence, ())
    rank = steps.live[len(steps.live) // 2] if options.first_rank == "any" else options.first_rank
    count = min(max(2, options.min_cards), largest_claim(options, pack) or 2 + options.min_cards)
    follow = steps.allowed(AFTER[rank])
    may = f"any {options.claim_by}" if len(follow) > 3 else joined(map(plural, follow), "or")
    when = "" if options.opening == "hidden" else "Later in a round, "
    yield (
        f'{when}Ann puts down {counted(count, "card")} and says "{claim_words(count, rank)}". If '
        f"nobody calls, Bo is next, and claims {may}."
    )
    which = (
        "one of Ann's cards is"
        if options.reveal.startswith("one-")
        else f"Ann's {'cards are' if count > 1 else 'card is'}"
    )
    takes = "the pile" if options.loser_takes == "pile" else "the penalty"
    yield f"Or Bo calls, and {which} turned up. If she lied, she takes {takes}. If not, Bo does."


_WORKED: dict[str, Callable[[Options, Pack, int], str]] = {
    "decks": _decks,
    "ranks": _ranks,
    "leftovers": _leftovers,
    "first_player": _first_player,
    "sequence": _sequence,
    "wrap": _wrap,
    "max_cards": _max_cards,
    "callers": _callers,
    "call_word": _call_word,
    "call_window": _call_window,
    "touching": _touching,
    "discards": _discards,
    "set_size": _set_size,
    "dead_ranks": _dead_ranks,
    "rank_after_lie": _rank_after("rank_after_lie"),
    "rank_after_honest": _rank_after("rank_after_honest"),
    "scoring.last": _scoring_last,
}
