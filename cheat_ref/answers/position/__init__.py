"""Questions about a position: play what is supposed on a copy of the table, and ask the engine.

What a question leaves unsaid is tried each way, and there is a verdict only if all ways agree.
"""

from cheat_ref.answers.position import how_many, permission, whether, which_ranks, who
from cheat_ref.answers.position.query import Query, read_query
from cheat_ref.answers.position.worlds import Judgment, Unsettled, World

__all__ = ["Judgment", "World", "judged", "read_query"]

_ASKERS = (who.asked, how_many.asked, which_ranks.asked, whether.asked, permission.asked)


def judged(query: Query, world: World) -> Judgment | None:
    """None if the question is not understood, or has no one answer."""
    try:
        for asked in _ASKERS:
            if judgments := asked(query, world):
                first = judgments[0]
                return first if all(each.verdict == first.verdict for each in judgments) else None
    except Unsettled:
        pass
    return None
