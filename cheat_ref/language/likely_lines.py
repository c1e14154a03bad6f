"""Plain lines that a chatty one may have meant. These are only ever offered, and never acted on."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from cheat_ref.game.cards import NUMBER_WORDS, read_rank
from cheat_ref.language.likely_kinds import Gist, gist_of, guesser
from cheat_ref.support.text import joined, nearest

A_RULE = "new rule "
_LONGEST = 160
_CLAUSE_ENDS = re.compile(r"[,.;:!]+(?: |$)| (?:so|but|because|as|while|after all|btw)\b ?")
_THING = re.compile(
    r"(?i)\b(?:owes?(?: us| me| everyone)?|buys?|buying|gets?|getting|does|doing|is on) (?!\w+ing)"
    r"((?:an?|the|\d) \w[\w ]*|\w+)"
)
_A_RESULT = re.compile(r"(?i)\b(?:won|wins|came|second|third)\b")
_NAME_OF_RULES = re.compile(r"(?i)\b(?:as|called|under|call (?:it|them|these)) (\w[\w ']*)")

# By kind of line: what to offer, best first. One whose slots can't be filled is left out.
_OFFERS = {
    "joins": "{newcomers} joins between {one} and {two}; {newcomers} joins after {beside}; "
    "{newcomers} joins; {one} joins",
    "leaves": "{one} leaves, {also} leaves; {one} leaves",
    "away": "{one} sits out",
    "back": "{one} is back; {leaver} is back; {sitter} is back",
    "not-playing": "{one} is not playing",
    "takes-over": "{new} takes over from {leaver}; {new} takes over from {last}",
    "instead": "{new} plays instead of {last} next game",
    "rename": "rename {one} to {spelling}; rename {misspelt} to {new}",
    "swap-seats": "swap {one} and {two}",
    "names-crossed": "{one} and {two} are the wrong way round",
    "order": "the order is {seated}; {one} wins",
    "reverse": "go the other way round",
    "starts": "{last} starts{next_time}",
    "deals": "{last} deals",
    "fewer": "{players} get{s} {last_number} fewer",
    "dealt": "deal {players} {last_number} cards; {players} get{s} {last_number} cards next game",
    "extra": "{last} gets {last_number} extra cards{not_this_deal}",
    "no-handicap": "no handicap for {players}",
    "share": "share {leaver}'s cards; share {one}'s cards",
    "share-some": "give {leaver}'s cards to {others}; share {leaver}'s cards",
    "share-pile": "put {leaver}'s cards on the pile; {one} leaves, put {one}'s cards on the pile",
    "set-aside": "{leaver}'s cards stay out; {one} leaves",
    "takes-pickup": "{other} takes {taker}'s pickup",
    "gives": "{one} gives {number} to {two}; {taker} gives {number} to {other}",
    "takes": "{two} gives {number} to {one}; {taker} gives {number} to {other}",
    "found-own": "{one} found {cards}; {taker} found {cards}",
    "found-pile": "found {cards}, put it on the pile",
    "found": "{one} found {cards}; found {cards}, put it on the pile",
    "lost-card": "{one} lost {cards}",
    "count": "{counts}",
    "late-lie": "{one} called {two}, it was a lie",
    "late-honest": "{one} called {two}, it was true",
    "late-count": "fix {claim} {one}: {meant} {rank}",
    "was-true": "sorry, it was true",
    "was-lie": "sorry, it was a lie",
    "wrong-caller": "sorry, it was {meant_player} who called",
    "wrong-claimant": "sorry, it was {meant_player} who played",
    "wrong-leaver": "fix {last_line} {not_leaver} leaves",
    "pile-count": "count pile {meant_number}",
    "pickup-count": "count {taker} {would_hold}",
    "play-on": "insert {winning_line} rule play_until=loser",
    "leaves-to": "{one} leaves, give {one}'s cards to {two}",
    "note": "note {line}",
    "missed": "{last_clause}; later",
    "turn": "now {meant_player}",
    "undo": "undo",
    "redo": "redo",
    "rank": "sync on {named_rank}",
    "carry-on": "status",
    "owes": "{players} owe{s} {sum}; everyone owes {sum}",
    "owes-thing": "{one} owes {sum}; {one} owes {thing}",
    "paid": "{debtor} paid {sum}; {debtor} paid",
    "all-paid": "everyone paid",
    "let-off": "cancel {debtor}'s fine",
    "wrong-payer": "move {debtor}'s fine to {not_debtor}",
    "new-sum": "change {debtor}'s fine to {new_sum}",
    "kitty-in": "{players} put {sum} in the kitty; everyone put {sum} in the kitty",
    "who-owes": "forfeits",
    "rule": A_RULE + "{line}",
    "save-rules": "save {rules_name}; save ours",
    "old-rules": "play by {rule_set}",
    "show-rules": "rules",
    "start-over": "start over",
    "again": "again",
    "friendly": "this game doesn't count",
    "end": "end",
    "abandon": "abandon",
    "match": "match {number} games",
    "loses": "{one} loses",
    "wins": "{one} wins",
    "quit": "quit",
    "score": "score",
}
_FORMS = {
    **dict.fromkeys(("fewer", "dealt", "extra"), "NAME gets 3 fewer"),
    **dict.fromkeys(("owes", "owes-thing"), "NAME owes 50p"),
    "joins": "NAME joins",
    "takes-over": "NAME takes over from NAME",
    "takes-pickup": "NAME takes NAME's pickup",
    "let-off": "cancel NAME's fine",
    "rename": "rename NAME to NAME",
}


class Circumstances(NamedTuple):
    """Who or what a line may mean without saying so. The latest of each comes last."""

    names: Sequence[str]
    takers: Sequence[str]
    leavers: Sequence[str]
    sitters: Sequence[str]
    debts: Sequence[tuple[str, str]]  # who owes what
    claims: Mapping[str, tuple[int, int | None, str | None]]  # each one's last: line, count, rank
    rule_sets: Sequence[str]
    is_over: bool
    lines: int
    held_before_pickup: int | None


def likely_happenings(line: str, now: Circumstances) -> Iterator[str]:
    """Likeliest first. The table may be able to do none of them."""
    if len(line) > _LONGEST:
        return
    line = line.replace("’", "'")
    gist = guesser().with_strangers(gist_of(line, now.names))
    found = _people(gist, line, now) | _things(gist, line, now)
    slots = {slot: str(values[0]) for slot, values in found.items() if values}
    for kind in guesser().kinds(gist, _expected(now)):
        if kind == "chat":
            return
        for offer in _OFFERS[kind].split("; "):
            if all(slot in slots for slot in re.findall(r"{(\w+)", offer)):
                yield offer.format(**slots)
    yield from sorted(_clauses(line), key=len, reverse=True)


def _clauses(line: str) -> list[str]:
    parts = (each.strip() for each in _CLAUSE_ENDS.split(line))
    return [each for each in parts if " " in each and each != line]


def likely_form(line: str, now: Circumstances) -> str | None:
    """How the likeliest kind of line is typed, for when it left out a name or a number."""
    gist = guesser().with_strangers(gist_of(line[:_LONGEST], now.names))
    return _FORMS.get(guesser().kinds(gist, _expected(now))[0])


def _expected(now: Circumstances) -> set[str]:
    """The kinds that the moment makes likelier."""
    moments = {
        "takes-pickup gives takes was-true wrong-caller pickup-count": now.takers,
        "share share-some share-pile set-aside takes-over back wrong-leaver": now.leavers,
        "paid all-paid let-off wrong-payer new-sum": now.debts,
        "fewer dealt starts deals rename order not-playing joins": not now.claims,
        "again instead count quit play-on undo": now.is_over,
    }
    return {kind for kinds, is_now in moments.items() if is_now for kind in kinds.split()}


def _people(gist: Gist, line: str, now: Circumstances) -> dict[str, Sequence[object]]:
    """Each slot's possible values, best first."""
    named, debtors = gist.players, [name for name, _ in now.debts]
    denied = [name for name in named if re.search(rf"(?i)\bnot {re.escape(name)}", line)]
    owing = [name for name in (*denied, *named[::-1]) if name in debtors]
    others = [name for name in named if name not in now.leavers]
    odd_words = [word.title() for word in gist.words[::-1] if not word.isupper()]
    return {
        "one": named or ([now.names[0]] if {"I", "i"} & {*gist.words} else []),
        "two": named[1:],
        "last": named[::-1],
        "meant_player": [name for name in named if name not in denied],
        "players": _listed(named),
        "seated": [] if now.claims and _A_RESULT.search(line) else _listed(named),
        "others": _listed(others),
        "not_leaver": others if now.leavers else [],
        "also": named[1:] if gist.words[:3] == ["PLAYER", "and", "PLAYER"] else [],
        "s": ["" if named[1:] else "s"],
        "beside": named if re.search(r"(?i)\b(?:next to|beside|after)\b", line) else [],
        "other": [name for name in named if name not in now.takers],
        "taker": now.takers[::-1],
        "leaver": now.leavers[::-1],
        "sitter": now.sitters,
        "debtor": owing if named else debtors[::-1],
        "not_debtor": [name for name in named if name not in owing[:1]],
        "new": gist.strangers[::-1],
        "newcomers": [" and ".join(gist.strangers)] if gist.strangers else [],
        "spelling": gist.strangers[::-1] or [w for w in odd_words if nearest(w, named, 0.5)],
        "misspelt": [like for new in gist.strangers if (like := nearest(new, now.names, 0.5))],
    }


