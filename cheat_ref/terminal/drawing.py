"""Each of the referee's replies, in a terminal. A view is loaded only when it is needed."""

from cheat_ref.referee import replies
from cheat_ref.terminal import announcements
from cheat_ref.terminal.screen import is_interactive, show

_RECENT_LINES = 14


def draw(reply: replies.Public) -> None:
    match reply:
        case replies.Notice(text, tone):
            show(text, tone=tone)
        case replies.Echo(referee, ruling):
            announcements.show_ruling(referee, ruling)
        case replies.Dealt():
            announcements.show_deal(reply)
        case replies.Board(referee):
            announcements.show_board(referee)
        case replies.Ending(referee):
            if referee.record.solo is None:
                announcements.show_seal(referee.record)
            announcements.show_result(referee.record)
        case replies.Help(rows):
            announcements.show_help(rows)
        case _:
            _draw_report(reply)


def _draw_report(reply: replies.Public) -> None:
    from cheat_ref.terminal import game_views, league_views, rule_views

    match reply:
        case replies.Answered(response):
            rule_views.show_response(response)
        case replies.Explained(reasons):
            game_views.show_reasons(reasons)
        case replies.Rulebook(page, keys_of):
            rule_views.show_page(page, keys_of)
        case replies.Catalogue(files, default):
            rule_views.show_catalogue(files, default)
        case replies.Log(entries, whole):
            if is_interactive() and not whole and len(entries) > _RECENT_LINES:
                entries = entries[-_RECENT_LINES:]
                show("The latest lines. `log all` has every one.", tone="faint")
            game_views.show_log(entries)
        case replies.Scores():
            league_views.show_scores(reply)
