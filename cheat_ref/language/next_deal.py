"""What follows `again` or `redeal`: `kids friendly decks=2 +Ed -Di`, or everyone in order."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from cheat_ref.language.name_lists import LIST_JOINTS, not_a_name, read_names
from cheat_ref.language.roster import Roster
from cheat_ref.support.errors import Refusal
from cheat_ref.support.text import nearest

KINDS_OF_DEAL = ("friendly", "scored", "virtual", "real")
_DEAL_WORD = re.compile(r'[^ ,]+=(?:\[[^]]*]|"(?:\\.|[^"])*")|,|[^ ,]+')
_HOW = "Start names with capitals, like +Ed, +Ed after Bo, -Di, or everyone in order: Cy, Ann, Bo"
_SIDES = ("after", "before")
_JOINTS = re.compile(r" (with|without|instead of|in place of|in for) ", re.IGNORECASE)
_IN_WORDS = re.compile(
    r"(?:but )?with(?:out)? (?!.*[=\d])|[^+-]* (?:instead of|in for) ", re.IGNORECASE
)


class Newcomer(NamedTuple):
    name: str
    side: str = ""  # after, before or instead of the neighbour; with none, the last seat
    neighbour: str = ""


@dataclass
class NextDeal:
    """How it differs from the last."""

    rules: str = ""
    settings: list[str] = field(default_factory=list)
    kinds: set[str] = field(default_factory=set)
    order: list[str] = field(default_factory=list)  # everyone, if they are seated afresh
    joining: list[Newcomer] = field(default_factory=list)
    leaving: list[str] = field(default_factory=list)
    handicaps: dict[str, int] = field(default_factory=dict)
    dealer: str = ""
    first: str = ""
    league: str = ""  # its name, or `none`

    def then(self, later: "NextDeal") -> "NextDeal":
        """Both changes. A whole new order takes the place of any comings and goings before it."""
        named = {*later.leaving, *(each.name for each in later.joining)}
        joining = [each for each in self.joining if not (later.order or each.name in named)]
        leaving = [name for name in self.leaving if not (later.order or name in named)]
        return replace(
            later,
            rules=later.rules or self.rules,
            order=later.order or self.order,
            joining=[*joining, *later.joining],
            leaving=[*leaving, *later.leaving],
            settings=[*self.settings, *later.settings],
            handicaps=self.handicaps | later.handicaps,
            dealer=later.dealer or self.dealer,
            first=later.first or self.first,
        )


def read_next_deal(
    text: str, seated: Roster, known: Collection[str], rule_sets: Collection[str]
) -> NextDeal:
    """In any order. `known` has the ledger's players."""
    if _IN_WORDS.match(text):
        return read_players(text, seated, known)
    deal, loose = NextDeal(), list[str]()
    signed: list[list[str]] = []  # the words of each +NAME or -NAME
    words = loose
    for word in _deal_words(text):
        if word[0] in "+-":
            signed.append(words := [word[0], word[1:]])
        elif "=" in word:
            deal.settings.append(word)
            words = loose
        elif word.lower() in KINDS_OF_DEAL:
            deal.kinds.add(word.lower())
            words = loose
        elif word in rule_sets and word not in seated.names:
            loose.append(word)
            words = loose
        else:
            words.append(word)
    for sign, *name_words in signed:
        if sign == "+":
            deal.joining += _newcomers(name_words, known)
        else:
            groups = _grouped(name_words, seated)
            deal.leaving += _names(groups, [*known, *filter(seated.candidates, groups)])
    deal.rules, deal.order = _rules_and_order(loose, seated, known, rule_sets)
    return deal


