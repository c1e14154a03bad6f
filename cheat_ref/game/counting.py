"""Keeping unsure counts true, and as narrow as what is known allows."""

from collections.abc import Mapping

from cheat_ref.game.outcomes import Deduced, GaveWay
from cheat_ref.game.spans import Span, exactly
from cheat_ref.game.stored import Holder
from cheat_ref.game.table import Table


def move_all(table: Table, source: Holder, target: Holder) -> None:
    """Move every card that `source` has, however many that is."""
    table.set_span(target, table.span(target).plus(table.span(source)))
    table.set_span(source, exactly(0))
    if table.doubt:
        narrow(table)


def narrow(table: Table) -> None:
    """Bound each unsure count by all the others. What they can't account for is unaccounted."""
    unsure = [(holder, table.most(holder), doubt) for holder, doubt in table.doubt.items()]
    most = sum(table.hands) + table.pile + table.burned + table.aside + table.stock
    least = most - sum([doubt if doubt < cards else cards for _, cards, doubt in unsure])
    in_play = table.pack.size - table.discarded
    held = max(least, min(most, in_play - table.unaccounted))
    table.unaccounted = in_play - held
    # No one count can be further from either of its ends than they all are together.
    above_least, below_most = held - least, most - held
    for holder, cards, doubt in unsure:
        if doubt > cards or doubt > above_least or doubt > below_most:
            fewest = max(0, cards - doubt)
            span = Span(max(fewest, cards - below_most), min(cards, fewest + above_least))
            table.set_span(holder, span)


def believe_counts(table: Table, counts: Mapping[Holder, int]) -> None:
    """Take these counts as the truth, and work the others out again from them."""
    others = [holder for holder in table.doubt if holder not in counts]
    for holder, cards in counts.items():
        was = table.span(holder)
        if was.sure is not None:
            table.unaccounted += was.sure - cards
        elif beyond := was.beyond(cards):
            table.outcomes.append(GaveWay(holder, beyond, tuple(others)))
            for other in others:
                _widen(table, other, -beyond)
        table.set_span(holder, exactly(cards))
    narrow(table)
    if not table.calls_only:  # there, the other counts may be many turns old
        now_sure = (holder for holder in others if holder not in table.doubt)
        table.outcomes.extend(Deduced(holder, table.span(holder).most) for holder in now_sure)


def _widen(table: Table, holder: Holder, by: int) -> None:
    least, most = table.span(holder)
    floor = min(least, 1) if holder in table.playing else 0  # a slip must not send anyone out
    table.set_span(holder, Span(max(floor, least + min(by, 0)), most + max(by, 0)))
