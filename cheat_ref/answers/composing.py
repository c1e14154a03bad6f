"""Putting an answer together: the ruling, its source, other variants, and how to change it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping

from cheat_ref.answers import at_table
from cheat_ref.answers.case import Case, either
from cheat_ref.answers.manners import RECORDING
from cheat_ref.answers.position import Judgment
from cheat_ref.answers.response import MOST_RULES, Answer, Verdict
from cheat_ref.answers.topics import Topic
from cheat_ref.game.declaration import TEXT, Value
from cheat_ref.game.options import OPTIONS
from cheat_ref.game.outcomes import Claimed
from cheat_ref.game.rule_set import IN_GAME, faults
from cheat_ref.rule_files.library import preset_names, preset_rules
from cheat_ref.rule_files.settings import write_setting, write_value
from cheat_ref.support.text import as_argument, joined, safe
from cheat_ref.wording.citation import cite
from cheat_ref.wording.narration import full_stop

MOST_VALUES_SHOWN = 3
MOST_PRESETS_SHOWN = 2
_WISH = "A house rule"
_NOTE_IN_A_FILE = (
    "To keep it as a note, add it to `notes` in your rule file: cheat-ref rules new NAME"
)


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
    lines = (safe(line) for line in (*details, *topic.advice) if line)
    return Answer((main, *others), topic.title, safe(ruling), tuple(lines))


def verdict_answer(
    judgment: Judgment, topic: Topic, case: Case, variant: str, in_force: bool
) -> Answer:
    """The verdict, then the reason, what was supposed and the rule."""
    verdict, main = judgment.verdict, judgment.rules[0]
    lead = _in_words(verdict, case)
    topic = topic._replace(rules=judgment.rules[:MOST_RULES], remark=None)
    recited = answer(topic, case, variant, in_force=in_force)
    supposed = [f"Supposing: {judgment.supposed}"] if judgment.supposed else []
    is_about_now = not judgment.supposed and verdict in ("yes", "no")
    if (
        case.seen
        and is_about_now
        and (main == "no_claim" or (main == "callers" and not judgment.reason and case.seen.claim))
    ):
        judgment = judgment._replace(reason=at_table.calling(case, case.seen))
    if not judgment.reason:
        ruling, details = f"{lead} {recited.ruling}", [*supposed, *recited.details]
    else:
        under = f"In the {variant} game:" if variant else ""
        ruling = f"{lead} {under} {judgment.reason}"
        details = [*supposed, case.says(main), *recited.details]
    tidy = safe(" ".join(ruling.split()))
    return recited._replace(ruling=tidy, details=tuple(map(safe, details)), verdict=verdict)


def _in_words(verdict: Verdict, case: Case) -> str:
    if isinstance(verdict, list):
        is_any = len(verdict) == len(case.pack.sequence) > 3
        return f"Any {case.options.claim_by}." if is_any else f"{either(verdict).capitalize()}."
    if verdict is None:
        return ""
    return f"{str(verdict).capitalize() if verdict in ('yes', 'no') else verdict}."


def wish_answer(text: str, values: Mapping[str, Value], case: Case) -> Answer:
    """What a house rule in words would change, and the lines that change it."""
    in_play = case.seen is not None and case.seen.phase != "over"
    if not values:
        note = f"note House rule: {safe(text)}"
        keep = f"To keep it as a note: {note}" if in_play else _NOTE_IN_A_FILE
        ruling = "No option does that, so the table will have to keep to it by itself."
        return Answer(("conduct",), _WISH, ruling, (keep,), offered=[note] * in_play)
    changes = {key: value for key, value in values.items() if value != case.options[key]}
    wanted = case._replace(rules=case.rules.changed(values, IN_GAME))
    rules = tuple(changes or values)[:MOST_RULES]
    if not changes:
        return Answer(rules, _WISH, safe(f"You play that way already. {case.says(*values)}"), ())
    ruling = safe(f"That would be: {wanted.says(*changes)}")
    if fault := next(faults(wanted.options, case.players), None):
        return Answer(rules, _WISH, ruling, (f"But it can't be played: {fault}",))
    settings = [write_setting(key, value) for key, value in changes.items()]
    if case.seen is None:
        flags = " ".join(f"--set {as_argument(each)}" for each in settings)
        return Answer(rules, _WISH, ruling, (f"To play it: cheat-ref play {flags}",), None, changes)
    if in_play and not any(OPTIONS[key].fixed for key in changes):
        lines, lead = (
            [f"rule {each}" for each in settings],
            "To play it in this game and its rematches",
        )
    else:
        outcomes = (outcome for each in case.history for outcome in each)
        is_under_way = not in_play or any(isinstance(each, Claimed) for each in outcomes)
        verb = "again" if is_under_way else "redeal"
        lines, lead = [f"{verb} {' '.join(settings)}"], "It takes a new deal"
    details = (safe(f"{lead}: {', then '.join(lines)}"),)
    ends_a_game = in_play and lines[0].startswith("again")  # too much for a stray Enter to do
    return Answer(rules, _WISH, ruling, details, None, changes, () if ends_a_game else lines)


def note_answer(note: str, case: Case) -> Answer:
    """The engine enforces no note, so like manners they are the table's to apply."""
    ruling = f"Your table's note: {full_stop(note.strip())}"
    source = f"From the notes of your rules, {case.rules.name}."
    return Answer(("conduct",), "Your table's note", safe(ruling), (safe(source), *RECORDING))


def away_answer(question: str, case: Case) -> Answer | None:
    """For a question about someone who has stepped out. Under a lockout, that is who passed."""
    is_about_it = re.search(r"(?i)\b(?:sitting out|stepped out|out of the room)\b", question)
    if not is_about_it or case.options.passing == "lockout":
        return None
    ruling = (
        "Someone who is sitting out keeps their cards, is passed over, and isn't waited for. "
        "If they call or play, they are back in."
    )
    return Answer(
        ("players", "callers"), "Sitting out", ruling, ("Type: NAME sits out, or NAME is back",)
    )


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
