"""Telling a file's format from its content, since its name may be anything."""

import re
from pathlib import Path
from typing import BinaryIO, TextIO

from cheat_ref.exchange import json_format, play_logs, transcript_format
from cheat_ref.exchange.incoming import ImportOptions, Incoming, IncomingGame, Reading, Unsure
from cheat_ref.exchange.sheets import sources
from cheat_ref.notation.transcript import LONGEST_EXPORT_LINE
from cheat_ref.support.errors import BadInput, at_line
from cheat_ref.support.files import as_text, bounded_lines
from cheat_ref.support.text import as_argument, quoted

_TRANSCRIPT = re.compile(
    r"^(?:[ \t]*players[ \t]*:(?![,;\t])|# Games of Cheat)", re.IGNORECASE | re.MULTILINE
)
# What another encoding's letters come to in Windows-1252: Zoë as ZoÃ«, Paweł as Pawe³.
_GARBLED = re.compile(r"[ÃÂÅÄ][^\x00-\x7f]|[À-ÿ]{3}|[¡-©«-³µ¶¸¹»-¿\ufffd]")
_UNREAD = re.compile("\ufffd")
_ENCODINGS = [("--encoding", each) for each in ("utf-8", "cp1250", "cp1251", "cp1252")]


def read_any(file: BinaryIO, path: Path, choices: ImportOptions) -> Incoming:
    """All that a file holds, whichever format it turns out to be."""
    magic = file.read(4)
    file.seek(0)
    if magic in (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"):
        yield from sources.read_workbook(file, choices)
        return
    if magic == b"SQLi":
        export = f"cheat-ref --db {as_argument(str(path))} export -o theirs.json"
        raise BadInput(
            "A ledger is merged through its export.", f"Import what this makes: {export}"
        )
    if magic == b"%PDF":
        raise BadInput("A PDF can't be imported.", "Save the sheet as .xlsx or .csv.")
    with as_text(file, choices.encoding) as text:
        encoding = text.encoding.removesuffix("-sig")
        is_guess = encoding == "cp1252" and not choices.encoding
        for item in _read_text(text, path, choices):
            if isinstance(item, Reading):
                item = item._replace(text=f"{item.text}; encoding {encoding}")
            elif isinstance(item, IncomingGame) and (is_guess or not item.lossless):
                garbled = _GARBLED if is_guess else _UNREAD
                if name := next(filter(garbled.search, item.record.names), None):
                    message = f"The name {quoted(name)} looks garbled in the encoding {encoding}."
                    raise at_line(item.line, Unsure(message, *_ENCODINGS))
            yield item


def _read_text(text: TextIO, path: Path, choices: ImportOptions) -> Incoming:
    start, suffix = text.read(1 << 16), path.suffix.lower()
    text.seek(0)
    if not start.strip():
        raise BadInput("The file is empty.")
    if start.lstrip().startswith("{") or suffix == ".json":
        head = json_format.head(text)
        text.seek(0)
        if "plays" in head and "format" not in head:
            return play_logs.read_bg_stats(text, choices)
        return json_format.read(text, head)
    if re.match(r"\s*<(?:\?xml|!|plays\b)", start) or suffix == ".xml":
        return play_logs.read_bgg(text, choices)
    if suffix == ".cheat" or (_TRANSCRIPT.search(start) and suffix not in (".csv", ".tsv")):
        lines = bounded_lines(text, LONGEST_EXPORT_LINE)
        return transcript_format.read(lines, path.parent, choices.order)
    return sources.read_text(text, start, choices)
