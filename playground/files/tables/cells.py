"""What the text in one cell of a table means: a number, a word, or nothing."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress

DECIMAL_MARKS = {".": "point", ",": "comma"}
GAPS = " \u00a0\u202f'’"  # between thousands, with either decimal mark
LONGEST_FOLDED = 200  # characters; no name or label is longer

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


def is_number(cell: str) -> bool:
    return bool(NUMBER.fullmatch(cell))


def is_meant_as_number(cell: str) -> bool:
    """True for a number, also with a unit or brackets as in $3, 1.5 cm and (0.98)."""
    return is_number(cell) or bool(DECORATED_NUMBER.fullmatch(cell))


def is_word(cell: str) -> bool:
    return cell.lower() not in NO_NUMBER and not is_number(cell)


def folded(text: str) -> str:
    """A form for comparing texts that ignores case, spacing, underscores and Unicode variants."""
    if len(text) > LONGEST_FOLDED:  # normalising a long run of accents takes quadratic time
        return text
    return " ".join(unicodedata.normalize("NFKC", text).casefold().replace("_", " ").split())
