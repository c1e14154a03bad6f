"""`play` with no names: the few questions between sitting down and the first claim."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from cheat_ref.game.deal import checked_players
from cheat_ref.language.name_lists import read_names
from cheat_ref.language.reader import Reader
from cheat_ref.ledger import log
from cheat_ref.ledger.database import Ledger
from cheat_ref.ledger.listing import latest_game
from cheat_ref.ledger.players import Players
from cheat_ref.ledger.records import Record
from cheat_ref.referee.referee import replayed
from cheat_ref.rule_files import library
from cheat_ref.rule_files.editing import use
from cheat_ref.support.dates import date_words
from cheat_ref.support.errors import Refusal
from cheat_ref.support.text import counted, joined
from cheat_ref.terminal.screen import complain, encodable, is_interactive, show
from cheat_ref.wording.narration import Phrase

_THE_USUAL = re.compile(r"(?i)\b(?:normal|usual|ordinary|default|regular|whatever)\b")
_YES, _NO = ("", "y", "yes"), ("n", "no")


class Resume(NamedTuple):
    game: int
    first_line: str = ""  # a statement that was typed in place of "yes"


class Welcome:
    """Each question raises EOFError if the player leaves instead of answering."""

    def __init__(self, ledger: Ledger, piped: Iterator[str]) -> None:
        self._ledger = ledger
        self._piped = piped

    def _answer(self, question: str) -> str:
        show(question, tone="strong")
        if is_interactive():
            from prompt_toolkit import prompt

            answer: str | None = prompt(encodable("› "), reserve_space_for_menu=0)
        else:
            answer = next(self._piped, None)
        if answer is None or answer.strip().lower() in ("quit", "exit"):
            raise EOFError
        return answer.strip()

    def who_plays(self, offer_resume: bool) -> Resume | list[str]:
        """An unfinished game to go on with, or the players of a new one."""
        number = log.current_game(self._ledger) or latest_game(self._ledger)
        last = log.load(self._ledger, number) if number else None
        answer = None
        if offer_resume and last and last.status == "unfinished" and not last.void:
            about = f"{joined(last.names)}, {counted(len(last.moves), 'line')}"
            show(f"Game {last.number} is unfinished ({date_words(last.played)}: {about}).")
            answer = self._answer("Press Enter to resume it, or type no for a new game.")
            if answer.lower() in _YES:
                return Resume(last.number)
            if answer.lower() in _NO:
                answer = None
            elif "," not in answer and _is_for_the_table(answer, last):
                return Resume(last.number, answer)
        return self._names(answer, list(last.names) if last and not last.computers else [])

    def _names(self, answer: str | None, before: list[str]) -> list[str]:
        known = Players(self._ledger).names()
        while True:
            question = "Who is playing? Type the names in seat order, like: Ann, Bo, Cy"
            if before:
                question = f"Same players ({', '.join(before)})? Press Enter, or type the names."
            answer = self._answer(question) if answer is None else answer
            if before and answer.lower() in _YES:
                return before
            try:
                if not (before and answer.lower() in _NO):
                    return list(checked_players(read_names([answer], known).names))
            except Refusal as refusal:
                complain(refusal)
            answer, before = None, []

    def which_rules(self) -> str:
        """Asked once, on a first evening. The answer becomes the default."""
        numbered = {str(number): name for number, name in enumerate(library.COMMON, 1)}
        for number, name in numbered.items():
            title = library.find(name).title
            show([Phrase(f"  {number} {name:<16}", "accent"), Phrase(title)], indent=20)
        while True:
            answer = self._answer("Which rules? Press Enter for house, or type a number or a name.")
            is_usual = answer.lower() in _YES or _THE_USUAL.search(answer)
            name = library.HOUSE if is_usual else numbered.get(answer, answer)
            try:
                if name != library.HOUSE:
                    use(name)
                    chosen = library.find(name).name
                    show(f"New games will use {chosen}. `use NAME` changes that.", tone="faint")
            except Refusal as refusal:
                complain(refusal)
            else:
                return name


def _is_for_the_table(line: str, record: Record) -> bool:
    """Whether a line is meant for the game in hand, and is not a list of names."""
    try:
        Reader(replayed(record)).read(line)
    except Refusal:
        return " " not in line or bool(re.search(r"[\d?:=]|^hand ", line))
    return True
