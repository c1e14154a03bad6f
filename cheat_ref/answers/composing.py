"""Putting an answer together: the ruling, its source, other variants, and how to change it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from cheat_ref.answers.case import Case
from cheat_ref.answers.response import MOST_RULES, Answer
from cheat_ref.answers.topics import RECORDING, ruling_on, topic_named
from cheat_ref.answers.verdicts import Decision
from cheat_ref.game.declaration import TEXT, Value
from cheat_ref.game.options import OPTIONS
from cheat_ref.game.outcomes import Claimed
from cheat_ref.game.rule_set import HOUSE_RULE, IN_GAME, faults
from cheat_ref.rule_files.library import preset_names, preset_rules
from cheat_ref.rule_files.settings import write_setting, write_value
from cheat_ref.support.text import as_argument, joined, safe
from cheat_ref.wording.citation import cite
from cheat_ref.wording.narration import full_stop, sentence
from cheat_ref.wording.rule_words import applies

MOST_VALUES_SHOWN = 3
MOST_PRESETS_SHOWN = 2
_NEEDS_ANOTHER_RULE = ("drawing", "penalty_draw", "sequence")
# A wish about jokers, or about passes, is also a wish to have some.
_SWITCHES: Mapping[str, Mapping[str, Value]] = {
    "joker_role": {"jokers": 2},
    **{key: {"passing": "yes"} for key in ("pass_moves_rank", "round_ends", "passed_pile")},
}
_WISH = "A house rule"
_ALREADY = "You play that way already."
_NOTE_IN_A_FILE = 'To keep it as a note in your own rules: cheat-ref rules set NAME "THE RULE"'


def under(variant: str, ruling: str) -> str:
    return safe(f"In the {variant} game: {ruling}" if variant else ruling)


def answer(name: str, case: Case, variant: str = "") -> Answer:
    """On this topic. `variant` is the preset that the case is under, unless that is in force."""
    topic = topic_named(name)
    remark = topic.remark(case, case.seen) if topic.remark and case.seen else ""
    ruling = " ".join(f"{remark} {ruling_on(name, case)}".split())
    rules, more = _sources(topic.rules, case, variant)
    return Answer(rules, topic.title, safe(ruling), topic.advice, more)


def verdict_answer(decision: Decision, case: Case) -> Answer:
    """The verdict and what it is a verdict on, then anything supposed, and one line of reason."""
    verdict, said, ids, reason = decision.judgment
    variant = "" if decision.rules.name == case.rules.name else decision.rules.name
    there = case if decision.rules == case.rules else Case(decision.rules)
    rules, more = _sources(list(dict.fromkeys(ids.split()))[:MOST_RULES], there, variant)
    ruling, lines = under(variant, said), [reason or there.says(rules[0])]
    if isinstance(verdict, bool):
        verdict = "yes" if verdict else "no"
        ruling = f"{verdict.title()}. {ruling}"
    if decision.supposed and case.seen:
        lines.insert(0, f"Supposing: {sentence(decision.supposed, case.seen.names, '')}")
    details = tuple(safe(line) for line in lines if line != said)
    return Answer(rules, topic_named(rules[0]).title, ruling, details, more, verdict)


def note_answer(note: str, case: Case) -> Answer:
    """The engine enforces no note, so like manners they are the table's to apply."""
    ruling = f"Your table's note: {full_stop(note.strip())}"
    source = f"From the notes of your rules, {case.rules.name}."
    return Answer(("conduct",), "Your table's note", safe(ruling), (safe(source), *RECORDING))


def as_a_note(text: str, nearest: Answer, case: Case) -> Answer:
    """For what sounds like a house rule, but was not understood as a change of any option."""
    offered = [f"note {HOUSE_RULE}{safe(text)}"] if case.is_in_play else []
    ruling = "I can't read all of that as a change to the rules, so nothing is changed."
    keep = f"To keep it as a note: {offered[0]}" if offered else _NOTE_IN_A_FILE
    change = [line for line in nearest.more if line.startswith("To change it")]
    details = (f"The nearest rule: {nearest.ruling}", *change, keep)
    return nearest._replace(title=_WISH, ruling=ruling, details=details, offered=offered)


