"""What it takes to declare an option: the values it accepts, and its wording."""

from collections.abc import Callable, Mapping
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

from cheat_ref.game.cards import RANK_OF, RANKS, SUIT_OF, read_card, read_rank
from cheat_ref.support.errors import Refusal
from cheat_ref.support.text import did_you_mean, is_safe, joined, quoted

Value: TypeAlias = bool | int | float | str | tuple[Any, ...]
T = TypeVar("T", bound=Value)

LONGEST_TEXT = 200
_BIGGEST = 1_000_000
_YES_AND_NO: dict[Value, tuple[Value, ...]] = {
    "yes": (True,),
    "true": (True, "yes"),
    "on": (True, "yes"),
    "no": (False,),
    "false": (False, "no"),
    "off": (False, "no"),
}


class Form(NamedTuple):
    """Values too many to list. `read` gives the value in its standard form, or None."""

    described: str
    read: Callable[[object], Value | None]


class Option(Generic[T]):
    """One house rule. Validation, the rulebook, disputes and the docs are all made from this.

    `choices` gives each listed value its sentence. Any other value must fit `form`, and `says`
    words it. A `fixed` option cannot change once the cards are dealt.
    """

    key: str
    section: str

    def __init__(
        self,
        default: T,
        title: str,
        choices: Mapping[Any, str] | None = None,
        *,
        form: Form | None = None,
        says: Callable[[Any], str] = str,
        fixed: bool = False,
    ) -> None:
        self.default = default
        self.title = title
        self.choices: Mapping[Value, str] = choices or {}
        self.form = form
        self.fixed = fixed
        self._says = says

    def __set_name__(self, owner: Any, attribute: str) -> None:
        self.attribute = attribute
        self.key = attribute.replace("scoring_", "scoring.")
        self.section = owner.section
        self.fixed |= vars(owner).get("fixed", False)

    def __get__(self, options: object, owner: type) -> T:
        return self.default

    @property
    def accepted(self) -> str:
        listed = [str(choice).lower() for choice in self.choices]
        return joined([*listed, self.form.described] if self.form else listed, "or")

    def sentence(self, value: Value) -> str:
        """The rule in plain English, when the option has this value."""
        return self.choices[value] if value in self.choices else self._says(value)

    def read(self, raw: object) -> Value:
        """The value that `raw`, from TOML or JSON, stands for."""
        if isinstance(raw, str | int):
            word = str(raw).strip().lower().replace("_", "-").replace(" ", "-")
            for choice in self.choices:
                if word == str(choice).lower() or choice in _YES_AND_NO.get(word, ()):
                    return choice
        value = self.form.read(raw) if self.form else None
        if value is None:
            listed = (str(choice).lower() for choice in self.choices)
            advice = f"{did_you_mean(str(raw), listed)} It takes {self.accepted}."
            raise Refusal(self.key, f"{self.key} can't be {quoted(str(raw))}.", advice.strip())
        return value


def number(least: int, most: int = _BIGGEST) -> Form:
    def read(raw: object) -> int | None:
        if isinstance(raw, str) and raw.isascii() and raw.isdigit() and len(raw) < 9:
            raw = int(raw)
        return raw if type(raw) is int and least <= raw <= most else None

    limit = "up" if most == _BIGGEST else f"to {most}"
    return Form(f"a number from {least} {limit}", read)


def _list_of(read: Callable[[object], Value | None], raw: object) -> tuple[Any, ...] | None:
    """A TOML list, or what people type for one: `J,Q,K`, `[J Q K]`, `none`."""
    if isinstance(raw, str):
        raw = [] if raw.lower() == "none" else raw.strip("[] ").replace(",", " ").split()
    items = raw if isinstance(raw, list | tuple) else [raw]
    values = tuple(map(read, items[:100]))
    return None if None in values or len(items) > 100 else values


def _rank(raw: object) -> str | None:
    return read_rank(str(raw)) if isinstance(raw, str | int) else None


def _pack_ranks(raw: object) -> Value | None:
    if isinstance(raw, str) and (text := raw.lower().replace(" ", "")).startswith("players+"):
        extra = number(0, 99).read(text.removeprefix("players+"))
        return None if extra is None else f"players+{extra}"
    ranks = _list_of(_rank, raw)
    return ranks if ranks and len(set(ranks) & set(RANKS)) == len(ranks) else None


def _suited_card(raw: object) -> str | None:
    card = read_card(raw) if isinstance(raw, str) else None
    return card if card and SUIT_OF[card] and RANK_OF[card] in RANKS else None


def _points(raw: object) -> float | None:
    if isinstance(raw, str):
        try:
            raw = float(raw) if "." in raw else int(raw)
        except ValueError:
            return None
    if isinstance(raw, bool) or not isinstance(raw, int | float):
        return None
    return raw if abs(raw) <= _BIGGEST else None


def _step(raw: object) -> int | None:
    step = _points(raw)
    return step if isinstance(step, int) and abs(step) < 100 else None


def _text(raw: object) -> str | None:
    fits = isinstance(raw, str) and len(raw) <= LONGEST_TEXT and is_safe(raw)
    return str(raw).strip() if fits else None


RANK = Form("a rank", _rank)
RANK_LIST = Form('a list of ranks, like ["J", "Q", "K"]', lambda raw: _list_of(_rank, raw))
PACK_RANKS = Form('a list of different ranks in order, or "players+N"', _pack_ranks)
CARD = Form("a card, like AH", _suited_card)
STEPS = Form("a list of steps, like [-2, 2]", lambda raw: _list_of(_step, raw) or None)
POINTS = Form("a number of points", _points)
POINTS_LIST = Form("a list of points, like [3, 2, 1]", lambda raw: _list_of(_points, raw))
TEXT = Form(f"one line of text, up to {LONGEST_TEXT} characters", _text)
