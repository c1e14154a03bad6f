"""How commands answer: JSON or words, and the exit status."""

import json
from typing import Any, NoReturn

import click

from cheat_ref.support.errors import CheatRefError, LedgerError, Refusal
from cheat_ref.terminal.screen import complain

REFUSED, LEDGER_FAILED = 1, 3


def wants_json() -> bool:
    return bool(click.get_current_context().meta.get("json"))


def print_json(data: object) -> None:
    """All in ASCII, so that it is the same in any console's encoding."""
    print(json.dumps(data))


def refusal_json(refusal: Refusal | None) -> dict[str, Any]:
    """The `ok` and `refusal` fields that start an answer."""
    detail = refusal and {"line": refusal.line, "rule": refusal.rule, "message": str(refusal)}
    return {"ok": refusal is None, "refusal": detail}


def fail(error: CheatRefError, **fields: object) -> NoReturn:
    """Report an error, in words or JSON, and exit with its status."""
    if not wants_json():
        complain(error)
    elif isinstance(error, Refusal):
        print_json({**refusal_json(error), "state": None, **fields})
    else:
        print_json({"ok": False, "refusal": None, "state": None, "error": str(error)})
        complain(error)
    raise click.exceptions.Exit(LEDGER_FAILED if isinstance(error, LedgerError) else REFUSED)
