"""Writing an archive in any format."""

from collections.abc import Callable, Iterator
from typing import BinaryIO

from cheat_ref.exchange import bgstats, json_format, markdown, transcript_format, web_page
from cheat_ref.exchange.archive import Archive
from cheat_ref.exchange.tidy_tables import write_csv, write_xlsx

_WRITERS: dict[str, Callable[[Archive], Iterator[str]]] = {
    "json": json_format.write,
    "transcript": transcript_format.write,
    "html": web_page.write,
    "markdown": markdown.write,
    "bgstats": bgstats.write,
}


def export(archive: Archive, form: str, table: str | None, out: BinaryIO) -> None:
    """Text is always UTF-8, whatever the console's encoding."""
    if form == "xlsx":
        write_xlsx(archive, out, table)
    elif form == "csv":
        write_csv(archive, out, table or "results")
    else:
        for part in _WRITERS[form](archive):
            out.write(part.encode())
