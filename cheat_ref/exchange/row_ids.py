"""Ids for games that come with none: made from their content, and how many like it came before."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from itertools import count

from cheat_ref.exchange.batch import ImportBatch
from cheat_ref.exchange.earlier_games import EarlierGames
from cheat_ref.exchange.incoming import IncomingGame
from cheat_ref.ledger import imports, log
from cheat_ref.ledger.ids import id_from

_DIGITS_OF_A_DIGEST = 8


def _row_id(content: str, nth: int) -> str:
    return id_from(f"{content} {nth}")


class RowIds:
    """For one file."""

    def __init__(self, batch: ImportBatch, file_name: str, earlier: EarlierGames) -> None:
        self._batch, self._file_name, self._earlier = batch, file_name, earlier
        self._alike = batch.alike if batch.choices.separate else Counter()

    def _number(self, content: str, nth: int) -> int | None:
        return log.number_of(self._batch.ledger, _row_id(content, nth))

    def give(self, game: IncomingGame) -> int | None:
        """Gives the game here that has that id too."""
        content, batch = self._content_of(game), self._batch
        while True:
            self._alike[content] += 1
            game.record.uuid = _row_id(content, self._alike[content])
            number = log.number_of(batch.ledger, game.record.uuid)
            if number is None:
                return None
            is_own = any(number in games for games in batch.games_from.values())
            is_wanted = is_own or not batch.choices.separate
            if is_wanted and not self._earlier.has_moved_on(number, game.record):
                return number

    def _content_of(self, game: IncomingGame) -> str:
        """As format 2 had it, if that stored this row under another night."""
        if game.earlier and (number := self._number(id_from(game.earlier.content), 1)):
            stored = log.load(self._batch.ledger, number)
            if str(stored.played)[:10] == str(game.earlier.record.played)[:10]:
                return id_from(game.earlier.content)
        return id_from(game.content)

    def give_undated(self, games: Sequence[IncomingGame], are_same: Callable[[], bool]) -> None:
        """With no date, only its place in one sheet tells a row from another month's."""
        batch, contents = self._batch, [id_from(game.content) for game in games]
        records = dict(zip(contents, (game.record for game in games), strict=True))
        digests = [content[:_DIGITS_OF_A_DIGEST] for content in contents]
        last_time = imports.undated_rows(batch.ledger, self._file_name)
        has_grown = last_time and [each for each, _ in last_time] == digests[: len(last_time)]
        known = [nth for _, nth in last_time or ()] if has_grown else []
        is_name_enough = last_time is None or batch.choices.separate
        own = batch.games_from[self._file_name] if is_name_enough else set()

        def is_anothers(content: str, nth: int) -> bool:
            number = self._number(content, nth)
            return number is not None and number not in own

        def has_moved_on(content: str, nth: int) -> bool:
            number = self._number(content, nth)
            return number is not None and self._earlier.has_moved_on(number, records[content])

        nths = _numbered(contents, known, has_moved_on)
        repeats = any(map(is_anothers, contents[len(known) :], nths[len(known) :]))
        if repeats and not are_same():
            nths = _numbered(contents, known, is_anothers, has_moved_on)
        for game, content, nth in zip(games, contents, nths, strict=True):
            game.record.uuid = _row_id(content, nth)
        batch.undated_rows[self._file_name] = list(zip(digests, nths, strict=True))
        batch.report.is_changed |= repeats  # so that the answer is remembered


def _numbered(
    contents: Sequence[str], known: Sequence[int], *skipping: Callable[[str, int], bool]
) -> list[int]:
    """For each row, which of the games with its result it is. The first rows' are `known`."""
    used, nths = set(zip(contents, known, strict=False)), list(known)
    counters: dict[str, count[int]] = defaultdict(lambda: count(1))
    for content in contents[len(known) :]:
        for nth in counters[content]:
            if (content, nth) not in used and not any(skips(content, nth) for skips in skipping):
                nths.append(nth)
                break
    return nths
