"""The sums of money in forfeits, which are otherwise only words."""

import re
from collections import Counter
from collections.abc import Iterable

_SIGNS = {"pound": "£", "quid": "£", "dollar": "$", "buck": "$", "euro": "€"}
_SMALL_CHANGE = {"p": "£", "pence": "£", "c": "$", "cent": "$", "¢": "$"}
_NOTES = {"fiver": 500, "tenner": 1000}
_SUM = re.compile(
    r"(?P<sign>[£$€])? ?(?<![\w.])(?P<number>[0-9]{1,6}(?:[.,][0-9]{1,2})?|an?|one)"
    r" ?(?P<unit>[£$€¢]|(?:pound|quid|dollar|buck|euro|pence|cent|fiver|tenner|p|c)(?=s?\b))?",
    re.IGNORECASE,
)


def money_in(forfeit: str) -> Counter[str]:
    """Hundredths, by the currency's sign: those of the first sum that it names."""
    for found in _SUM.finditer(forfeit):
        unit, is_one = (found["unit"] or "").lower(), found["number"].isalpha()
        number = 1 if is_one else float(found["number"].replace(",", "."))
        if unit in _NOTES:
            return Counter({"£": round(number * _NOTES[unit])})
        if unit in _SMALL_CHANGE and not found["sign"]:
            return Counter({_SMALL_CHANGE[unit]: round(number)})
        if sign := found["sign"] or _SIGNS.get(unit, unit):
            return Counter({sign: round(100 * number)})
    return Counter()


def total_of(forfeits: Iterable[str]) -> Counter[str]:
    return sum(map(money_in, forfeits), Counter[str]())


def money_words(total: Counter[str]) -> list[str]:
    return [f"{sign}{hundredths / 100:,.2f}" for sign, hundredths in sorted(total.items())]
