"""Each rule as a learner needs it: with real numbers and ranks, and only where it applies."""

from collections.abc import Iterator

from cheat_ref.game.cards import JOKER, claim_words, plural, rank_name
from cheat_ref.game.deal import MOST_PLAYERS
from cheat_ref.game.options import OPTIONS, Options
from cheat_ref.game.pack import Pack
from cheat_ref.game.rule_set import largest_claim
from cheat_ref.game.sequence import AFTER, ladder
from cheat_ref.support.text import counted, joined
from cheat_ref.wording.narration import full_stop

_CLASSIC = Options()
_UNDEALT = {"pile": "start the pile", "stock": "make a face-down stock"}
_FIRST_TO_CALL = (
    " The first to say it has the call. In a dead heat, it goes to whoever sits nearest the "
    "claimant's left."
)

_TOLD_ONLY_IF_UNUSUAL = (
    *("ranks", "jokers", "removed_unseen", "unclaimable", "min_cards", "steal_lead"),
    *("pass_moves_rank", "peeking", "believe_bet", "caught_forfeit", "loser_forfeit"),
    *("cards_each", "wild_ranks", "count_step", "opening", "drawing", "forcing", "last_claim"),
    *("loser_takes", "penalty_draw", "wrong_call_forfeit"),
    *(key for key in OPTIONS if key.startswith("scoring.") and key != "scoring.places"),
)


def applies(key: str, options: Options) -> bool:
    """Whether an option makes any difference to this game."""
    match key:
        case "joker_role":
            return bool(options.jokers)
        case "wrap":
            return options.sequence not in ("same", "any")
        case "pass_moves_rank" | "round_ends" | "passed_pile":
            return options.passing != "no"
        case "set_size":
            return options.discards != "no"
        case "dead_ranks":
            return options.discards != "no" and options.claim_by != "suit"
    return True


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
    words, pack = rule_words(key, options), Pack.of(options, players)
    has_order = options.sequence not in ("same", "any")
    match key, options[key]:
        case "decks", _:
            return f"From 2 to {MOST_PLAYERS} can play, best with 3 to 8. {words}"
        case "ranks", str():
            kept = f"{plural(pack.ranks[0])} up to aces" if len(pack.ranks) < 13 else "every rank"
            return f"{words} So {players} players keep {kept}."
        case "leftovers", _ if options.cards_each == "all":
            each = (pack.size - options.removed_unseen) // players
            dealt = f"With {players} players, {pack.size} cards make {each} each."
            return f"Shuffle, and deal face down. {words} {dealt}"
        case "leftovers", _:
            rest = _UNDEALT.get(options.leftovers, "are set aside")
            return f"Shuffle, and deal face down. The rest {rest}."
        case "first_player", "first-jack":
            return (
                "To find who goes first, deal cards round face up until someone gets a jack. "
                "Then gather them in, and deal the game."
            )
        case "first_player", "bid":
            tie = "If that is a tie, most kings, and so on down."
            return f"Whoever holds most aces goes first. {tie}"
        case "sequence", _ if has_order:
            steps = ladder(options, pack.sequence, ())
            rank = steps.live[len(steps.live) // 2]
            follow = joined(map(plural, steps.allowed(AFTER[rank])), "or")
            return f"{words} So after {plural(rank)} come {follow}."
        case "wrap", wraps:
            live = ladder(options, pack.sequence, ()).live
            ends = f"{rank_name(live[-1])} and {rank_name(live[0])}"
            order = " ".join(rank if rank != JOKER else "joker" for rank in live)
            if wraps:
                return f"The order is {order}, and round again: {ends} are neighbours."
            return f"The order is {order}, and it stops there: {ends} are not neighbours."
        case "max_cards", "possible":
            most, wild = largest_claim(options, pack) or 0, pack.wild_cards()
            wilds = counted(wild, "wild card" if pack.wild_ranks else "joker")
            why = f": {most - wild} of the {options.claim_by} and {wilds}" if wild else ""
            return f"Claim at most {counted(most, 'card')}{why}."
        case "callers", "anyone" if options.passing != "no":
            return f"{words} Having passed doesn't stop you."
        case "call_word", _:
            who = "" if options.callers == "next" else _FIRST_TO_CALL
            return f"{options.sentence(key)} out loud, and play stops.{who}"
        case "call_window", _ if options.passing == "no":
            return "A claim can be called until the next one is made."
        case "touching", touching if touching != "call":
            points = options.scoring_foul
            cost = f"scores {counted(points, 'point')}" if points else "costs nothing by itself"
            return (
                f"Touching the pile without calling is a foul. It {cost}; "
                "the table may make you take the pile."
            )
        case "discards", "required":
            return (
                f"As soon as you hold all {pack.set_size} cards of a rank, you must discard them. "
                "If you keep them, and start a round by claiming that rank, you lose the game."
            )
        case "set_size", _:
            size = f"A set is {pack.set_size} cards of one rank."
            jokers = " Jokers never count." if options.jokers else ""
            return f"{size} Show it, and put it out of the game.{jokers}"
        case "dead_ranks", dead if not has_order:
            after = "nobody may claim it" if dead == "skip" else "it may still be claimed"
            return f"Once every copy of a rank is discarded, {after}."
        case "rank_after_lie" | "rank_after_honest", "continue" if not has_order:
            when = options.sentence(key).partition(", ")[0]
            claim = "any" if options.sequence == "any" else "the same"
            return f"{when}, the leader claims {claim} {options.claim_by}."
        case "scoring.last", _ if not options.scoring_places:
            points = options.scoring_last
            return f"The loser scores {counted(points, 'point')}, and nobody else scores."
    return words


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
    which = "Ann's cards are" if count > 1 else "Ann's card is"
    if options.reveal.startswith("one-"):
        which = "one of Ann's cards is"
    takes = "the pile" if options.loser_takes == "pile" else "the penalty"
    yield f"Or Bo calls, and {which} turned up. If she lied, she takes {takes}. If not, Bo does."
