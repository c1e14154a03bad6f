"""What an import did, or why it did nothing."""

from collections.abc import Collection, Iterator
from datetime import date

from cheat_ref.exchange.import_report import Report
from cheat_ref.exchange.proposal import Unconfirmed
from cheat_ref.exchange.sheets.headings import ROLES
from cheat_ref.support.dates import date_words
from cheat_ref.support.text import counted, joined, truthy
from cheat_ref.views.import_proposal import proposal_blocks
from cheat_ref.wording.blocks import Block, Complaint, Grid, Notice, Verbatim

_MOST_NAMED = 40


def _span(nights: Collection[date]) -> str:
    """So that dates which were misread are seen at once."""
    ends = dict.fromkeys((min(nights), max(nights))) if nights else ()
    return f" ({' to '.join(map(date_words, ends))})" if ends else ""


def _ways_on(proposal: Unconfirmed) -> Iterator[Block]:
    if proposal.can_be_accepted:
        yield Notice("If that is right, add --yes. If not, edit this and run it:")
    else:
        yield Notice("Edit this and run it:")
    yield Verbatim(proposal.command)
    yield Notice(f"The roles are {ROLES}." if proposal.samples else "", tone="faint")


def import_report(report: Report, dry_run: bool, width: int) -> Iterator[Block]:
    yield Notice(*(() if report.proposals else report.readings), indent=2)
    for problem in report.problems:
        if isinstance(problem, Unconfirmed):
            yield from proposal_blocks(problem, width)
            yield from _ways_on(problem)
        else:
            yield Complaint(problem)
    if report.bad > len(report.problems):
        yield Notice(f"…and {report.bad - len(report.problems):,} more.", aside=True)
    if report.refused:
        rest = report.bad and report.added + report.extended and not report.unreadable
        advice = " Correct the file, or add --skip-bad to take the rest." if rest else ""
        yield Notice(f"Nothing was imported.{advice}", tone="warning", aside=True)
        return
    if report.new_players:
        names, more = report.new_players[:_MOST_NAMED], len(report.new_players) - _MOST_NAMED
        yield Notice(
            f"New players: {joined([*names, *truthy([more > 0 and f'{more} more'])])}.", indent=2
        )
    yield Notice(*report.cautions, *report.conflicts, tone="warning", indent=2)
    verb = "Would add" if dry_run else "Added"
    counts = (
        f"{verb} {counted(report.added, 'game')}{_span(report.nights)}",
        report.undated and f"{report.undated:,} of them undated",
        report.extended and f"{report.extended:,} extended",
        report.already_here and f"{report.already_here:,} already here",
        report.moved and f"{report.moved:,} of those moved into the league",
        report.corrected and f"{report.corrected:,} corrected",
        report.rule_files and counted(len(report.rule_files), "rule file"),
        report.player_changes and counted(report.player_changes, "change") + " to players",
        report.league_changes and counted(report.league_changes, "change") + " to leagues",
        report.bad and f"{report.bad:,} skipped",
    )
    yield Notice(f"{', '.join(truthy(counts))}.", tone="strong")
    if report.added and not dry_run:
        yield Notice("To take it back: cheat-ref import --undo", tone="faint")
    if report.is_remembered and not dry_run:
        yield Notice("The next sheet with these headings will be read the same way.", tone="faint")
    if report.totals:
        yield Notice("")
        yield Grid(("Player", ">Games", ">Wins"), report.totals)
