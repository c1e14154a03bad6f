"""The table at a glance: counts big enough to read from the far side, the turn, and the calls."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cheat_ref.game.cards import JOKER, RANKS, SUITS, Rank, claim_words, plural
from cheat_ref.game.spans import Span
from cheat_ref.game.stored import Seat
from cheat_ref.game.view import View
from cheat_ref.ledger.records import Record
from cheat_ref.referee.offers import Awaited
from cheat_ref.support.text import joined, ordinal, truthy
from cheat_ref.views.wrapping import cells, spaced, wrapped
from cheat_ref.wording.crib import short_name
from cheat_ref.wording.game_log import handicap_words
from cheat_ref.wording.narration import (
    Line,
    Phrase,
    Tone,
    allowed_words,
    cards_words,
    game_over,
    whoever,
)

_WIDEST_GAP = 5
_LABELS: dict[Awaited, str] = {
    "last call": "call, or Enter if it stands",
    "verdict": "lie or honest?",
    "chosen card": "flips N",
    "random card": "Enter turns one up",
    "nothing": "again or quit",
}
_WAITING = {
    "call": "{} has called: waiting for the outcome.",
    "bet": "{} believes it: waiting for the outcome.",
    "force": "{} forces: right if no such card is shown, or else wrong.",
    "last claim": "Turn those last cards up.",
}
_DIGITS = (
    "█▀█ ▀█  ▀▀█ ▀▀█ █ █ █▀▀ █▀▀ ▀▀█ █▀█ █▀█ ",
    "█ █  █  █▀▀  ▀█ ▀▀█ ▀▀█ █▀█   █ █▀█ ▀▀█ ",
    "▀▀▀ ▀▀▀ ▀▀▀ ▀▀▀   ▀ ▀▀▀ ▀▀▀   ▀ ▀▀▀ ▀▀▀ ",
)


class _Tile(NamedTuple):
    label: str
    cards: Span
    remark: str = ""
    tone: Tone = "plain"
    on_turn: bool = False

    def heading(self, text: str) -> list[Phrase]:
        if self.on_turn:
            return [Phrase("▶ ", "accent"), Phrase(text, "highlight")]
        return [Phrase("  "), Phrase(text, self.tone)]

    @property
    def width(self) -> int:
        return 2 + max(cells(self.label), 7, *map(len, self.figure))

    @property
    def figure(self) -> list[str]:
        """Only a count that is sure is drawn big."""
        if self.cards.sure is None:
            return ["", f" {self.cards}", ""]
        return ["".join(row[4 * int(d) :][:4] for d in str(self.cards))[:-1] for row in _DIGITS]


def title(record: Record, league: str) -> str:
    marks = (
        league,
        handicap_words(record),
        record.friendly and "not scored",
        record.exposures and "cards were shown",
    )
    return " · ".join((f"Game {record.number}", *truthy(marks)))


def board(seen: View, heading: str, width: int, big: bool = False) -> list[Line]:
    """The whole table in `width` columns, with `big` digits if they fit."""
    tiles = [
        _Tile(f"{name} {cards}", cards, *seat_remark(seen, seat), seat == seen.turn)
        for seat, (name, cards) in enumerate(zip(seen.names, seen.hands, strict=True))
    ]
    tiles.append(_Tile(f"pile {seen.pile}", seen.pile))
    fits = big and sum(tile.width for tile in tiles) <= width
    notices = (part for line in _notices(seen) for part in wrapped([Phrase(" "), *line], width, 1))
    return [
        *_ruler(seen, heading, width),
        *(_big(tiles, width) if fits else _compact(tiles, width)),
        *notices,
    ]


def _discards(seen: View, width: int) -> str:
    sets = ", ".join(f"{plural(rank)} ({seen.names[seat]})" for seat, rank in seen.discards)
    if cells(sets) > width:
        times = Counter(sorted((rank for _, rank in seen.discards), key=RANKS.index))
        sets = " ".join(f"{rank}×{n}" if n > 1 else rank for rank, n in times.items())
    options = seen.rules.options
    leaves_some = options.decks > 1 and options.set_size != "all"
    return f"discarded {'sets of four: ' if leaves_some else ''}{sets}"


def _ruler(seen: View, heading: str, width: int) -> Iterator[Line]:
    facts = (
        bool(seen.discards) and _discards(seen, width),
        seen.rules.options.leftovers == "stock" and f"stock {seen.stock}",
        seen.burned.most and f"burned {seen.burned}",
        seen.aside.most and f"aside {seen.aside}",
        seen.unaccounted and f"unaccounted {seen.unaccounted}",
    )
    left = f"── {heading} · {seen.rules.name} "
    right = " · ".join(truthy(facts))
    room = width - cells(left) - cells(right) - 4
    if right and room > 0:
        yield [Phrase(f"{left}{'─' * room} ", "faint"), Phrase(right), Phrase(" ──", "faint")]
        return
    yield from wrapped([Phrase(left + "─" * (width - cells(left)), "faint")], width)
    if right:
        yield from wrapped([Phrase(f"  {right}")], width, 2)


def seat_remark(seen: View, seat: Seat) -> Phrase:
    """What is said beside a player's count, in the tone that both take."""
    if place := seen.places.get(seat):
        return Phrase(ordinal(place), "good" if place == 1 else "plain")
    for word, seats in (("left", seen.left), ("sits out", seen.away), ("passed", seen.passed)):
        if seat in seats:
            return Phrase(word, "faint")
    if seat not in seen.nearly_out:
        return Phrase("", "strong")
    if not seen.hands[seat].most:
        return Phrase("", "bad")
    return Phrase("" if seen.hands[seat].least else "out?", "warning")


