"""An import works on a private copy of the ledger, so that a game in play is not kept waiting.

What it changed is then moved over in one short transaction.
"""

from cheat_ref.ledger import deeds
from cheat_ref.ledger.database import DURABLE, Ledger
from cheat_ref.ledger.deeds import Deed

# An import may change any row of these, and play seldom does.
_SHARED = ("players", "player_aliases", "changes", "imports", "rival_games", "league_names")
_BY_GAME = ("events", "seat_summaries", "claim_summaries", "game_aliases")
_LAST_NUMBER = "SELECT coalesce(max(seq), 0) FROM {}.sqlite_sequence WHERE name = 'game_records'"
_HEADS = "SELECT game, max(seq), utc FROM {}.events WHERE game IN ({}) GROUP BY game"


class Overtaken(Exception):
    """The ledger changed in a way that the import had not seen, so it must start again."""


class Copy(Ledger):
    def __init__(self, ledger: Ledger) -> None:
        self._live = ledger
        super().__init__(ledger.path)

    def _connect(self) -> None:
        """To a temporary file, which SQLite removes however the process ends."""
        self._open("")
        self.found_version = self._live.found_version
        with self._live.reading(), self.guard():
            self._live.version()  # waits for the lock as long as any read, where a copy would spin
            self._live.connection.backup(self.connection)
        self.execute("PRAGMA foreign_keys = ON")
        self.execute("PRAGMA journal_mode = MEMORY")
        self.execute("PRAGMA cache_size = -32000")

    def follow_file(self) -> None:
        """It has none."""

    def note_commit(self) -> None:
        """The ledger itself is as it was."""


class Stage(Copy):
    def __init__(self, ledger: Ledger) -> None:
        super().__init__(ledger)
        self._shared = self._shared_rows("main")
        self._last_number = self.value(_LAST_NUMBER.format("main"))
        self._heads = set(self.rows(_HEADS.format("main", "SELECT number FROM game_records")))

    def _shared_rows(self, schema: str) -> list[object]:
        return [self.rows(f"SELECT * FROM {schema}.{table}") for table in _SHARED]

    def move_over(self, import_id: int, deed: Deed) -> None:
        """Raises `Overtaken` if it can't, and then the ledger is as it was."""
        self.execute("ATTACH ? AS live", [str(self.path.absolute())])
        for pragma in DURABLE:
            self.execute(f"PRAGMA live.{pragma}")
        self.execute("PRAGMA live.cache_size = -64000")  # readers wait once it spills
        self.execute("PRAGMA foreign_keys = OFF")
        noted = (
            f"SELECT game FROM main.{each} WHERE import_id = {import_id}"
            for each in ("imported_games", "replaced_games")
        )
        touched = " UNION ".join(noted)
        old = f"SELECT game FROM ({touched}) WHERE game <= {self._last_number}"
        with self.writing():
            heads = set(self.rows(_HEADS.format("live", old)))
            is_as_copied = heads <= self._heads and len(heads) == len(self.rows(old))
            if not is_as_copied or self._shared_rows("live") != self._shared:
                raise Overtaken
            self._move(import_id, touched, old)
            deeds.note(self, deed, schema="live")
        self._live.has_written = True

    def _move(self, import_id: int, touched: str, old: str) -> None:
        shift = self.value(_LAST_NUMBER.format("live")) - self._last_number  # games begun since

        def copy(table: str, where: str, game: str = "game") -> None:
            shifted = f"{game} + {shift} * ({game} > {self._last_number})"
            columns = self.bulk.table(table).columns_dict
            select = ", ".join(shifted if each == game else f'"{each}"' for each in columns)
            self.execute(f"INSERT INTO live.{table} SELECT {select} FROM main.{table} {where}")

        for table in _SHARED:
            self.execute(f"DELETE FROM live.{table}")
            copy(table, "")
        self.execute(f"DELETE FROM live.game_records WHERE number IN ({old})")
        copy("game_records", f"WHERE number IN ({touched})", "number")
        for table in _BY_GAME:
            self.execute(f"DELETE FROM live.{table} WHERE game IN ({old})")
            copy(table, f"WHERE game IN ({touched})")
        removed = f"{old} AND game NOT IN (SELECT number FROM main.game_records)"
        self.execute(f"DELETE FROM live.imported_games WHERE game IN ({removed})")
        for table in ("imported_games", "replaced_games"):
            copy(table, f"WHERE import_id = {import_id}")
