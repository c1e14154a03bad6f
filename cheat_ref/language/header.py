"""Setting a game up from what was typed, in a transcript's header or as options of `new`."""

import re
from collections.abc import Sequence

from msgspec import Struct

from cheat_ref.game.cards import Cards
from cheat_ref.game.deal import Setup, checked_players, deal
from cheat_ref.game.options import Options
from cheat_ref.game.rule_set import Rules
from cheat_ref.game.stored import Seat
from cheat_ref.language.roster import Roster
from cheat_ref.language.written import read_cards
from cheat_ref.rule_files.settings import write_setting
from cheat_ref.support.errors import Refusal
from cheat_ref.support.text import joined, loose_key, quoted


class Seating(Struct, frozen=True):
    """A deal as typed. Anything left empty is as the rules would have it."""

    players: Sequence[str]
    dealer: str = ""
    first: str = ""
    counts: str = ""
    hands: Sequence[tuple[str, str]] = ()
    pile: str = ""
    virtual: bool = False
    calls_only: bool = False
    stock: str = ""
    handicaps: Sequence[tuple[str, int]] = ()

    @property
    def handicaps_by_seat(self) -> list[int]:
        given = {self.seat(name): fewer for name, fewer in self.handicaps}
        return [given.get(seat, 0) for seat in range(len(self.players))]

    def seat(self, name: str) -> Seat | None:
        if not name:
            return None
        players = checked_players(self.players)
        seats = Roster(players).candidates(name)
        if len(seats) != 1 or loose_key(players[seats[0]]) != loose_key(name):  # never a prefix
            advice = f"The players are {joined(players)}."
            raise Refusal("players", f"{quoted(name)} is not one of the players.", advice)
        return seats[0]

    def set_up(self, rules: Rules) -> Setup:
        hands: dict[Seat, Cards] = {}
        for name, cards in self.hands:
            seat = self.seat(name)
            if seat is None or seat in hands:
                raise Refusal("deal", "Each hand needs its own player.", "Give each one once.")
            hands[seat] = read_cards(cards)
        pile: int | Cards = 0
        if self.pile not in ("", "0"):
            as_cards = len(hands) == len(self.players) or not self.pile.isdigit()
            pile = read_cards(self.pile) if as_cards else sum(read_counts(self.pile))
        return deal(
            self.players,
            rules,
            dealer=self.seat(self.dealer),
            first=self.seat(self.first),
            counts=read_counts(self.counts) if self.counts else None,
            hands=hands,
            pile=pile,
            virtual=self.virtual,
            calls_only=self.calls_only,
            stock_cards=read_cards(self.stock) if self.stock else (),
            handicaps=self.handicaps_by_seat,
        )


def read_counts(text: str) -> list[int]:
    words = text.replace(",", " ").split()
    for word in words:
        if not (word.isascii() and word.isdigit() and len(word) < 9):
            raise Refusal("deal", f"{quoted(word)} is not a number of cards.", "Like: 13, 13, 12")
    return [int(word) for word in words]


def read_handicaps(text: str) -> list[tuple[str, int]]:
    """Di=4, Leo=2."""
    found = [re.fullmatch(r"(.*?\S) *[= ] *(-?[0-9]{1,4})", each) for each in split_names(text)]
    if not all(found):
        raise Refusal("deal", f"{quoted(text)} is not a handicap.", "For four fewer cards: Di=4")
    return [(each[1], int(each[2])) for each in found if each]


def handicaps_of(setup: Setup, names: Sequence[str]) -> list[tuple[str, int]]:
    return [(names[seat], fewer) for seat, fewer in enumerate(setup.handicaps) if fewer]


def split_names(text: str) -> list[str]:
    """Names in a list that has commas between them."""
    return [name.strip() for name in text.split(",") if name.strip()]


def write_deal(setup: Setup) -> list[str]:
    """The header lines that give this very deal, whatever the rules would have dealt."""
    names = setup.players
    lines = [f"dealer: {names[setup.dealer]}"]
    if setup.first is not None:
        lines.append(f"first: {names[setup.first]}")
    if setup.virtual:
        lines.append("deal: virtual")
    if setup.calls_only:
        lines.append("record-only: calls")
    if setup.format_2_gaps:
        lines.append("gaps-format: 2")
    lines.append(f"counts: {', '.join(map(str, setup.counts))}")
    if handicaps := handicaps_of(setup, names):
        lines.append(f"handicap: {', '.join(f'{name}={fewer}' for name, fewer in handicaps)}")
    held = zip(names, setup.hands, strict=True)
    lines += [f"hand {name}: {' '.join(hand)}" for name, hand in held if hand]
    if setup.pile:
        lines.append(f"pile: {' '.join(setup.pile_cards) or setup.pile}")
    if setup.stock_cards:
        lines.append(f"stock-cards: {' '.join(setup.stock_cards)}")
    return lines


def write_settings(options: Options, base: Options) -> list[str]:
    return [f"set: {write_setting(*each)}" for each in options.differences(base).items()]