def _big(tiles: Sequence[_Tile], width: int) -> list[Line]:
    gap = min(_WIDEST_GAP, (width - sum(tile.width for tile in tiles)) // len(tiles))
    rows: list[list[Phrase]] = [[] for _ in range(4 + any(tile.remark for tile in tiles))]
    for tile in tiles:
        room = tile.width + gap - 2
        tone = "accent" if tile.on_turn and tile.tone == "strong" else tile.tone
        rows[0] += [*tile.heading(tile.label), Phrase(" " * (room - cells(tile.label)))]
        for row, text in zip(rows[1:], (*tile.figure, tile.remark), strict=False):
            row.append(Phrase(f"  {text:<{room}}", tone))
    return list(rows)


def _compact(tiles: Sequence[_Tile], width: int) -> list[Line]:
    rows: list[list[Phrase]] = [[]]
    used = 0
    for tile in tiles:
        text = f"{tile.label} ({tile.remark})" if tile.remark else tile.label
        if used and used + cells(text) + 2 > width:
            rows.append([])
            used = 0
        rows[-1] += [*tile.heading(text), Phrase(" ")]
        used += cells(text) + 3
    return list(rows)


def _notices(seen: View) -> Iterator[Line]:
    names, claim = seen.names, seen.claim
    if seen.phase == "over":
        winners = [names[seat] for seat, place in seen.places.items() if place == 1]
        yield [Phrase("Abandoned.", "strong") if seen.abandoned else game_over(winners)]
        return
    if claim:
        said = Phrase(f"{names[claim.seat]} claimed {claim_words(claim.size, claim.rank)}.")
        if seen.challenge:
            waiting = _WAITING[seen.challenge.kind].format(whoever(seen.challenge.seat, names))
            yield spaced([said, Phrase(waiting, "warning")])
        else:
            callers = joined((names[seat] for seat in seen.callers), "or") or "Nobody"
            yield spaced([said, Phrase(f"{callers} may call.")])
    if claim and seen.phase == "last-call":
        warning = f" LAST CALL: {names[claim.seat]} has no cards left "
        yield spaced([Phrase(warning, "alarm"), Phrase("Call now, or it stands.", "strong")])
    else:
        yield from _last_cards(seen)
    if seen.calls_only and seen.phase == "play":
        caller, claimant = short_name(seen, -1), short_name(seen, 0)
        calls = f"{caller}+{claimant} caught, {caller}-{claimant} wrong call"
        yield [Phrase("Calls only", "accent"), Phrase(f": {calls}, x8 discards 8s, NAME wins")]
    elif seen.allowed and seen.phase == "play":
        nobody = "Whoever is next" if seen.has_gaps else "Anyone may start"
        who = nobody if seen.turn is None else f"{names[seen.turn]} to play"
        yield [Phrase(who, "accent"), Phrase(": "), Phrase(allowed_words(seen), "strong")]


def _last_cards(seen: View) -> Iterator[Line]:
    hands = [(seen.names[seat], seen.hands[seat]) for seat in seen.nearly_out]
    if low := [f"{name} has {cards_words(hand)}" for name, hand in hands if hand.sure]:
        yield [Phrase(f"Last cards: {joined(low)}.", "warning")]
    if empty := [name for name, hand in hands if not hand.least and hand.most]:
        winner = empty[0] if len(empty) == 1 else "NAME"
        yield [Phrase(f"{joined(empty, 'or')} may be out. If so: {winner} wins", "warning")]


def prompt_label(seen: View, next_up: Awaited) -> str:
    """What stands before the cursor: `Cy · 7 8 9`."""
    if seen.challenge and seen.challenge.kind == "force":
        return "right or wrong?"
    if next_up != "turn":
        return _LABELS[next_up]
    if seen.calls_only:
        return "calls only"
    ranks = _in_short(seen.allowed)
    if seen.any_rank:
        ranks = f"any but {_in_short(seen.barred)}" if seen.barred else "any"
    return f"{'name first' if seen.turn is None else seen.names[seen.turn]} · {ranks}"


def _in_short(ranks: Sequence[Rank]) -> str:
    return " ".join(plural(rank) if rank in (*SUITS, JOKER) else rank for rank in ranks)
