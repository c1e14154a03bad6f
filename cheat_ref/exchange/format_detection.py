"""Telling a file's format from its content, since its name may be anything."""

import re
from pathlib import Path
from typing import BinaryIO, TextIO

from cheat_ref.exchange import app_logs, json_format, transcript_format
from cheat_ref.exchange.incoming import Caution, ImportOptions, Incoming, IncomingGame, Reading
from cheat_ref.exchange.json_document import JsonDocument
from cheat_ref.exchange.sheets import rows
from cheat_ref.language.transcript import LONGEST_EXPORT_LINE
from cheat_ref.support.errors import BadInput
from cheat_ref.support.files import as_text, bounded_lines
from cheat_ref.support.text import as_argument, joined, name_key, safe

_TRANSCRIPT = re.compile(
    r"^(?:[ \t]*players[ \t]*:(?![,;\t])|# Games of Cheat)", re.IGNORECASE | re.MULTILINE
)


def read_any(file: BinaryIO, path: Path, choices: ImportOptions) -> Incoming:
    """All that a file holds, whichever format it turns out to be."""
    choices = choices._replace(file_name=safe(path.name))
    magic = file.read(4)
    file.seek(0)
    if magic in (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"):
        yield from rows.read_workbook(file, choices)
        return
    if magic == b"SQLi":
        export = f"cheat-ref --db {as_argument(str(path))} export -o theirs.json"
        advice = f"Import what this makes: {export}"
        raise BadInput("A ledger is merged through its export.", advice)
    if magic == b"%PDF":
        raise BadInput("A PDF can't be imported.", "Save the sheet as .xlsx or .csv.")
    with as_text(file, choices.encoding) as text:
        encoding = text.encoding.removesuffix("-sig")
        is_guessed = not (choices.encoding or encoding.startswith("utf"))
        accented: dict[str, None] = {}
        for item in _read_text(text, path, choices):
            if isinstance(item, Reading) and encoding != "ascii":
                item = item._replace(text=f"{item.text}; encoding {encoding}")
            elif is_guessed and isinstance(item, IncomingGame):
                accented |= dict.fromkeys(name for name in item.record.names if not name.isascii())
            yield item
    if new := [name for name in accented if name_key(name) not in choices.people]:
        yield Caution(
            f"The file doesn't say how its letters are saved, so check {joined(new[:9])}. If one "
            "is garbled, take the import back and add --encoding, with cp1252 (Western), cp1250 "
            "(Central European), cp1254 (Turkish) or mac-roman."
        )


def _read_text(text: TextIO, path: Path, choices: ImportOptions) -> Incoming:
    start, suffix = text.read(1 << 16), path.suffix.lower()
    text.seek(0)
    if not start.strip():
        raise BadInput("The file is empty.")
    if start.lstrip().startswith("{") or suffix == ".json":
        document = JsonDocument(text)
        if document.has("plays") and not document.has("format"):
            return app_logs.read_bg_stats(document, choices)
        return json_format.read(document)
    if re.match(r"\s*<(?:\?xml|!|plays\b)", start) or suffix == ".xml":
        return app_logs.read_bgg(text, choices)
    if suffix == ".cheat" or (_TRANSCRIPT.search(start) and suffix not in (".csv", ".tsv")):
        order = None if choices.order == "year-first" else choices.order
        return transcript_format.read(bounded_lines(text, LONGEST_EXPORT_LINE), path.parent, order)
    return rows.read_text(text, start, choices)
