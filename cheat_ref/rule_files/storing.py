"""Writing rule files without losing what they held, and packing them to go to another laptop."""

import os
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple, TypeAlias

from cheat_ref.rule_files import library
from cheat_ref.rule_files.rule_file import LARGEST_RULE_FILE, RuleFile, rule_text
from cheat_ref.support import folders
from cheat_ref.support.errors import BadInput, Refusal
from cheat_ref.support.files import open_text, replacing
from cheat_ref.support.text import is_safe, quoted

RuleTexts: TypeAlias = Mapping[str, str]  # by the file's name in the personal folder

_COPIES = "earlier"  # in the personal folder
_FILE_NAME = re.compile(r'[^./\\:*?"<>|][^/\\:*?"<>|]{0,99}\.toml')


class Written(NamedTuple):
    path: Path
    text: str | None
    was: str | None  # the text that it had, if it was there
    copy: Path | None  # which keeps that text

    @property
    def is_personal(self) -> bool:
        return self.path.parent.resolve() == folders.personal_rules().resolve()


def personal_path(name: str) -> Path:
    """Refuses a name, from a backup or an export, that is no rule file's in the folder itself."""
    if name != library.DEFAULT_MARKER and not (_FILE_NAME.fullmatch(name) and is_safe(name)):
        raise BadInput(f"{quoted(name)} can't be the name of a rule file.", "Make the file again.")
    return folders.personal_rules() / name


def text_of(path: Path) -> str | None:
    if not os.path.isfile(path):  # noqa: PTH113 - Path's raises on a name that is too long
        return None
    with open_text(path, LARGEST_RULE_FILE) as file:
        return file.read()


def write(path: Path, text: str | None) -> Written:
    """With no text, remove it. Either way, a copy is kept of any rules that it held."""
    was = text_of(path)
    if was == text:
        return Written(path, text, was, None)
    copy = keep_copy(path.name, was) if was and path.name != library.DEFAULT_MARKER else None
    if text is None:
        path.unlink()
    else:
        _replace(path, text)
    return Written(path, text, was, copy)


def keep_copy(name: str, text: str) -> Path:
    """Where no game will use it. The same text is kept once."""
    folder = folders.personal_rules() / _COPIES
    paths = (folder / f"{Path(name).stem}.{nth}.toml" for nth in count(1))
    path = next(each for each in paths if text_of(each) in (None, text))
    _replace(path, text)
    return path


def _replace(path: Path, text: str) -> None:
    with replacing(path) as scratch:
        scratch.parent.mkdir(parents=True, exist_ok=True)
        scratch.write_text(text, encoding="utf-8")


def packed(names: Iterable[str] | None = None) -> dict[str, str]:
    """The personal files of these names, or all of them, with whatever they extend."""
    wanted = None if names is None else set(names)
    return _Parcel(
        file for file in library.personal_files() if wanted is None or file.name in wanted
    ).texts


def packed_with_default() -> dict[str, str]:
    """Every personal file, and the one that says which rules are the default."""
    parcel = _Parcel(library.personal_files())
    if library.has_default():
        name = library.default_name()
        with suppress(Refusal):
            name = parcel.add(library.find(name))
        parcel.texts[library.DEFAULT_MARKER] = f"{name}\n"
    return parcel.texts


class _Parcel:
    """A file from another folder is taken in, since its path means nothing on another laptop."""

    def __init__(self, files: Iterable[RuleFile]) -> None:
        self.texts: dict[str, str] = {}
        self._names: dict[str, str] = {}  # by real path
        for file in files:
            self.add(file)

    def add(self, file: RuleFile) -> str:
        """Gives the name that will find it."""
        real = os.path.realpath(file.path)
        if file.is_preset or real in self._names:
            return self._names.get(real, file.name)
        is_personal = library.is_listed(file)
        if file.problems and not is_personal:  # it may be any file at all
            return str(file.path)
        name = self._names[real] = file.name if is_personal else self._free_name(file.name)
        with suppress(Refusal):  # too big to be a rule file
            self.texts[f"{name}.toml"] = self._with_its_base(file)
        return name

    def _with_its_base(self, file: RuleFile) -> str:
        text, (_, *bases) = text_of(file.path) or "", library.lineage(file)[0]
        name = self.add(bases[0]) if bases else ""
        is_found_as_it_is = not bases or (
            name == bases[0].name and not library.is_path(file.extends)
        )
        if is_found_as_it_is or file.problems:
            return text
        import tomlkit

        document = tomlkit.parse(rule_text(file.path))
        document[next(key for key in document if key.lower() == "extends")] = name
        return tomlkit.dumps(document)

    def _free_name(self, name: str) -> str:
        known = (each for file in library.catalogue() for each in (file.name, *file.aliases))
        taken = set(map(library.name_slug, (*known, *self._names.values())))
        names = (name if nth == 1 else f"{name}-{nth}" for nth in count(1))
        return next(each for each in names if library.name_slug(each) not in taken)
