"""What a chatty line may have been getting at. These are only ever offered, and never acted on."""

import re
from collections.abc import Iterator, Sequence

from cheat_ref.game.cards import NUMBER_WORDS
from cheat_ref.language.speech.evening import is_table_talk

_LONGEST = 160
_CLAUSE_ENDS = re.compile(r"[,.;:!]+(?: |$)| (?:so|but|because|as|while|after all|btw)\b ?")
_NEGATED = re.compile(r"(?i)n't\b|\b(?:not|never|dont|didnt|isnt|wont|hasnt|nearly|almost|if)\b")
_MONEY = re.compile(
    r"(?i)[£$€]\d+(?:\.\d\d)?|\b(?:\d+|a) ?(?:p|quid|pounds?|dollars?|euros?|fiver)\b"
)
_OFF = r"(?:'s|is|has|s) (?:off|going|gone|leaving|got to go|to go)|stormed|gone (?:home|for|to)"

# A cue, and the line that it suggests. `one` and `two` are the players named, in order, `last` is
# the last of them, and `new` is a name that is not at the table.
_CUES = (
    (r"one short|missing a card", "{last} is missing a card"),
    (r"instead of|in place of|swap", "again with {new} instead of {last}"),
    (r"(?:his|her) (?:seat|place)", "{new} takes over from {leaver}"),
    (r"tak\w+ over|\b(?:seat|hand|place)\b|play\w* .*cards|in for", "{new} takes over from {last}"),
    (r"spel[lt]|\bno \w$|\bcall(?:ed)? \w+ [A-Z]|name", "rename {one} to {new}"),
    (r"(?:fewer|less) cards|cards (?:fewer|less)|handicap|head start", "handicap {one} {number}"),
    (r"sitting|seated|order", "new game {everyone}"),
    (r"\b(?:one more|another|again|next game)\b.*\bout\b", "again with {newcomers} without {one}"),
    (r"all square|wipe|clean slate|all (?:paid|settled)|quits", "everyone paid"),
    (r"\bpa(?:id|ying|ys)\b.*(?:'s| for)", "{last} paid"),
    (r"\bpa(?:id|ying|ys)\b|in the (?:jar|kitty)|drinks in|round in", "{one} paid {money}"),
    (r"^(?!.*(?:only|meant|rest|make))", "{one} owes {money}"),
    (r"\bowes?\b|kitty|fines", "forfeits"),
    (r"shar\w+|split|half of|each\b", "share {leaver}'s cards"),
    (
        r"(?:tak\w+|hav\w+|having) (?:\w+ )?(?:of (?:his|her)|cards)",
        "{taker} gives {number} to {other}",
    ),
    (r"(?:tak\w+|hav\w+) (?:those|them|the pile|the cards|it)", "{other} takes {taker}'s pickup"),
    (r"found.*\bpile", "found a card, put it on the pile"),
    (r"found a card|card (?:on|under|stuck)", "found a card"),
    (r"dropped", "{one} found a card"),
    (r"\b(?:loo|toilet|bar|kitchen|phone|smoke|for a bit|nipped|popped)\b", "{one} sits out"),
    (r"\bback\b", "{one} is back"),
    (r"(?:'s|is) back\b", "{leaver} joins"),
    (r"(?:isn'?t|not) playing", "{one} is not playing"),
    (rf"{_OFF}|taxi|\bbed\b|\bnap\b|\bhome\b", "{one} leaves"),
    (r"\b(?:starts?|leads?|first)\b", "{last} starts"),
    (r"join|\bwants?\b|\bhere\b|turned up|arrived|\bplay|\bin\b|come", "{newcomers} joins"),
    (r"start (?:over|again)|redeal|misdeal|scrap|do\w* it again|deal again", "start over"),
    (r"time'?s up|last orders|fewest cards|count up", "end"),
    (
        r"for (?:today|tonight)|call\w* it a (?:night|day)|stopping|finish this|next \w+day|pause",
        "quit",
    ),
    (r"^again|same (?:people|again|players)|one more|another game", "again"),
    (r"won the most|who'?s ahead|scores", "score"),
    (r"from now on|\bwe (?:play|go|always|never)\b|\brule\b|\bwinner\b", "new rule {line}"),
)
_HOPEFUL = ("not playing", "rename", "new rule", "{one} sits")  # whose cues may hold a negation