def wish_answer(values: Mapping[str, Value], case: Case) -> Answer:
    """What a house rule in words would change, and the lines that change it."""
    changes = {key: value for key, value in values.items() if value != case.options[key]}
    wanted = Case(case.rules.changed(values, IN_GAME))
    rules = tuple(changes or values)[:MOST_RULES]
    if not changes:
        for key in values:
            if key in _SWITCHES and not applies(key, wanted.options):
                return wish_answer({**values, **_SWITCHES[key]}, case)
        return Answer(rules, _WISH, safe(f"{_ALREADY} {case.says(*values)}"), ())
    ruling = safe(f"That would be: {wanted.says(*dict.fromkeys((*changes, *values)))}")
    if changes.get("first_player") == "any":
        ruling += " Then type who does: NAME starts"
    lines: list[str] = []
    if (fault := next(faults(wanted.options, case.players), None)) is None:
        how, lines = _how_to_grant(changes, case)
    elif fault.rule in _NEEDS_ANOTHER_RULE:
        how = f"That needs another change too: {fault}"
    else:
        how, changes = f"But it can't be played: {fault}", {}
    return Answer(rules, _WISH, ruling, (safe(how),), changes=changes, offered=lines)


def _how_to_grant(changes: Mapping[str, Value], case: Case) -> tuple[str, list[str]]:
    """In words, and as lines of the prompt."""
    settings = [write_setting(key, value) for key, value in changes.items()]
    if case.seen is None:
        flags = " ".join(f"--set {as_argument(each)}" for each in settings)
        return f"To play it: cheat-ref play {flags}", []
    if not case.is_in_play:
        verb = "again"
    elif any(OPTIONS[key].fixed for key in changes):
        is_under_way = any(isinstance(each, Claimed) for each in case.latest_first())
        verb = "next deal" if is_under_way else "redeal"
    else:
        lines = [f"rule {each}" for each in settings]
        return f"To play it in this game and its rematches: {', then '.join(lines)}", lines
    line = " ".join((verb, *settings))
    return f"It takes a new deal: {line}", [line]


def is_a_wish(answer: Answer) -> bool:
    """Whether it is to words that were understood whole, as rules that can be played."""
    return bool(answer.changes) or answer.ruling.startswith(_ALREADY)


def _sources(
    rules: Sequence[str], case: Case, variant: str
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Those of the rules that bear on this game, and what `more` tells of them."""
    main, *others = rules
    if case.options.discards == "no":  # then the ruling says nothing of sets
        others = [rule for rule in others if rule not in ("set_size", "dead_ranks")]
    lines = [f"Rule: {cite(main, case.rules)}" if main in OPTIONS else f"Fixed rule: {main}"]
    if others:
        lines.append(f"Also: {'; '.join(cite(rule, case.rules) for rule in others)}")
    if main in OPTIONS:
        # The option worth changing: what a joker counts as is moot until there are jokers.
        switches = (key for key in ("jokers", "passing", "discards") if key in rules)
        key = next((key for key in switches if case.options[key] in (0, "no")), main)
        lines += [_elsewhere(key, case), _to_change(key, case, variant)]
    return (main, *others), tuple(safe(line) for line in lines if line)


def _other_values(key: str, case: Case) -> list[tuple[Value, list[str]]]:
    """Each other value that presets give this option, with their names, commonest first."""
    users: dict[Value, list[str]] = defaultdict(list)
    for name in preset_names():
        users[preset_rules(name).options[key]].append(name)
    users.pop(case.options[key], None)
    return sorted(users.items(), key=lambda each: -len(each[1]))


def _elsewhere(key: str, case: Case) -> str:
    ways = []
    for value, names in _other_values(key, case)[:MOST_VALUES_SHOWN]:
        more = len(names) - MOST_PRESETS_SHOWN
        shown = [*names[:MOST_PRESETS_SHOWN], f"{more} more"] if more > 1 else names
        ways.append(f"{write_value(value) or 'none'} in {joined(shown)}")
    return f"Other games: {key} = {'; '.join(ways)}" if ways else ""


def _to_change(key: str, case: Case, variant: str) -> str:
    if variant:
        return f"To play that game: cheat-ref play --rules {variant}"
    playable = (
        write_setting(key, value)
        for value in _alternatives(key, case)
        if not any(faults(case.rules.changed({key: value}, IN_GAME).options, case.players))
    )
    setting = next(playable, f"{key}=VALUE")
    if case.is_in_play and not OPTIONS[key].fixed:
        return f"To change it: rule {setting}"
    when = " for the next game" if case.seen else ""
    return f"To change it{when}: cheat-ref play --set {as_argument(setting)}"


def _alternatives(key: str, case: Case) -> Iterator[Value]:
    option, now = OPTIONS[key], case.options[key]
    played = [value for value, _ in _other_values(key, case)]
    yield from (value for value in option.choices if value in played)  # the plainest come first
    yield from played
    yield from (value for value in option.choices if value != now)
    if option.form is TEXT:
        yield "" if now else "sing a song"
    elif option.form and isinstance(now, int | float):
        yield from (value for value in (now + 1, now - 1) if option.form.read(value) is not None)
