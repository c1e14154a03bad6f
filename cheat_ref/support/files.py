"""Reading text however it was saved, and writing a file all at once or not at all."""

import codecs
import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, TextIO

from cheat_ref.support.errors import BadInput
from cheat_ref.support.text import safe

LARGEST_FILE = 200 * 1024 * 1024
_CHUNK = 1 << 20
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


@contextmanager
def open_bytes(path: Path, limit: int = LARGEST_FILE) -> Iterator[BinaryIO]:
    """A file of at most `limit` bytes that can be read twice. `-` is standard input."""
    try:
        file: BinaryIO = open(0, "rb", closefd=False) if str(path) == "-" else path.open("rb")  # noqa: SIM115
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise BadInput(f"Can't read {safe(str(path))}: {reason}.", "Check the name.") from None
    with file:
        if not path.is_file():  # a pipe or a device has no size, and may never end
            file = io.BytesIO(file.read(limit + 1))
        if file.seek(0, os.SEEK_END) > limit:
            size = f"{limit >> 20} MB" if limit >> 20 else f"{limit >> 10} KB"
            raise BadInput(f"{safe(str(path))} is over the limit of {size}.", "Use a smaller file.")
        file.seek(0)
        yield file


@contextmanager
def as_text(file: BinaryIO) -> Iterator[TextIO]:
    """Decode UTF-8, UTF-16 or UTF-32, or failing those Windows-1252. Any line ending will do."""
    encoding = _encoding(file)
    file.seek(0)
    text = io.TextIOWrapper(file, encoding, errors="replace")
    try:
        yield text
    finally:
        if not file.closed:
            text.detach()  # so that the file stays open


def _encoding(file: BinaryIO) -> str:
    start = file.read(4096)
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return encoding
    if start.count(0) > len(start) / 4:  # UTF-16 with no mark: every other byte is mostly zero
        return "utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be"
    decoder = codecs.getincrementaldecoder("utf-8")()
    try:
        while start:
            decoder.decode(start)
            start = file.read(_CHUNK)
        decoder.decode(b"", final=True)
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8"


@contextmanager
def open_text(path: Path, limit: int = LARGEST_FILE) -> Iterator[TextIO]:
    with open_bytes(path, limit) as file, as_text(file) as text:
        yield text


def bounded_lines(file: TextIO, longest: int) -> Iterator[str]:
    """Each line, cut off a little past `longest` so that a huge one is seen but never held."""
    while line := file.readline(longest + 2):
        rest = line
        while rest and not rest.endswith("\n"):
            rest = file.readline(_CHUNK)
        yield line.rstrip("\n")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A scratch file that takes the place of `path` only if the block succeeds."""
    target = Path(os.path.realpath(path))
    scratch = target.with_name(f".{target.name}.{os.getpid()}.part")
    try:
        yield scratch
        with scratch.open("r+b") as written:
            os.fsync(written.fileno())
        if target.exists():
            scratch.chmod(target.stat().st_mode & 0o777)
        scratch.replace(target)
    except OSError as error:
        message = f"Can't write {safe(str(path))}: {error.strerror or error}."
        raise BadInput(message, "Check the folder, and that the disk has room.") from None
    finally:
        if os.path.lexists(scratch):
            scratch.unlink()