def read_players(text: str, seated: Roster, known: Collection[str]) -> NextDeal:
    """`with Ed instead of Bo`, `without Di`, `with Ed and Flo`, or everyone in order."""
    deal, (listed, *parts) = NextDeal(), _JOINTS.split(f" {text.strip()}")
    if listed.strip():
        deal.order = _whole_names(listed, seated, known)
    for joint, words in zip(parts[::2], parts[1::2], strict=True):
        names, joint = _whole_names(words, seated, known), joint.lower()
        if joint == "without":
            deal.leaving += names
        elif joint != "with":
            newcomers, deal.order = deal.order or [each.name for each in deal.joining], []
            if len(newcomers) != len(names):
                raise Refusal("players", "Who takes whose seat?", "Like: with Ed instead of Bo")
            deal.joining = [
                Newcomer(a, "instead of", b) for a, b in zip(newcomers, names, strict=True)
            ]
        elif any(name in seated.names for name in names) and names[1:]:
            deal.order = names
        else:
            deal.joining += map(Newcomer, names)
    return deal


def _whole_names(text: str, seated: Roster, known: Collection[str]) -> list[str]:
    words = (
        re.sub(r"(?i)\b(?:just|only|too|as well|but)\b|(?:'s| is| are)? in\b", "", text)
        .strip(" ,")
        .split()
    )
    names = _names([" ".join(words)] if "," in text else _grouped(words, seated), known)
    return [name if (seat := seated.exact(name)) is None else seated.names[seat] for name in names]


def _deal_words(text: str) -> list[str]:
    """Options are also taken as the command line spells them."""
    text = re.sub(r"(?i)(?:--decks[ =](\d+)|(\d+) (?:decks|packs))\b", r"decks=\1\2", text)
    return _DEAL_WORD.findall(re.sub(r"--(?:set|rules)[ =]|--(?=\w)", "", text))


def _names(words: Sequence[str], known: Collection[str], one_name_a_word: bool = True) -> list[str]:
    """Unlike a result, these have no places and no date."""
    try:
        names = read_names(
            [" ".join(words)] if "," in words else words, known, one_name_a_word
        ).names
        for word in " ".join(words).replace(",", " ").split():
            if word.lower() not in LIST_JOINTS and word.rstrip(";.!") not in " ".join(names):
                raise not_a_name(word)
    except Refusal as refusal:
        raise Refusal("players", refusal.message, _HOW) from None
    return names


def _grouped(words: Sequence[str], seated: Roster) -> list[str]:
    """With the words that start one player's name, like `Mary J`, put together."""
    groups, rest = [], list(filter(None, words))
    while rest:
        sizes = range(len(rest), 1, -1)
        size = next((n for n in sizes if seated.candidates(" ".join(rest[:n]))), 1)
        groups.append(" ".join(rest[:size]))
        del rest[:size]
    return groups


def _newcomers(words: Sequence[str], known: Collection[str]) -> Iterator[Newcomer]:
    """`Ed`, `Mary Jo`, `Ed and Flo`, or `Ed after Bo`."""
    words = " ".join(words).strip(" ,").split()
    at = next((at for at, word in enumerate(words[1:-1], 1) if word.lower() in _SIDES), len(words))
    side, neighbour = "".join(words[at : at + 1]).lower(), " ".join(words[at + 1 :])
    names = _names([" ".join(words[:at])], known, one_name_a_word=False) or [""]
    for name in names:
        yield Newcomer(name, side, neighbour)
        if side:
            side, neighbour = "after", name


def _rules_and_order(
    words: Sequence[str], seated: Roster, known: Collection[str], rule_sets: Collection[str]
) -> tuple[str, list[str]]:
    """Words seat the players if they are between commas, or two of them name one."""
    has_commas = "," in words[1:-1]
    rules, players = list[str](), list[str]()
    for word in _grouped(words, seated):
        is_a_slip = not (has_commas or seated.candidates(word)) and nearest(
            word, rule_sets, cutoff=0.8
        )
        is_rules = (word in rule_sets and word not in seated.names) or is_a_slip
        (rules if is_rules else players).append(word)
    if not has_commas and sum(bool(seated.candidates(word)) for word in players) < 2:
        return " ".join(word for word in words if word != ","), []
    ledger = Roster(list(known))
    return " ".join(rules), [
        seated.names[seated.seat(name)]
        if seated.candidates(name) and (ledger.exact(name) is None or not has_commas)
        else name
        for name in _names(players, known)
    ]
