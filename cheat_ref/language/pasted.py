"""A command for the shell that was typed at the table, as the line that means the same there."""

import re

_AT_THE_TABLE = (
    (r"play --game[ =](\d+)", r"resume game \1"),
    (r"(?:play|new) ([^-].*)", r"new game \1"),
    (r"forfeits paid --all", "everyone paid"),
    (r"forfeits paid (.+) --all", r"\1 paid everything"),
    (r"forfeits paid (.+)", r"\1 paid"),
    (r"forfeits add (.+)", r"fine \1"),
    (r"say (.+)", r"\1"),
    (r"((?:ask|rules) .+|undo|redo|log|status|why|rules|forfeits|scoreboard|league)", r"\1"),
)


def as_at_the_table(line: str) -> str:
    command = line.removeprefix("cheat-ref ").replace('"', "").strip()
    if line.startswith(("cheat-ref ", "forfeits ")):
        for pattern, meaning in _AT_THE_TABLE:
            if found := re.fullmatch(pattern, command):
                return found.expand(meaning)
    return line
