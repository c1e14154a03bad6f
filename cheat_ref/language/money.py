"""The sums of money in forfeits, which are otherwise only words."""

import re
from collections import Counter
from collections.abc import Iterable

_SIGNS = {"pound": "£", "quid": "£", "dollar": "$", "buck": "$", "euro": "€"}
_SMALL_CHANGE = {"p": "£", "pence": "£", "c": "$", "cent": "$", "¢": "$"}
_NOTES = {"fiver": 500, "tenner": 1000}
_IN_WORDS = {
    "a": 1,
    "one": 1,
    "two": 2,
    "three": 3,
    "five": 5,
    "ten": 10,
    "twenty": 20,
    "fifty": 50,
}
_SUM = re.compile(
    r"(?:(?P<sign>[£$€]) ?)?(?<![\w.])"
    rf"(?P<number>[0-9]{{1,6}}(?:[.,][0-9]{{1,2}})?|(?:{'|'.join(_IN_WORDS)})\b)"
    r"(?: ?(?P<unit>[£$€¢]|(?:pound|quid|dollar|buck|euro|cent|fiver|tenner)s?\b"
    r"|(?:pence|p|c)\b))?",
    re.IGNORECASE,
)


def money_in(forfeit: str) -> Counter[str]:
    """Hundredths, by the currency's sign: those of the first sum that it names."""
    for found in sums_in(forfeit):
        unit, figure = (found["unit"] or "").lower().rstrip("s"), found["number"].lower()
        number = _IN_WORDS.get(figure) or float(figure.replace(",", "."))
        if unit in _NOTES:
            return Counter({"£": round(number * _NOTES[unit])})
        if unit in _SMALL_CHANGE and not found["sign"]:
            return Counter({_SMALL_CHANGE[unit]: round(number)})
        return Counter({found["sign"] or _SIGNS.get(unit, unit): round(100 * number)})
    return Counter()


def sums_in(text: str) -> list[re.Match[str]]:
    return [found for found in _SUM.finditer(text) if found["sign"] or found["unit"]]


def total_of(forfeits: Iterable[str]) -> Counter[str]:
    return sum(map(money_in, forfeits), Counter[str]())


def money_words(total: Counter[str]) -> list[str]:
    return [f"{sign}{hundredths / 100:,.2f}" for sign, hundredths in sorted(total.items())]
