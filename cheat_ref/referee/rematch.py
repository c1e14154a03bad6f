"""`again` and `redeal`: a new deal, with any change of rules or players."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Self

from msgspec.structs import replace

from cheat_ref.game.outcomes import Claimed
from cheat_ref.game.rule_set import AT_SET_UP
from cheat_ref.game.statements import Abandon, Note
from cheat_ref.language.name_lists import not_a_name, read_names
from cheat_ref.language.plain_words import is_plain_word
from cheat_ref.language.roster import Roster
from cheat_ref.ledger import deeds
from cheat_ref.ledger.leagues import Leagues
from cheat_ref.ledger.players import Players
from cheat_ref.ledger.records import Opening
from cheat_ref.referee import new_games
from cheat_ref.referee.new_games import rules_for
from cheat_ref.referee.replies import Reply
from cheat_ref.referee.sitting import Sitting
from cheat_ref.referee.starting import start
from cheat_ref.rule_files import library
from cheat_ref.rule_files.settings import read_settings
from cheat_ref.support.errors import BadInput, Refusal
from cheat_ref.support.text import nearest

WORDS = ("friendly", "scored", "virtual", "real")


def again(sitting: Sitting, text: str) -> Iterator[Reply]:
    """The next game, with the deal moved on."""
    yield from sitting.skip_final()
    if sitting.referee.record.moves or sitting.referee.is_gone:
        yield from _start(sitting, _opening(sitting, text, rotate=True))
    else:  # nothing was played, so there is no game to keep
        yield from redeal(sitting, text)


def redeal(sitting: Sitting, text: str) -> Iterator[Reply]:
    """The same game dealt afresh, before its first claim."""
    earlier = sitting.referee
    outcomes = (outcome for each in earlier.history for outcome in each)
    if (
        earlier.is_gone
        or earlier.table.over
        or any(isinstance(outcome, Claimed) for outcome in outcomes)
    ):
        raise BadInput("It is too late to redeal.", "For a new game: again")
    opening = _opening(sitting, text, rotate=False)
    yield from _start(sitting, replace(opening, played=earlier.record.played), keeps_last=False)
    earlier.rule_on(Note(f"Redealt as game {sitting.referee.number}."))
    earlier.rule_on(Abandon())
    with sitting.ledger.writing():  # to `undo`, those two lines are part of the deal
        deeds.note_deal(sitting.ledger, sitting.referee.number)


@dataclass
class _Wishes:
    loose: list[str] = field(default_factory=list)  # a rule set's name, or the players in order
    settings: list[str] = field(default_factory=list)
    words: set[str] = field(default_factory=set)
    players: list[list[str]] = field(default_factory=list)  # the words of each +NAME or -NAME

    @classmethod
    def read(cls, text: str) -> Self:
        """In any order. Options are also taken as the command line spells them."""
        text = re.sub(r"(?i)(?:--decks[ =](\d+)|(\d+) (?:decks|packs))\b", r"decks=\1\2", text)
        text = re.sub(r"--(?:set|rules)[ =]|--(?=\w)", "", text)
        wishes, in_name, rule_sets = cls(), False, _rule_set_names()
        for word in re.findall(r'[^ ,]+=(?:\[[^]]*]|"(?:\\.|[^"])*")|,|[^ ,]+', text):
            if word[0] in "+-":
                wishes.players.append([word])
            elif "=" in word:
                wishes.settings.append(word)
            elif word.lower() in WORDS:
                wishes.words.add(word.lower())
            elif in_name and word not in (",", *rule_sets):
                wishes.players[-1].append(word)
                continue
            elif word != ",":
                wishes.loose.append(word)
            in_name = word[0] in "+-"
        return wishes

    def names(self, sign: str) -> list[str]:
        return [" ".join(words)[1:].strip() for words in self.players if words[0][0] == sign]

    def take_order(self, roster: Roster) -> list[str]:
        """The loose words that seat the players, if two or more of them name one."""
        rule_sets, order, rest = _rule_set_names(), [], []
        words = [word for word in self.loose if word.lower() not in ("and", "&", "then")]
        while words:
            starts = (" ".join(words[:length]) for length in range(len(words), 0, -1))
            name = next((start for start in starts if roster.candidates(start)), words[0])
            del words[: len(name.split())]
            if roster.candidates(name) and (name not in rule_sets or name in roster.names):
                order.append(roster.names[roster.seat(name)])
            elif nearest(name, rule_sets, cutoff=0.8):
                rest.append(name)
            else:
                order.append(name)
        if sum(name in roster.names for name in order) < 2:
            return []
        self.loose = rest
        return order


def _rule_set_names() -> set[str]:
    return {name for file in library.catalogue() for name in (file.name, *file.aliases)}


def _listed_players(sitting: Sitting, text: str) -> list[str]:
    """The whole table, if the text is only names between commas. They may put wrong ones right."""
    words = set(text.replace(",", " ").lower().split())
    if (
        "," not in text
        or re.search(r"=|(?:^|[ ,])[+-]", text)
        or words & {*WORDS, *_rule_set_names()}
    ):
        return []
    roster, known = sitting.referee.reader.roster, Players(sitting.ledger)
    names = read_names([text], known.names()).names
    is_shortened = {name: roster.candidates(name) and not known.by_name(name) for name in names}
    return [roster.names[roster.seat(name)] if is_shortened[name] else name for name in names]


def _opening(sitting: Sitting, text: str, rotate: bool) -> Opening:
    record, listed = sitting.referee.record, _listed_players(sitting, text)
    wishes = _Wishes.read("" if listed else text)
    order = listed or wishes.take_order(sitting.referee.reader.roster)
    name, words = " ".join(wishes.loose), wishes.words
    joined = Leagues(sitting.ledger).by_id(sitting.next_league)
    try:
        if name or (joined and joined.terms.rules):
            rules = rules_for(joined, name, ())
        else:
            rules = sitting.saved_rules() or new_games.same_rules(record)
    except Refusal as refusal:
        refusal.advice = f"{refusal.advice} To add a player: +NAME".strip()
        raise
    seating = new_games.next_seating(record, wishes.names("+"), wishes.names("-"), order, rotate)
    for newcomer in set(seating.players) - set(record.names):
        if is_plain_word(newcomer) and not Players(sitting.ledger).by_name(newcomer):
            raise not_a_name(newcomer)
    virtual = "virtual" in words or (record.virtual and "real" not in words)
    if not virtual and any(record.names[seat] in seating.players for seat in record.computers):
        raise BadInput("Computer players can't hold real cards.", "Quit, and start afresh.")
    calls_only = sitting.referee.table.calls_only and not virtual
    league = record.league if sitting.next_league is None else sitting.next_league
    return new_games.dealt(
        replace(seating, virtual=virtual, calls_only=calls_only),
        rules.changed(read_settings(wishes.settings), AT_SET_UP),
        friendly="friendly" in words or (record.friendly and "scored" not in words),
        league=league or None,
    )


def _start(sitting: Sitting, opening: Opening, keeps_last: bool = True) -> Iterator[Reply]:
    dealt, before = start(sitting.ledger, opening), sitting.referee.table
    for name in (before.names[seat] for seat in before.left):
        if name in dealt.referee.table.names:
            remark = f"{name} left the last game. To deal without: redeal -{name}"
            dealt = dealt._replace(remarks=[*dealt.remarks, remark])
    with_rules = opening.rules.options != sitting.referee.table.options
    return sitting.move_to(
        dealt._replace(with_rules=with_rules, kept=dealt.kept if keeps_last else None)
    )
