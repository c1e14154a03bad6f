"""Any reply, in a terminal."""

from cheat_ref.referee.replies import Log, Public
from cheat_ref.terminal import reports, screen
from cheat_ref.views.of_replies import blocks_of
from cheat_ref.wording.blocks import Complaint, Grid, Listing, Notice, Verbatim, WholeFile

_RECENT_LINES = 14


def draw(*replies: Public) -> None:
    for reply in replies:
        for block in blocks_of(_fitted(reply), screen.width()):
            match block:
                case Notice():
                    screen.show(*block.lines, indent=block.indent, error=block.aside)
                case Listing():
                    reports.show_listing(block)
                case Grid():
                    reports.show_grid(block)
                case Verbatim(text):
                    screen.show_verbatim(text)
                case WholeFile(text):
                    screen.show_document(text)
                case Complaint(error):
                    screen.complain(error)


def _fitted(reply: Public) -> Public:
    if not isinstance(reply, Log) or reply.whole or not screen.is_interactive():
        return reply
    if len(reply.entries) > _RECENT_LINES:
        screen.show("The latest lines. `log all` has every one.", tone="faint")
    return Log(reply.entries[-_RECENT_LINES:])
