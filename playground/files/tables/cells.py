"""What the text in one cell of a table means: a number, a word, or nothing."""

import re
from collections.abc import Sequence
from contextlib import suppress

DECIMAL_MARKS = {".": "point", ",": "comma"}
GAPS = " \u00a0\u202f'’"  # between thousands, with either decimal mark
CURRENCY = "[A-Z]{0,2}[$€£¥₹]"

NO_LABEL = {"", "?", "na", "n/a", "#n/a", "<na>", "nan", "null"}
# These can name a class, as in "+" and "-" or "none" and "mild", but they cannot be a number.
NO_NUMBER = NO_LABEL | {"none", "-", "--", "–", "—", "."}
DECORATED_NUMBER = re.compile(r"\W{0,3}(\d+,)*\d+([.．]\d+)?\D*")


class Notation:
    """One way to write numbers, such as 1,234.5 or 1.234,5."""

    def __init__(self, decimal: str, thousands: str) -> None:
        between = thousands + GAPS
        whole = rf"(?:\d+|[1-9]\d{{0,2}}(?:[{between}]\d{{3}})+)"
        digits = rf"(?:{whole}(?:[{decimal}]\d+|\.)?|[{decimal}]\d+)"
        self.pattern = rf"[-+−]?{digits}(?:[eE][-+]?\d+)?"
        self.fits = re.compile(self.pattern).fullmatch
        self._is_plain = re.compile(rf"[-+0-9eE{decimal}]*").fullmatch
        self._decimal = decimal
        self._to_python = str.maketrans("−" + decimal, "-.", between)

    def read(self, cell: str) -> float | None:
        return float(cell.translate(self._to_python)) if self.fits(cell) else None

    def read_all(self, cells: Sequence[str]) -> list[float | None]:
        if self._is_plain("".join(cells)):  # the usual case, which needs no look at each cell
            with suppress(ValueError):
                return [float(cell.replace(self._decimal, ".")) if cell else None for cell in cells]
        return list(map(self.read, cells))


NOTATIONS = {".": Notation(".", ","), ",": Notation(",", ".")}
NUMBER = re.compile("|".join(notation.pattern for notation in NOTATIONS.values()))
AMOUNT = re.compile(rf"(?:[-+−]?{CURRENCY}\s?)?(?:{NUMBER.pattern})(?:\s?(?:%|{CURRENCY}))?")
# A sign, a currency, digits and a unit, as in -$1,200.50, 2% and 5 cm.
WITH_UNIT = re.compile(rf"([-+−]?)(?:({CURRENCY})\s?)?({NUMBER.pattern})\s?([^\d\s.,]{{1,6}})?")
YEAR = re.compile(r"(1[89]|20)\d\d")


def is_number(cell: str) -> bool:
    return bool(NUMBER.fullmatch(cell))


def is_amount(cell: str) -> bool:
    """True for a number, also with a currency or a percent sign."""
    return bool(AMOUNT.fullmatch(cell))


def is_year(cell: str) -> bool:
    return bool(YEAR.fullmatch(cell))


def is_meant_as_number(cell: str) -> bool:
    """True for a number, also with a unit or brackets as in $3, 1.5 cm and (0.98)."""
    return is_amount(cell) or bool(DECORATED_NUMBER.fullmatch(cell))


def is_word(cell: str) -> bool:
    return cell.lower() not in NO_NUMBER and not is_amount(cell)


def without_unit(cell: str) -> tuple[str, str]:
    """The cell's number and its unit or currency; or the cell as it is, and no unit."""
    if not (match := WITH_UNIT.fullmatch(cell)):
        return cell, ""
    sign, before, digits, after = match.groups("")
    return sign + digits, before + after


def last_place(number: str) -> float:
    """The value of a 1 in the last decimal place: 0.01 for 3.25. With an exponent it is 0."""
    if "e" in number.lower():
        return 0
    return 10.0 ** -len(match[1]) if (match := re.search(r"[.,](\d+)$", number)) else 1
