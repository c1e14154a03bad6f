"""The table at a glance: counts big enough to read from the far side, the turn, and the calls."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cheat_ref.game.cards import JOKER, RANKS, SUITS, Rank, claim_words, plural
from cheat_ref.game.stored import Seat
from cheat_ref.game.view import View
from cheat_ref.ledger.records import Record
from cheat_ref.referee.offers import Awaited
from cheat_ref.support.text import counted, joined, ordinal, truthy
from cheat_ref.terminal.screen import Line, cells, spaced, wrapped
from cheat_ref.wording.narration import Phrase, Tone, allowed_words, game_over

FEW_CARDS = 3
_WIDEST_GAP = 5
_LABELS: dict[Awaited, str] = {
    "last call": "call, or Enter if it stands",
    "verdict": "lie or honest?",
    "chosen card": "flips N",
    "random card": "Enter turns one up",
    "nothing": "again or quit",
}
_DIGITS = (
    "█▀█ ▀█  ▀▀█ ▀▀█ █ █ █▀▀ █▀▀ ▀▀█ █▀█ █▀█ ",
    "█ █  █  █▀▀  ▀█ ▀▀█ ▀▀█ █▀█   █ █▀█ ▀▀█ ",
    "▀▀▀ ▀▀▀ ▀▀▀ ▀▀▀   ▀ ▀▀▀ ▀▀▀   ▀ ▀▀▀ ▀▀▀ ",
)


class _Tile(NamedTuple):
    label: str
    cards: int
    remark: str = ""
    tone: Tone = "strong"
    on_turn: bool = False

    def heading(self, text: str) -> list[Phrase]:
        if self.on_turn:
            return [Phrase("▶ ", "accent"), Phrase(text, "highlight")]
        return [Phrase("  "), Phrase(text, self.tone)]

    @property
    def width(self) -> int:
        return 2 + max(cells(self.label), 7, 4 * len(str(self.cards)) - 1)


def title(record: Record) -> str:
    return f"Game {record.number}{' · not scored' if record.friendly else ''}"


def board(seen: View, heading: str, width: int, big: bool = False) -> list[Line]:
    """The whole table in `width` columns, with `big` digits if they fit."""
    tiles = [
        *(_tile(seen, seat) for seat in range(len(seen.names))),
        _Tile(f"pile {seen.pile}", seen.pile, tone="plain"),
    ]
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
        seen.burned and f"burned {seen.burned}",
        seen.aside and f"aside {seen.aside}",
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


def _tile(seen: View, seat: Seat) -> _Tile:
    cards = seen.hands[seat]
    tile = _Tile(f"{seen.names[seat]} {cards}", cards, on_turn=seat == seen.turn)
    if seat in seen.places:
        place = seen.places[seat]
        return tile._replace(remark=ordinal(place), tone="good" if place == 1 else "plain")
    if seat in seen.left:
        return tile._replace(remark="left", tone="faint")
    if seat in seen.passed:
        return tile._replace(remark="passed", tone="faint")
    if cards <= FEW_CARDS and seen.phase != "over":
        return tile._replace(tone="warning" if cards else "bad")
    return tile


def _big(tiles: Sequence[_Tile], width: int) -> list[Line]:
    gap = min(_WIDEST_GAP, (width - sum(tile.width for tile in tiles)) // len(tiles))
    rows: list[list[Phrase]] = [[] for _ in range(4 + any(tile.remark for tile in tiles))]
    for tile in tiles:
        room = tile.width + gap - 2
        tone = "accent" if tile.on_turn and tile.tone == "strong" else tile.tone
        rows[0] += [*tile.heading(tile.label), Phrase(" " * (room - cells(tile.label)))]
        digits = ("".join(row[4 * int(d) :][:4] for d in str(tile.cards))[:-1] for row in _DIGITS)
        for row, text in zip(rows[1:], (*digits, tile.remark), strict=False):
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
        yield [game_over(winners) if winners else Phrase("Abandoned.", "strong")]
        return
    if claim:
        said = Phrase(f"{names[claim.seat]} claimed {claim_words(claim.size, claim.rank)}.")
        if seen.challenge:
            verb = "believes it" if seen.challenge.bet else "has called"
            waiting = f"{names[seen.challenge.seat]} {verb}: waiting for the outcome."
            yield spaced([said, Phrase(waiting, "warning")])
        else:
            callers = joined((names[seat] for seat in seen.callers), "or") or "Nobody"
            yield spaced([said, Phrase(f"{callers} may call.")])
    if claim and seen.phase == "last-call":
        warning = f" LAST CALL: {names[claim.seat]} has no cards left "
        yield spaced([Phrase(warning, "alarm"), Phrase("Call now, or it stands.", "strong")])
    elif low := _nearly_out(seen):
        yield [Phrase(f"Last cards: {joined(low)}.", "warning")]
    if seen.allowed and seen.phase == "play":
        who = "Anyone may start" if seen.turn is None else f"{names[seen.turn]} to play"
        yield [Phrase(who, "accent"), Phrase(": "), Phrase(allowed_words(seen), "strong")]


def _nearly_out(seen: View) -> list[str]:
    return [
        f"{name} has {counted(cards, 'card')}"
        for name, cards in zip(seen.names, seen.hands, strict=True)
        if 0 < cards <= FEW_CARDS
    ]


def prompt_label(seen: View, next_up: Awaited) -> str:
    """What stands before the cursor: `Cy · 7 8 9`."""
    if next_up != "turn":
        return _LABELS[next_up]
    ranks = _in_short(seen.allowed)
    if seen.any_rank:
        ranks = f"any but {_in_short(seen.barred)}" if seen.barred else "any"
    return f"{'name first' if seen.turn is None else seen.names[seen.turn]} · {ranks}"


def _in_short(ranks: Sequence[Rank]) -> str:
    return " ".join(plural(rank) if rank in (*SUITS, JOKER) else rank for rank in ranks)
