"""From a reply to blocks of text. A view is loaded only when it is needed."""

from collections.abc import Iterator

from cheat_ref.referee import replies
from cheat_ref.wording.blocks import Block, Notice


def blocks_of(reply: replies.Public, width: int = 80) -> Iterator[Block]:
    if isinstance(reply, Block):
        yield reply
        return
    from cheat_ref.views import announcements

    match reply:
        case replies.Echo(referee, ruling):
            yield from announcements.echo_of(referee, ruling)
        case replies.Dealt():
            yield from announcements.deal(reply)
        case replies.Board(referee):
            yield from announcements.board_of(referee, width)
        case replies.Ending(referee):
            if referee.record.solo is None:
                yield from announcements.seal_of(referee.record)
            yield from announcements.result(referee.record)
        case replies.Help(rows):
            yield from announcements.help_page(rows)
        case _:
            yield from _report(reply)


def _report(reply: replies.Public) -> Iterator[Block]:
    from cheat_ref.views import games, rules, scores

    match reply:
        case replies.Answered(response, in_full, can_pick):
            yield from rules.answer(response, in_full, can_pick)
        case replies.Explained(reasons):
            yield from games.steps(reasons)
        case replies.Rulebook(page, keys_of):
            yield from rules.rulebook_page(page, keys_of)
        case replies.Catalogue(files, default):
            yield from rules.catalogue(files, default)
        case replies.Log(entries):
            yield from games.game_log(entries)
        case replies.Scores():
            yield from scores.scores_table(reply)
        case replies.Race(season, hidden, notes):
            yield from scores.race_page(season, hidden)
            yield Notice(*notes, tone="warning")
