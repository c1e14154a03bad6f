"""The one way out. A command yields what it has to say, and this draws it as text or JSON."""

import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple, NoReturn, TypeAlias

import click

from cheat_ref.referee.replies import Public
from cheat_ref.support.errors import CheatRefError, LedgerError, Refusal
from cheat_ref.terminal.drawing import draw
from cheat_ref.terminal.screen import complain, show
from cheat_ref.wording.blocks import Complaint, Notice

REFUSED, LEDGER_FAILED = 1, 3


class Data(NamedTuple):
    """The answer for `--json`. A value that is costly may be a function, called only then."""

    fields: Mapping[str, object]


Output: TypeAlias = Iterator[Public | Data]


def wants_json() -> bool:
    return bool(click.get_current_context().meta.get("json"))


def deliver(replies: Iterable[Public | Data]) -> None:
    as_json = wants_json()
    for reply in replies:
        if isinstance(reply, Data):
            if as_json:  # all in ASCII, so that it is the same in any console's encoding
                print(json.dumps(reply.fields, default=lambda later: later()))
        elif not as_json:
            draw(reply)
        elif isinstance(reply, Notice) and reply.vital:
            show(*reply.lines, indent=reply.indent, error=True)


def refusal_json(refusal: Refusal | None) -> dict[str, Any]:
    """The `ok` and `refusal` fields that start an answer."""
    detail = refusal and {"line": refusal.line, "rule": refusal.rule, "message": str(refusal)}
    return {"ok": refusal is None, "refusal": detail}


def accepted(fields: Mapping[str, object]) -> Data:
    return Data({**refusal_json(None), **fields})


def fail(error: CheatRefError, *afterwards: Public, **fields: object) -> NoReturn:
    """Report an error, and exit with its status."""
    if isinstance(error, Refusal):
        deliver([Data({**refusal_json(error), "state": None, **fields}), Complaint(error)])
    else:
        deliver([Data({"ok": False, "refusal": None, "state": None, "error": str(error)})])
        complain(error)
    deliver(afterwards)
    raise click.exceptions.Exit(LEDGER_FAILED if isinstance(error, LedgerError) else REFUSED)