def _things(gist: Gist, line: str, now: Circumstances) -> dict[str, Sequence[object]]:
    numbers, forfeits = gist.numbers, [forfeit for _, forfeit in now.debts]
    if not numbers and {"one", "a"} & {*gist.words}:
        numbers = [1]
    claim, count, rank = now.claims.get([*gist.players, now.names[0]][0], (0, None, None))
    denied = {b for a, b in pairwise(re.findall(r"\w+", line.lower())) if a == "not"}
    meant = [number for number in numbers if not denied & {str(number), *NUMBER_WORDS[number:][:1]}]
    held = now.held_before_pickup
    marks = (word for word in gist.words if word in ("PLAYER", "NUMBER"))
    is_paired = list(marks) == ["PLAYER", "NUMBER"] * len(gist.players)
    counts = (
        zip(gist.players, meant or gist.numbers, strict=False)
        if is_paired or len(meant) == 1
        else ()
    )
    return {
        "number": numbers,
        "last_number": [
            *re.findall(r"(\d+) (?:cards|fewer|less|extra|more)", line),
            *numbers[::-1],
        ],
        "cards": [*(f"{number} cards" for number in gist.numbers), "a card"],
        "counts": [", ".join(f"{name} has {held}" for name, held in counts)],
        "claim": [claim] if claim else [],
        "meant": [number for number in meant if number != count],
        "meant_number": meant,
        "would_hold": [] if held is None else [held + number for number in meant],
        "last_line": [now.lines],
        "winning_line": [now.lines] if now.is_over else [],
        "rank": [rank or "?"],
        "sum": gist.sums,
        "new_sum": [each for each in gist.sums if each not in forfeits],
        "thing": [*_THING.findall(line), *(["a round"] if "round" in gist.words else [])],
        "rules_name": _NAME_OF_RULES.findall(line),
        "rule_set": [
            *(each for each in now.rule_sets if each.lower() in line.lower()),
            *now.rule_sets,
        ],
        "named_rank": [each for word in gist.words if len(word) > 2 and (each := read_rank(word))],
        "not_this_deal": [" next game" if now.lines else ""],
        "next_time": [" next game" if now.is_over else ""],
        "last_clause": [each for each in _clauses(line) if any(name in each for name in now.names)],
        "line": [line],
    }


def _listed(names: Sequence[str]) -> list[str]:
    return [joined(names)] if names else []
