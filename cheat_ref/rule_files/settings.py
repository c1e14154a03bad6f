"""`key=value`, as typed after `--set`, `set:` and `rule`. The value is TOML, or a bare word."""

import json
from collections.abc import Iterable

from cheat_ref.game.declaration import TEXT, Value
from cheat_ref.game.options import option_named
from cheat_ref.support.errors import BadInput, Problems, Refusal
from cheat_ref.support.text import quoted

ABOUT_KEYS = ("title", "extends", "aliases", "notes")
_STRAIGHT_QUOTES = str.maketrans("“”„‘’", '"""\'\'')


def read_setting(text: str) -> tuple[str, Value]:
    key, equals, written = text.partition("=")
    if not equals:
        raise BadInput(f"{quoted(text)} sets no value.", "Write KEY=VALUE, like passing=yes")
    if key.strip().lower() in ABOUT_KEYS:
        advice = "Change it in the rule file itself. `cheat-ref doctor` says where that is."
        raise BadInput(f"{key.strip().lower()} is about a rule file, and is not a rule.", advice)
    option = option_named(key)
    written = written.strip()
    if option.form is TEXT:
        raw = _toml(written)
        return option.key, option.read(raw if isinstance(raw, str) else written)
    return option.key, option.read(_toml(written.rstrip(".!")))


def read_settings(texts: Iterable[str]) -> dict[str, Value]:
    """Refuses with every mistake at once."""
    settings, problems = [], []
    for text in texts:
        try:
            settings.append(read_setting(text))
        except Refusal as refusal:
            problems.append(refusal)
    if problems:
        raise problems[0] if len(problems) == 1 else Problems(problems)
    return dict(settings)


def write_value(value: Value) -> str:
    """A value as `read_setting` reads it back. Text is quoted, so that a `#` stays text."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, tuple):
        return json.dumps(value)
    return str(value)


def write_setting(key: str, value: Value) -> str:
    is_text = option_named(key).form is TEXT
    return f"{key}={json.dumps(value, ensure_ascii=False) if is_text else write_value(value)}"


def _toml(written: str) -> object:
    if written.isalpha():
        return written
    import tomllib

    for attempt in (written, written.translate(_STRAIGHT_QUOTES)):
        try:
            return tomllib.loads(f"value = {attempt}")["value"]
        except (ValueError, RecursionError):
            continue
    return written
