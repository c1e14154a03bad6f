"""An answer that is worked out rather than recited: a verdict, a change of rules, or a lesson."""

from msgspec.structs import replace

from cheat_ref.answers import primer
from cheat_ref.answers.case import Case
from cheat_ref.answers.composing import verdict_answer, wish_answer
from cheat_ref.answers.plain.clauses import PlainClause
from cheat_ref.answers.plain.translating import is_plain_word, plain_words
from cheat_ref.answers.position import Judgment, World, judged, read_query
from cheat_ref.answers.position.query import Query
from cheat_ref.answers.ranking import Ranking, rules_of
from cheat_ref.answers.response import Answer
from cheat_ref.answers.topics import topic_named
from cheat_ref.answers.variants import Mention
from cheat_ref.answers.wishes import is_general, sounds_like_a_rule, wished
from cheat_ref.game.deal import deal
from cheat_ref.game.live_game import LiveGame
from cheat_ref.game.options import OPTIONS
from cheat_ref.game.pack import Pack
from cheat_ref.game.rule_set import Rules
from cheat_ref.game.table import Table
from cheat_ref.game.view import public_table
from cheat_ref.rule_files.library import USUAL_PLAYERS, load
from cheat_ref.support.errors import Refusal
from cheat_ref.wording.rule_words import applies

_PROPOSING = (
    "^_may_you_play|^_may_you_have|^_may_you_make|^_may_you_use|^_how_about|^_will_you_play you"
)
_SOME_SUPPORT, _FAIR_SUPPORT, _MUCH_SUPPORT = 0.01, 0.1, 0.5
_STAND_INS = tuple(f"Player {number}" for number in range(1, USUAL_PLAYERS + 1))


def outright(
    text: str, case: Case, game: LiveGame | None, mention: Mention, ranking: Ranking
) -> Answer | None:
    presets = {preset for each in mention.presets for preset in each}
    if len(presets) > 1:
        return None
    variant = next(iter(presets), "")
    in_force = variant in ("", case.rules.name)
    there = case if in_force else Case(case.question, load(variant))
    words = plain_words(text, game.table.names if game else ())
    query, whole = read_query(words), PlainClause(words)

    is_proposal = not variant and whole.says(_PROPOSING) and "we" in whole.said.split()[:3]
    if is_proposal and (values := wished(text, words)):
        return wish_answer(text, values, case)
    lesson = primer.lesson(whole, there, variant)
    world = query and _world(there.rules, game, in_force)
    judgment = query and world and (judged(query, world) or _as_a_wish(text, query, world))
    if judgment and query and not _is_borne_out(judgment, query, ranking):
        judgment = None
    if lesson:
        is_yes = judgment and judgment.verdict == "yes"
        return lesson._replace(ruling=f"Yes. {lesson.ruling}", verdict="yes") if is_yes else lesson
    if judgment:
        # Manners all rest on one rule, and only the scorer can tell which of them is meant.
        best = ranking.topics[0]
        is_manners = judgment.rules[0] == rules_of(best)[0] == "conduct"
        topic = topic_named(best if is_manners else judgment.rules[0])
        return verdict_answer(judgment, topic, there, variant, in_force)
    is_what_if = text.lower().startswith("what if") and not text.lower().startswith("what if we")
    if (
        variant
        or is_what_if
        or not is_general(whole)
        or whole.says("?_$|right?")
        or (query and query.is_plain)
    ):
        return None
    values = wished(text, words)
    if values or (
        sounds_like_a_rule(whole) and not query and (ranking.answers or whole.says("beyond|wild"))
    ):
        return wish_answer(text, values, case)
    return None


def _is_borne_out(judgment: Judgment, query: Query, ranking: Ranking) -> bool:
    """Cues skip words, and one of those may be the point. The scorer weighs them all, so it must
    agree, unless every word was understood of a question that is plainly about this table."""
    strange = sum(not is_plain_word(word.text) for word in query.asks.words)
    support = ranking.support(judgment.rules)
    if query.whole.seats:
        return not strange or support >= _SOME_SUPPORT * strange
    if strange:
        return support >= _MUCH_SUPPORT
    is_open = query.asks.says("^_who|^_how-many")
    return is_open or support >= (_SOME_SUPPORT if not query.is_yes_or_no else _FAIR_SUPPORT)


def _world(rules: Rules, game: LiveGame | None, in_force: bool) -> World | None:
    """The table as it stands. Another variant takes it over, if it could be played on it."""
    if game:
        table = public_table(game.table)
        past = tuple(outcome for step in game.steps for outcome in step.outcomes)
        pack = Pack.of(rules.options, len(table.names))
        if in_force or (past and pack._replace(set_size=0) == table.pack._replace(set_size=0)):
            table.pack = pack
            table.adopt(rules)
            blank = (None,) * len(table.names)
            setup = replace(game.setup, rules=rules, hands=blank, pile_cards=())
            return World(setup, table, past)
    try:
        setup = deal(game.table.names if game else _STAND_INS, rules)
    except Refusal:
        return None
    return World(setup, Table(setup), is_made_up=game is None)


def _as_a_wish(text: str, query: Query, world: World) -> Judgment | None:
    """ "Are jokers wild?" asks whether the wish "jokers are wild" would change nothing."""
    values, options = wished(text, query.asks.words), world.table.options
    if (
        not query.is_yes_or_no
        or query.told
        or len(values) != 1
        or query.asks.says("or|not|why|when|where|how")
    ):
        return None
    ((key, value),) = values.items()
    is_choice = value in OPTIONS[key].choices and key not in ("sequence", "passing", "discards")
    return (
        world.judgment(options[key] == value, "", key)
        if is_choice and applies(key, options)
        else None
    )
