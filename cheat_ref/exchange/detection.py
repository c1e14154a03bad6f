"""Telling a file's format from its content, since its name may be anything."""

import re
from pathlib import Path
from typing import BinaryIO

from cheat_ref.exchange import json_format, transcript_format
from cheat_ref.exchange.incoming import ImportOptions, Incoming
from cheat_ref.notation.transcript import LONGEST_EXPORT_LINE
from cheat_ref.support.errors import BadInput
from cheat_ref.support.files import as_text, bounded_lines

_TRANSCRIPT = re.compile(
    r"^(?:[ \t]*players[ \t]*:(?![,;\t])|# Games of Cheat)", re.IGNORECASE | re.MULTILINE
)


def read_any(file: BinaryIO, path: Path, choices: ImportOptions) -> Incoming:
    """All that a file holds, whichever format it turns out to be."""
    magic = file.read(4)
    file.seek(0)
    if magic == b"PK\x03\x04":
        from cheat_ref.exchange import sheets

        yield from sheets.read_workbook(file, choices)
        return
    if magic in (b"\xd0\xcf\x11\xe0", b"SQLi", b"%PDF"):
        advice = "Save a sheet as .xlsx or .csv. For a ledger: cheat-ref --db FILE export"
        raise BadInput("This kind of file can't be imported.", advice)
    with as_text(file) as text:
        start = text.read(1 << 16)
        text.seek(0)
        if not start.strip():
            raise BadInput("The file is empty.")
        if start.lstrip().startswith("{") or path.suffix.lower() == ".json":
            yield from json_format.read(text)
        elif path.suffix.lower() == ".cheat" or (
            _TRANSCRIPT.search(start) and path.suffix.lower() not in (".csv", ".tsv")
        ):
            lines = bounded_lines(text, LONGEST_EXPORT_LINE)
            yield from transcript_format.read(lines, path.parent, choices.order)
        else:
            from cheat_ref.exchange import sheets

            yield from sheets.read_text(text, start, choices)
