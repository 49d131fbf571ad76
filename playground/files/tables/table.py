"""A table of text, and its columns read as numbers or as class labels."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress, islice

import numpy as np

from playground.engine.arrays import Array
from playground.errors import InputError
from playground.experiment.matching import by_meaning, folded
from playground.files.tables.cells import (
    CURRENCY,
    DECIMAL_MARKS,
    NO_LABEL,
    NO_NUMBER,
    NOTATIONS,
    is_meant_as_number,
    is_number,
    without_unit,
)

SAMPLE = 200  # how many cells are looked at to tell what kind of column it is
MOST_CATEGORIES = 20
PLAIN = re.compile(r"[-+0-9eE.,]*")


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    cells: Sequence[str]
    is_unnamed_first: bool = False  # pandas and R write row names in such a column

    @cached_property
    def distinct(self) -> list[str]:
        """Each different text once, without those that stand for a missing value."""
        return [cell for cell in dict.fromkeys(self.cells) if cell.lower() not in NO_LABEL]

    @cached_property
    def unit(self) -> str:
        """The currency, percent sign or unit that most of its first numbers have."""
        first = [cell for cell in self.cells[:SAMPLE] if cell.lower() not in NO_NUMBER]
        if PLAIN.fullmatch("".join(first)):
            return ""
        units = Counter(without_unit(cell)[1] for cell in first if cell != "0")
        unit, count = units.most_common(1)[0]
        return unit if 2 * count > units.total() else ""

    @property
    def factor(self) -> float:
        return 0.01 if self.unit == "%" else 1

    @cached_property
    def bare(self) -> Sequence[str]:
        """The cells without the column's unit. One in another unit is left as it is."""
        if not self.unit:
            return self.cells
        parts = map(without_unit, self.cells)
        return [
            number if unit == self.unit else cell
            for cell, (number, unit) in zip(self.cells, parts, strict=True)
        ]

    @cached_property
    def is_numeric(self) -> bool:
        """A few cells that are no numbers are typing errors. Many make it a column of text."""
        if not mostly_numbers(self.cells):
            return False
        if len(set(self.cells[:SAMPLE])) > MOST_CATEGORIES and PLAIN.fullmatch("".join(self.bare)):
            return True  # the usual case, which needs no look at each cell
        counts = Counter(self.bare)
        odd = [
            n for cell, n in counts.items() if not is_number(cell) and cell.lower() not in NO_NUMBER
        ]
        is_common = sum(odd) >= max(3, len(self.cells) / 20)
        are_codes = len(counts) <= MOST_CATEGORIES and sum(odd) >= 2 * len(odd)  # as in 1, 2, 3+
        return not (is_common and (are_codes or len(odd) > 8))

    def values(self, mark: str) -> Array:
        """With this decimal mark. A cell that is no number gives NaN."""
        if mark not in self._values:
            numbers = np.array(NOTATIONS[mark].read_all(self.bare), float)
            self._values[mark] = numbers / 100 if self.unit == "%" else numbers
        return self._values[mark]

    @cached_property
    def _values(self) -> dict[str, Array]:
        return {}

    @cached_property
    def decimal_mark(self) -> str | None:
        """The decimal mark of the first number that can be read with only one of the two."""
        for cell in (cell for cell in self.bare if "." in cell or "," in cell):
            marks = [mark for mark, notation in NOTATIONS.items() if notation.fits(cell)]
            if len(marks) == 1:
                return marks[0]
        return "." if self.unit in ("$", "£") else None


def mostly_numbers(cells: Iterable[str]) -> bool:
    """Are over half of the first values numbers? A few typing errors leave a column numeric."""
    values = (cell for cell in filter(None, cells) if cell.lower() not in NO_NUMBER)
    present = list(islice(values, SAMPLE))
    return 2 * sum(map(is_meant_as_number, present)) > len(present)


