"""A game's rules: the options' values, where each was set, and whether they can be played."""

from collections.abc import Iterator, Mapping

from msgspec import Struct, field
from msgspec.structs import replace

from cheat_ref.game.cards import plural
from cheat_ref.game.declaration import Value
from cheat_ref.game.options import Options
from cheat_ref.game.pack import Pack
from cheat_ref.support.errors import Refusal

CLASSIC = "classic"
AT_SET_UP = "(set-up)"  # origins that no rule file can be named
IN_GAME = "(in game)"
HOUSE_RULE = "House rule: "  # a note that starts so is kept with the rules


class Rules(Struct, frozen=True):
    name: str = CLASSIC
    options: Options = field(default_factory=Options)
    origins: Mapping[str, str] = {}  # by key; classic where absent
    preset: str = CLASSIC  # the nearest preset that these rules are, or build on
    notes: tuple[str, ...] = ()  # from the table's own files, not from presets

    def origin(self, key: str) -> str:
        """The rule set that gave `key` its value, or `AT_SET_UP`, or `IN_GAME`."""
        return self.origins.get(key, CLASSIC)

    @property
    def unsaved(self) -> list[str]:
        """The keys that were set for this game, or changed in it, and so are in no file."""
        return [key for key, origin in self.origins.items() if origin in (AT_SET_UP, IN_GAME)]

    def with_note(self, text: str) -> "Rules":
        rule = text.removeprefix(HOUSE_RULE)
        is_new = text.startswith(HOUSE_RULE) and rule not in self.notes
        return replace(self, notes=(*self.notes, rule)) if is_new else self

    def changed(self, values: Mapping[str, Value], origin: str) -> "Rules":
        if not values:
            return self
        return replace(
            self,
            options=Options({**self.options.as_dict(), **values}),
            origins={**self.origins, **dict.fromkeys(values, origin)},
        )


def largest_claim(options: Options, pack: Pack) -> int | None:
    """What `max_cards` comes to, or None if only the hand limits a claim."""
    if isinstance(options.max_cards, int):
        return options.max_cards
    if options.max_cards == "hand":
        return None
    return largest_true_claim(options, pack)


def largest_true_claim(options: Options, pack: Pack) -> int:
    """One figure for the game, which discards do not lower."""
    sets_are_shed = options.discards == "required" and not pack.by_suit
    natural = pack.set_size - 1 if sets_are_shed else pack.claimable_copies
    return natural + pack.wild_cards()


def faults(options: Options, players: int) -> Iterator[Refusal]:
    """Each reason why these options, good one by one, can't be played together."""
    pack = Pack.of(options, players)
    most = largest_claim(options, pack)
    if most is not None and options.min_cards > most:
        yield Refusal(
            "min_cards",
            f"min_cards is {options.min_cards}, but max_cards allows only {most}.",
            "Lower min_cards, or raise max_cards.",
        )
    if options.first_rank not in ("any", *pack.sequence):
        yield Refusal(
            "first_rank",
            f"first_rank asks for {plural(options.first_rank)}, which are not in the sequence.",
            f"Use any, or one of {' '.join(pack.sequence)}.",
        )
    if set(pack.sequence) <= set(options.unclaimable):
        yield Refusal(
            "unclaimable", "unclaimable leaves nothing to claim.", "Take a rank off that list."
        )
    if pack.by_suit and options.sequence not in ("same", "any", (0,)):
        yield Refusal(
            "sequence",
            "Suits have no order, so with claim_by = suit the sequence can't step.",
            "Set sequence to same or any.",
        )
    if strangers := [rank for rank in options.wild_ranks if rank not in pack.ranks]:
        yield Refusal(
            "wild_ranks",
            f"wild_ranks has {plural(strangers[0])}, which are not a rank of this deck.",
            f"Choose from {' '.join(pack.ranks)}. For jokers, set jokers and joker_role.",
        )
    yield from _stock_faults(options, pack, players)


def _stock_faults(options: Options, pack: Pack, players: int) -> Iterator[Refusal]:
    each, to_deal = options.cards_each, pack.size - options.removed_unseen
    if isinstance(each, int) and each * players > to_deal:
        yield Refusal(
            "cards_each",
            f"cards_each is {each}, but {players} players have only {to_deal} cards to share.",
            "Lower cards_each, or raise decks.",
        )
    for key in ("drawing", "penalty_draw"):
        if options[key] not in ("no", 0) and options.leftovers != "stock":
            advice = "It needs a deal with leftovers=stock, and cards_each to leave some over."
            yield Refusal(key, f"{key} draws from a stock, and this game has none.", advice)
    if options.drawing == "refill" and each == "all":
        message = "drawing = refill needs a size of hand to draw back up to."
        yield Refusal("drawing", message, "Set cards_each to a number.")


def check_playable(options: Options, players: int) -> None:
    """Refuse with the first fault, if there is one."""
    for fault in faults(options, players):
        raise fault
