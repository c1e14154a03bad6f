"""Putting an answer together: the ruling, its source, other variants, and how to change it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from cheat_ref.answers.case import Case
from cheat_ref.answers.manners import RECORDING
from cheat_ref.answers.response import MOST_RULES, Answer
from cheat_ref.answers.topics import Topic, topic_named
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


def answer(topic: Topic, case: Case, variant: str = "", *, in_force: bool = False) -> Answer:
    """`variant` is the preset that the question names, which may be the one `in_force`."""
    remark = topic.remark(case, case.seen) if topic.remark and case.seen else ""
    under = f"In the {variant} game:" if variant else ""
    ruling = " ".join(f"{under} {remark} {topic.ruling(case)}".split())
    main, *others = topic.rules
    if case.options.discards == "no":  # then the ruling says nothing of sets
        others = [rule for rule in others if rule not in ("set_size", "dead_ranks")]
    details = [f"Rule: {cite(main, case.rules)}" if main in OPTIONS else f"Fixed rule: {main}"]
    if others:
        details.append(f"Also: {'; '.join(cite(rule, case.rules) for rule in others)}")
    if main in OPTIONS:
        key = _deciding(topic, case)
        details += [_elsewhere(key, case), _to_change(key, case, "" if in_force else variant)]
    more = tuple(safe(line) for line in details if line)
    return Answer((main, *others), topic.title, safe(ruling), topic.advice, more)


def verdict_answer(decision: Decision, case: Case) -> Answer:
    """The verdict and what it is a verdict on, then anything supposed, and one line of reason."""
    judgment, is_in_force = decision.judgment, decision.rules.name == case.rules.name
    variant = "" if is_in_force else decision.rules.name
    there = case if decision.rules == case.rules else Case(case.question, decision.rules)
    rules = tuple(dict.fromkeys(judgment.rules.split()))[:MOST_RULES]
    recited = answer(topic_named(rules[0])._replace(rules=rules, remark=None), there, variant)
    verdict = judgment.verdict
    lead = {True: "Yes. ", False: "No. "}[verdict] if isinstance(verdict, bool) else ""
    under = f"In the {variant} game: " if variant else ""
    details = [judgment.reason or there.says(rules[0])]
    if decision.supposed and case.seen:
        details.insert(0, f"Supposing: {sentence(decision.supposed, case.seen.names, '')}")
    return recited._replace(
        ruling=safe(f"{lead}{under}{judgment.said}"),
        details=tuple(safe(line) for line in details if line != judgment.said),
        verdict=lead.strip(". ").lower() or verdict,
    )


def as_a_note(text: str, nearest: Answer, case: Case) -> Answer:
    """For what sounds like a house rule, but was not understood as a change of any option."""
    in_play = case.seen is not None and case.seen.phase != "over"
    note = f"note {HOUSE_RULE}{safe(text)}"
    ruling = "I can't read all of that as a change to the rules, so nothing is changed."
    keep = f"To keep it as a note: {note}" if in_play else _NOTE_IN_A_FILE
    change = [line for line in nearest.more if line.startswith("To change it")]
    details = (f"The nearest rule: {nearest.ruling}", *change, keep)
    return nearest._replace(
        title=_WISH, ruling=ruling, details=details, offered=[note] if in_play else []
    )


def wish_answer(values: Mapping[str, Value], case: Case) -> Answer:
    """What a house rule in words would change, and the lines that change it."""
    in_play = case.seen is not None and case.seen.phase != "over"
    changes = {key: value for key, value in values.items() if value != case.options[key]}
    wanted = case._replace(rules=case.rules.changed(values, IN_GAME))
    rules = tuple(changes or values)[:MOST_RULES]
    moot = [key for key in values if not applies(key, wanted.options)]
    if not changes and (switch := next(filter(None, map(_SWITCHES.get, moot)), None)):
        return wish_answer({**values, **switch}, case)
    if not changes:
        return Answer(rules, _WISH, safe(f"{_ALREADY} {case.says(*values)}"), ())
    ruling = safe(f"That would be: {wanted.says(*dict.fromkeys((*changes, *values)))}")
    if changes.get("first_player") == "any":
        ruling += " Then type who does: NAME starts"
    if fault := next(faults(wanted.options, case.players), None):
        if fault.rule not in _NEEDS_ANOTHER_RULE:
            return Answer(rules, _WISH, ruling, (f"But it can't be played: {fault}",))
        return Answer(
            rules, _WISH, ruling, (f"That needs another change too: {fault}",), changes=changes
        )
    settings = [write_setting(key, value) for key, value in changes.items()]
    if case.seen is None:
        flags = " ".join(f"--set {as_argument(each)}" for each in settings)
        return Answer(
            rules, _WISH, ruling, (f"To play it: cheat-ref play {flags}",), changes=changes
        )
    if in_play and not any(OPTIONS[key].fixed for key in changes):
        lines, lead = (
            [f"rule {each}" for each in settings],
            "To play it in this game and its rematches",
        )
    else:
        outcomes = (outcome for each in case.history for outcome in each)
        is_under_way = not in_play or any(isinstance(each, Claimed) for each in outcomes)
        verb = "redeal" if not is_under_way else "next deal" if in_play else "again"
        lines, lead = [f"{verb} {' '.join(settings)}"], "It takes a new deal"
    details = (safe(f"{lead}: {', then '.join(lines)}"),)
    return Answer(rules, _WISH, ruling, details, changes=changes, offered=lines)


def is_a_wish(answer: Answer) -> bool:
    """Whether it is to words that were understood whole, as rules that can be played."""
    return bool(answer.changes) or answer.ruling.startswith(_ALREADY)


def note_answer(note: str, case: Case) -> Answer:
    """The engine enforces no note, so like manners they are the table's to apply."""
    ruling = f"Your table's note: {full_stop(note.strip())}"
    source = f"From the notes of your rules, {case.rules.name}."
    return Answer(("conduct",), "Your table's note", safe(ruling), (safe(source), *RECORDING))


def _deciding(topic: Topic, case: Case) -> str:
    """The option worth changing: what a joker counts as is moot until there are jokers."""
    switches = [key for key in ("jokers", "passing", "discards") if key in topic.rules]
    return next((key for key in switches if case.options[key] in (0, "no")), topic.rules[0])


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
    if case.seen and case.seen.phase != "over" and not OPTIONS[key].fixed:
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