@dataclass(frozen=True, slots=True)
class Table:
    columns: tuple[Column, ...]
    lines: Sequence[int]  # where each row is in the file
    has_header: bool
    notes: tuple[str, ...]  # what a reader of the file might not expect, such as a skipped line
    given_decimal_mark: str | None
    usual_decimal_mark: str | None  # for a table whose numbers do not show theirs

    def find(self, name: str) -> Column | None:
        found = [column for column in self.columns if column.name == name]
        found = found or [column for column in self.columns if folded(column.name) == folded(name)]
        if len(found) > 1:
            raise InputError(f"{len(found)} columns are named {name!r}. Rename all but one.")
        return found[0] if found else None

    def column(self, name_or_number: str) -> Column:
        numbered = {str(number): column for number, column in enumerate(self.columns, start=1)}
        if column := self.find(name_or_number) or numbered.get(name_or_number):
            return column
        raise InputError(
            f"The table has no column {name_or_number!r}. Its columns are: {listed(self.columns)}."
        )

    def without(self, rows: Sequence[int]) -> Table:
        is_kept = np.isin(range(len(self.lines)), rows, invert=True).tolist()
        notes = (not_data(self.lines[row], [c.cells[row] for c in self.columns]) for row in rows)
        return replace(
            self,
            columns=tuple(
                replace(c, cells=tuple(compress(c.cells, is_kept))) for c in self.columns
            ),
            lines=list(compress(self.lines, is_kept)),
            notes=(*self.notes, *notes),
        )

    def likeliest_mark(self, column: Column) -> str:
        return self.given_decimal_mark or column.decimal_mark or self.usual_decimal_mark or ","

    def numbers(self, column: Column) -> Array:
        """A number for each row, and NaN where it is missing."""
        mark = self._decimal_mark(column)
        numbers = column.values(mark)
        # Among percentages, a bare 5 may mean 5% or 500%.
        if column.unit and not re.fullmatch(CURRENCY, column.unit):
            for row, cell in enumerate(column.cells):
                if numbers[row] and is_number(cell):
                    raise self.fault(column, row, f"lacks the {column.unit} of the other cells.")
        for row in np.flatnonzero(~np.isfinite(numbers)).tolist():
            if (cell := column.cells[row]).lower() in NO_NUMBER:
                continue
            if np.isinf(numbers[row]):
                raise self.fault(column, row, "is too large.")
            kind = f" with a decimal {DECIMAL_MARKS[mark]}" if is_number(column.bare[row]) else ""
            raise self.fault(column, row, f"is not a number{kind}. Correct it, or empty the cell.")
        return numbers

    def spellings(self, column: Column) -> dict[float | str, list[str]]:
        notation = NOTATIONS[self.given_decimal_mark or column.decimal_mark or "."]
        return by_meaning(column.distinct, notation.read)

    def labels(self, column: Column) -> dict[str, str]:
        """From each text to the label of its class, which is its commonest spelling."""
        spellings, counts = self.spellings(column), Counter(column.cells)
        labels: dict[str, str] = {}
        for meaning, alike in spellings.items():
            if not isinstance(meaning, str) or len(meaning) > 2 or len(alike) == 1:
                label = max(alike, key=counts.__getitem__)
                if not isinstance(meaning, str) and "00000e" in label.lower():  # as numpy saves
                    label = f"{meaning:.15g}"
                labels |= dict.fromkeys(alike, label)
            elif len(spellings) == 1:  # only case tells them apart, as with AA, Aa and aa
                labels |= {cell: cell for cell in sorted(alike)}
            else:
                problem = (
                    f"may or may not be the class {alike[0]!r}. Write both alike, or rename one."
                )
                raise self.fault(column, column.cells.index(alike[1]), problem)
        return labels

    def fault(self, column: Column, row: int, problem: str) -> InputError:
        cell = column.cells[row]
        return InputError(f"Line {self.lines[row]}, {column.name!r}: {cell[:40]!r} {problem}")

    def _decimal_mark(self, column: Column) -> str:
        if mark := self.given_decimal_mark or column.decimal_mark:
            return mark
        point, comma = NOTATIONS.values()
        marked = (cell for cell in column.bare if "." in cell or "," in cell)
        unclear = [cell for cell in marked if point.read(cell) != comma.read(cell)]
        if not unclear:
            return "."
        marks = {other.decimal_mark for other in self.columns if other.is_numeric} - {None}
        if len(marks) == 1:
            return marks.pop() or "."
        cell, usual = unclear[0], self.usual_decimal_mark
        if usual and usual in cell:
            return usual
        problem = f"can be {point.read(cell):g} or {comma.read(cell):g}. Choose the decimal mark."
        raise self.fault(column, column.bare.index(cell), problem)


def not_data(line: int, cells: Iterable[str]) -> str:
    return f"Line {line} is not read as data: {' '.join(filter(None, cells))[:40]!r}."


def listed(columns: Sequence[Column], most: int = 20) -> str:
    names = [
        repr(column.name[:40]) + " (empty)" * (not column.distinct) for column in columns[:most]
    ]
    return ", ".join(names) + (f" and {len(columns) - most} more" if len(columns) > most else "")
