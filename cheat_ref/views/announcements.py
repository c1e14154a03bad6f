"""What the referee says: at the deal, after each line, and at the end."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cheat_ref.game.deal import MOST_PLAYERS, Setup
from cheat_ref.game.options import OPTIONS
from cheat_ref.game.statements import Correction
from cheat_ref.ledger.records import Record
from cheat_ref.ledger.summaries import Tally, claims_of, tallies_of
from cheat_ref.referee.referee import Referee, Ruling
from cheat_ref.referee.replies import Dealt
from cheat_ref.support.text import counted, joined, ordinal, truthy
from cheat_ref.views.board import board, title
from cheat_ref.views.wrapping import cells, spaced
from cheat_ref.wording.blocks import Block, Notice, Verbatim
from cheat_ref.wording.game_log import exposure_words, handicap_words, numbered
from cheat_ref.wording.narration import Phrase, echo, narrate

_LINES_RECALLED = 3
_CROWD = 7


def deal(dealt: Dealt) -> Iterator[Block]:
    from cheat_ref.wording.rulebook import in_brief

    setup, record = dealt.referee.game.setup, dealt.referee.record
    kind = truthy((setup.virtual and "virtual deal", record.friendly and "not scored"))
    yield Notice(*dealt.remarks, tone="warning")
    rules = ", ".join((*kind, setup.rules.name))
    yield Notice(f"Game {record.number}: {rules} rules.", tone="strong")
    if league := dealt.referee.league_name:
        yield Notice(f"It is part of the league {league}.")
    seats = ", ".join(f"{name} {n}" for name, n in zip(setup.players, setup.counts, strict=True))
    seats += f" ({handicap_words(record)})" if setup.handicaps else ""
    seats += f", stock {setup.stock}" if setup.stock else ""
    dealer = setup.players[setup.dealer]
    yield Notice(f"{dealer} deals{_pack_words(setup)}: {seats}. {_start_words(setup)}")
    if dealt.with_rules:
        yield Notice(in_brief(setup.rules), tone="faint")
    if len(setup.players) >= _CROWD and setup.pack.decks == 1:
        yield Notice("Small hands. For a second deck: `redeal decks=2`, or --decks 2", tone="faint")
    if record.solo is None:  # who has nobody to convince
        yield from seal_of(record)
    if dealt.kept:
        yield Notice(dealt.kept_words, tone="faint")


def resumption(referee: Referee) -> Iterator[Block]:
    yield Notice(f"Back to game {referee.number}.", tone="strong")
    for number, _, text in list(numbered(referee.record))[-_LINES_RECALLED:]:
        yield _numbered(number, [Phrase(text)])


def _pack_words(setup: Setup) -> str:
    pack = setup.pack
    parts = (
        f"ranks {' '.join(pack.ranks)}" if len(pack.ranks) < 13 else "",
        counted(pack.jokers, "joker") if pack.jokers else "",
    )
    if pack.decks == 1 and not any(parts):
        return ""
    return f" ({', '.join(filter(None, (counted(pack.decks, 'deck'), *parts)))})"


def _start_words(setup: Setup) -> str:
    if setup.first is not None:
        return f"{setup.players[setup.first]} starts."
    rule = OPTIONS["first_player"].sentence(setup.rules.options.first_player)
    return f"{rule} Start the first claim with their name."


def seal_of(record: Record) -> Iterator[Block]:
    """The seal, and once the game is over, what it was taken over."""
    opening = record.opening
    if opening.setup is None or not opening.setup.virtual:
        return
    yield from exposures(record)
    if opening.secret is None:
        unsealed = "This deal is unsealed: whoever set it up could know the cards."
        yield Notice(unsealed, tone="warning")
        return
    from cheat_ref.referee.dealer import seal, sealed_text

    if record.concealed:
        yield Notice("Seal (SHA-256), to prove later that the deal was not changed:", tone="faint")
        yield Verbatim(seal(opening.setup, opening.secret))
    else:
        yield Notice("The seal was:", tone="faint")
        yield Verbatim(seal(opening.setup, opening.secret))
        yield Notice("To check it, in bash or zsh:", tone="faint")
        yield Verbatim(f"printf %s '{sealed_text(opening.setup, opening.secret)}' | sha256sum")


def exposures(record: Record) -> Iterator[Block]:
    if record.exposures:
        yield Notice(exposure_words(record), tone="warning")


def echo_of(referee: Referee, ruling: Ruling) -> Iterator[Block]:
    """Numbered as in `log`, so that `fix N` needs no looking up."""
    names, call_word, change = referee.table.names, referee.table.options.call_word, ruling.change
    if isinstance(ruling.statement, Correction):
        yield _numbered("", echo(ruling.statement, change, names, call_word))
    else:
        for number, move in enumerate(change.added, change.start + 1):
            yield _numbered(number, narrate(move.outcomes, names, call_word))
    if ruling.mark:
        yield Notice(f"    {ruling.mark}", tone="warning")


def _numbered(number: int | str, phrases: Sequence[Phrase]) -> Notice:
    return Notice([Phrase(f"{number:>3} ", "faint"), *spaced(phrases)], indent=4)


def board_of(referee: Referee, width: int) -> Iterator[Block]:
    yield Notice(*board(referee.view(), title(referee.record, referee.league_name), min(width, 80)))


class ResultRow(NamedTuple):
    place: str
    name: str
    points: str  # none if the game doesn't count
    tally: Tally


def placings(record: Record) -> list[ResultRow]:
    """The players of a game with a result, in finishing order."""
    from cheat_ref.league.points import points

    tallies, rows = tallies_of(record, claims_of(record.moves)), []
    for name, tally in zip(record.names, tallies, strict=True):
        place = ordinal(tally.place) if tally.place else "?"
        earned = counted(points(tally, tallies, record.rules.options), "point")
        rows.append(ResultRow(place, name, "" if record.friendly or record.void else earned, tally))
    return sorted(rows, key=lambda each: (each.tally.last, each.tally.place or MOST_PLAYERS))


def result(record: Record) -> Iterator[Block]:
    """The places, with the cards that each player was left holding and the points earned."""
    if not record.places:
        return
    column = max(map(cells, record.names)) + 2
    for place, name, points, tally in placings(record):
        remarks = (
            tally.last and record.rules.options.play_until == "loser" and "the loser",
            tally.cards_left and f"{counted(tally.cards_left, 'card')} left",
            points,
        )
        who = Phrase(name + " " * (column - cells(name)), "good" if tally.place == 1 else "strong")
        yield Notice([Phrase(f"  {place:>4}  "), who, Phrase(", ".join(truthy(remarks)))])
    if None in record.places and record.has_gaps:
        unplaced = [name for name, at in zip(record.names, record.places, strict=True) if not at]
        at_stake = "points or forfeit" if record.rules.options.loser_forfeit else "points"
        yield Notice(
            f"Any {at_stake} for {joined(unplaced)} must wait for their cards left, "
            f"like: {unplaced[0]} has 5",
            tone="warning",
        )


def help_page(rows: Sequence[tuple[str, str]]) -> Iterator[Block]:
    column = max(cells(typed) for typed, _ in rows) + 2
    for typed, meaning in rows:
        gap = " " * (column - cells(typed))
        line = [Phrase(f"  {typed}", "accent"), Phrase(gap + meaning)]
        yield Notice(line, indent=min(column, 20) + 2)
