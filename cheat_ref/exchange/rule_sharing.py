"""Taking in an export's rule files. One that this laptop has already is never replaced."""

from collections.abc import Iterable, Iterator

from cheat_ref.ledger.league_events import League
from cheat_ref.ledger.stored_rules import decode_rules
from cheat_ref.rule_files import library, storing
from cheat_ref.rule_files.rule_file import parse_rule_file
from cheat_ref.rule_files.storing import RuleTexts
from cheat_ref.support.errors import Refusal


class RuleSharing:
    """Nothing is written until `store`, since the import may yet be refused."""

    def __init__(self) -> None:
        self.new: dict[str, str] = {}
        self._differing: dict[str, str] = {}
        self._offered: set[str] = set()

    def take(self, texts: RuleTexts) -> None:
        if not texts:
            return
        here = {**storing.packed(), **self.new}
        names = (each for file in library.catalogue() for each in (file.name, *file.aliases))
        taken = set(map(library.name_slug, names))
        for name, text in texts.items():
            file = parse_rule_file(text, storing.personal_path(name))
            if name == library.DEFAULT_MARKER:  # which stays each laptop's own
                continue
            self._offered.add(file.name)
            slugs = set(map(library.name_slug, (file.name, *file.aliases)))
            if name not in here and not slugs & taken and not library.is_path(file.extends):
                self.new[name] = text
            elif here.get(name) != text:
                self._differing[name] = text

    def store(self, dry_run: bool) -> Iterator[str]:
        """Write the files, and tell of any that could not be given their place."""
        for name, text in () if dry_run else self.new.items():
            storing.write(storing.personal_path(name), text)
        for name, text in self._differing.items():
            kept = "" if dry_run else f" The file's are in {storing.keep_copy(name, text)}"
            yield f"The {name.removesuffix('.toml')} rules here differ, and stay as they are.{kept}"

    def with_own_rules(self, newcomers: Iterable[League]) -> Iterator[League]:
        """The leagues whose rules are not those that go by that name on this laptop."""
        for league in newcomers:
            if (kept := league.terms.rules) is None:
                continue
            try:
                file = library.find(kept.name)
                lineage = {each.path.name for each in library.lineage(file)[0]}
                is_theirs = file.name in self._offered and not lineage & self._differing.keys()
                if not is_theirs and library.resolve(file).options != decode_rules(kept).options:
                    yield league
            except Refusal:
                yield league
