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
_SAMPLE = 64 << 20  # finding the encoding takes twice this much memory
# A few names are little to go on, so every further encoding is another way to be wrong.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1250", "cp1251", "cp1252"),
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


def encoding_of(file: BinaryIO) -> str:
    import chardet

    found = chardet.detect(file.read(_SAMPLE), max_bytes=_SAMPLE, include_encodings=_ENCODINGS)
    return found["encoding"] or "utf-8"  # it has no answer for what is not text


def is_an_encoding(name: str) -> bool:
    try:
        "".encode(name), b"a".decode(name, "replace")
    except (LookupError, ValueError):
        return False
    return True


@contextmanager
def as_text(file: BinaryIO, encoding: str | None = None) -> Iterator[TextIO]:
    """Any line ending will do. A byte that the encoding lacks is read as U+FFFD."""
    encoding = codecs.lookup(encoding or encoding_of(file)).name
    file.seek(0)
    text = io.TextIOWrapper(file, "utf-8-sig" if encoding == "utf-8" else encoding, "replace")
    try:
        yield text
    finally:
        if not file.closed:
            text.detach()  # so that the file stays open


@contextmanager
def open_text(
    path: Path, limit: int = LARGEST_FILE, encoding: str | None = None
) -> Iterator[TextIO]:
    with open_bytes(path, limit) as file, as_text(file, encoding) as text:
        yield text


def bounded_lines(file: TextIO, longest: int) -> Iterator[str]:
    """Each line, cut off a little past `longest` so that a huge one is seen but never held."""
    while line := file.readline(longest + 2):
        rest = line
        while rest and rest[-1] != "\n":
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
        advice = "Check the folder, and that the disk has room."
        if isinstance(error, PermissionError):
            advice = "If it is open in Excel or another program, close it. Or name another file."
        raise BadInput(message, advice) from None
    finally:
        if os.path.lexists(scratch):
            scratch.unlink()
