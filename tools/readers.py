"""Each reader of untrusted bytes, as a function that must return or refuse, and do nothing else."""

import io
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from cheat_ref.exchange.format_detection import read_any
from cheat_ref.exchange.incoming import ImportOptions
from cheat_ref.game.deal import deal
from cheat_ref.game.live_game import LiveGame
from cheat_ref.language.header import Seating
from cheat_ref.language.reader import Reader
from cheat_ref.language.writer import write
from cheat_ref.ledger.access import open_ledger
from cheat_ref.referee import dispatcher, new_games
from cheat_ref.referee.sitting import Reach, Sitting
from cheat_ref.rule_files import library
from cheat_ref.rule_files.rule_file import parse_rule_file
from cheat_ref.support.errors import Refusal
from cheat_ref.support.files import as_text
from cheat_ref.support.text import is_safe
from cheat_ref.wording.rulebook import as_html, rules_page

_NAMES = ("Ann", "Bo", "Jack", "Zoë", "Mary Ann", "Al")
_NOWHERE = Path("no-such-folder")


def line(data: bytes) -> None:
    game = LiveGame(deal(_NAMES, library.load("british")))
    reader = Reader(game)
    for text in data.decode(errors="surrogateescape").split("\n")[:8]:
        try:
            statement = reader.read(text)
            assert reader.read(write(statement, _NAMES)) == statement
            game.say(statement)
        except Refusal as refusal:
            assert is_safe(str(refusal))


def table_talk(data: bytes) -> None:
    """All else that is typed at a table: the evening, questions, wishes and commands."""
    with TemporaryDirectory() as folder, open_ledger(Path(folder, "ledger.db")) as ledger:
        opening = new_games.dealt(Seating(players=_NAMES), library.load("british"))
        sitting = Sitting(new_games.start(ledger, opening).referee, Reach.TABLE)
        for text in data.decode(errors="surrogateescape").split("\n")[:4]:
            try:
                list(dispatcher.take(sitting, text))
            except Refusal as refusal:
                assert is_safe(str(refusal))


def rule_file(data: bytes) -> None:
    with suppress(Refusal), as_text(io.BytesIO(data)) as text:
        rules = library.resolve(parse_rule_file(text.read(), _NOWHERE / "fuzz.toml"))
        as_html(rules_page(rules, everything=True)).encode()
        assert LiveGame(deal(_NAMES, rules)).table.allowed


def _importer(name: str) -> Callable[[bytes], None]:
    def read(data: bytes) -> None:
        values = (None, "places", "wins", "points")[len(data) % 4]
        with suppress(Refusal):
            list(
                read_any(
                    io.BytesIO(data),
                    _NOWHERE / name,
                    ImportOptions(library.load("house"), None, values),
                )
            )

    return read


READERS: dict[str, Callable[[bytes], None]] = {
    "line": line,
    "table-talk": table_talk,
    "transcript": _importer("fuzz.cheat"),
    "rule-file": rule_file,
    "sheet": _importer("fuzz.csv"),
    "json": _importer("fuzz.json"),
    "bg-stats": _importer("fuzz.json"),
    "workbook": _importer("fuzz.xlsx"),
    "xml": _importer("fuzz.xml"),
}