def likely_happenings(line: str, names: Sequence[str], taker: str, leaver: str) -> Iterator[str]:
    """Its own clauses, longest first, and then what its cues suggest. Most will make no sense.

    `taker` has just picked up, and `leaver` has left, if anyone has.
    """
    if len(line) > _LONGEST:
        return
    line = line.replace("’", "'")
    named = _named(line, names)
    clauses = [_with_names(each, line, names, taker or leaver) for each in _CLAUSE_ENDS.split(line)]
    yield from sorted((each for each in clauses if " " in each.strip() and clauses[1:]), key=len)[
        ::-1
    ]
    pairs = re.findall(rf"(?i)\b({'|'.join(map(re.escape, names))})\b(?: ha[sd])? (\d+)\b", line)
    if pairs[1:]:
        yield ", ".join(f"{name} has {count}" for name, count in pairs)
    strangers, money = _strangers(line, names), _MONEY.search(line)
    numbers = [w for w in re.findall(r"\w+", line.lower()) if w.isdigit() or w in NUMBER_WORDS]
    fewer = re.search(r"(?i)(\w+) (?:cards )?(?:fewer|less)", line)
    others = [name for name in named if name != taker]
    known = {
        "one": named[:1],
        "last": named[-1:] or [leaver],
        "other": others[:1],
        "taker": [taker],
        "leaver": [leaver],
        "new": strangers[:1],
        "newcomers": [" and ".join(strangers)],
        "everyone": [", ".join(named)] if len(named) == len(names) else [],
        "number": [fewer[1]] if fewer else numbers[:1],
        "money": [money[0]] if money else [],
        "line": [line],
    }
    slots = {slot: found[0] for slot, found in known.items() if any(found)}
    for cue, likely in _CUES:
        likely = likely if money else likely.replace(" paid {money}", " paid")
        is_filled = all(slot in slots for slot in re.findall(r"{(\w+)", likely))
        is_denied = _NEGATED.search(line) and not any(each in likely for each in _HOPEFUL)
        if is_filled and not is_denied and re.search(cue, line, re.IGNORECASE):
            yield likely.format(**slots)


def _named(line: str, names: Sequence[str]) -> list[str]:
    found = {name: re.search(rf"(?i)\b{re.escape(name)}s?\b", line) for name in names}
    return [name for _, name in sorted((at.start(), name) for name, at in found.items() if at)]


def _with_names(clause: str, line: str, names: Sequence[str], otherwise: str) -> str:
    """With he or she as whoever was named last before it."""
    before = line[: line.index(clause)]
    if who := next(reversed(_named(before, names) or _strangers(before, names)), otherwise):
        clause = re.sub(r"(?i)\b(?:his|her) (?=cards|hand|seat)", lambda _: f"{who}'s ", clause)
        return re.sub(r"(?i)\b(?:he|she|him|her)\b", lambda _: who, clause)
    return clause


def _is_a_word(word: str) -> bool:
    return is_table_talk(word) or word in ("time", "dinner", "mate")


def _strangers(line: str, names: Sequence[str]) -> list[str]:
    """Capitalised words that mean nothing else, and are no player's."""
    runs = (run.split() for run in re.findall(r"\b[A-Z][a-z]+(?: [A-Z][a-z]+)?", line))
    found = (" ".join(w for w in run if not _is_a_word(w.lower())) for run in runs)
    return [each for each in found if each and each not in names and not each.endswith("day")]
