"""Which rows of a file are its header, which are data, and which are only titles and footnotes."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import chain, islice, pairwise, takewhile
from statistics import mode

from playground.errors import InputError
from playground.experiment.matching import folded
from playground.files.tables.cells import is_amount, is_word, is_year
from playground.files.tables.rows import (
    MOST_OTHER_ROWS,
    NO_DATA,
    Row,
    holds_only_words,
    numbers_in_data,
    too_many,
)
from playground.files.tables.table import SAMPLE, mostly_numbers

SUMMARIES = {"total", "totals", "grand total", "sum", "mean", "average"}
UNIT = re.compile(
    r"[(\[].*|.*[/°%²³$€£].*|[kcmµμn]?(m|g|s|l|v|a|w|j|n|pa|hz|mol)|[cfkht]|min|sec|deg|rad|bar|psi"
    r"|ppm|rpm|mph|mmhg|kcal|lbs?|oz|in|ft|yrs?|usd|eur|percent|inches|feet|celsius|kelvin"
    r"|(kilo|centi|milli)?(year|day|hour|minute|second|degree|dollar|euro|pound|gram|met(er|re)|volt)s",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Layout:
    header: Row | None
    data: list[Row]
    skipped: list[Row]
    width: int


class Shape:
    """What the rows of data look like, judged by the first of them."""

    def __init__(self, sample: list[Row], needed: int) -> None:
        self.width = mode(len(row.cells) for row in sample if row.number_count >= needed)
        self.rows = [row.cells for row in sample if len(row.cells) == self.width]
        self.numeric = [mostly_numbers(column) for column in zip(*self.rows, strict=True)]

    def is_prose(self, row: Row) -> bool:
        """True for a lone cell, a line of dashes, or a row with only words in numeric columns."""
        cells = [cell for cell, numeric in zip(row.cells, self.numeric, strict=False) if numeric]
        if any(map(is_amount, cells)):
            return False
        is_rule = not "".join(row.cells).strip("-–—")
        return len(row.cells) == 1 < self.width or is_rule or any(map(is_word, cells))

    def can_be_header(self, row: Row) -> bool:
        """A header needs two words, or one if only one column needs a name."""
        is_narrow = self.width == 1 or (self.width == 2 and not row.cells[0])
        return sum(map(is_word, row.cells)) >= (1 if is_narrow else 2)

    def merit_as_header(self, row: Row) -> tuple[bool, int, bool, int]:
        """Ranks a row by its width, its different names, not being units, and its lateness."""
        names = {cell for cell in row.cells if is_word(cell) and cell[0] not in "(["}
        cells = [cell for cell, numeric in zip(row.cells, self.numeric, strict=False) if numeric]
        are_units = 2 * sum(bool(UNIT.fullmatch(cell)) for cell in cells) >= len(cells)
        return len(row.cells) == self.width, len(names), not are_units, row.line

    def has_numbers_as_names(self, row: Row) -> bool:
        """True for a header such as Name,2023,2024 or height,weight,2024."""
        below = [cells for cells in self.rows if cells is not row.cells]
        if len(row.cells) != self.width or not below:
            return False
        numbers = [cell for cell in row.cells if is_amount(cell)]
        pairs = zip(row.cells, self.numeric, strict=True)
        words = sum(is_word(cell) and cell[0].isalpha() and numeric for cell, numeric in pairs)
        if words >= max(2, len(numbers)):
            return True
        next_numbers = list(filter(is_amount, below[0]))
        are_years = all(map(is_year, numbers)) and not all(map(is_year, next_numbers))
        return (_step_evenly(numbers) and (words > 0 or are_years)) or self.is_numbering(row)

    def is_numbering(self, row: Row) -> bool:
        """Is it pandas' header for unnamed columns, 0, 1, 2, above numbers that are not whole?"""
        names = [cell for cell in row.cells if cell]
        counts_up = len(names) > 2 and names == [str(number) for number in range(len(names))]
        return counts_up and not any("".join(cells).isdigit() for cells in self.rows[1:])


def find_layout(rows: list[Row], comment: Row | None) -> Layout:
    """`comment` is the comment line just above the first row, which may be the header."""
    if holds_only_words(rows[:SAMPLE]):
        return _layout_of_words(rows)
    needed = numbers_in_data(rows[:SAMPLE])
    top_rows = enumerate(rows[:MOST_OTHER_ROWS])
    first = next((index for index, row in top_rows if row.number_count >= needed), None)
    if first is None:
        raise InputError(NO_DATA)
    shape = Shape(rows[first : first + SAMPLE], needed)
    prose = [row for row in rows[:first] if shape.is_prose(row)]
    headers = [row for row in prose if shape.can_be_header(row)]
    header = max(headers, key=shape.merit_as_header, default=None)
    if not header or len(header.cells) < shape.width or "" in header.cells[1:]:  # it may be a title
        top_down = (row for row in rows[: first + 1] if row not in prose)
        header = next(filter(shape.has_numbers_as_names, top_down), header)
    if not header and comment and len(comment.cells) == shape.width and shape.is_prose(comment):
        header = comment

    not_data = {row.line for row in (*prose, *_footer(rows, first, shape))}
    top = header.line if header else 0
    data = [row for row in rows if row.line > top and row.line not in not_data]
    skipped = [
        row for row in rows if row is not header and (row.line < top or row.line in not_data)
    ]
    if header and _has_row_names(header, data):
        header = Row(header.line, ["", *header.cells])
    width = len(header.cells) if header else shape.width
    _require_whole_rows(data, min(width, shape.width), width, header)
    return Layout(header, data, skipped, width)


def declared_layout(rows: list[Row]) -> Layout:
    """For a format in which the first row is sure to be the header."""
    header, *data = rows
    if not data or not header.cells:
        raise InputError(NO_DATA)
    _require_whole_rows(data, len(header.cells), len(header.cells), header)
    return Layout(header, data, [], len(header.cells))


def _step_evenly(cells: list[str]) -> bool:
    if not all(cell.isdecimal() and len(cell) < 9 for cell in cells):
        return False
    steps = {int(after) - int(before) for before, after in pairwise(cells)}
    return len(steps) == 1 and 0 < abs(steps.pop()) <= 10


def _layout_of_words(rows: list[Row]) -> Layout:
    """The first full row is the header, unless one of its words comes again in its column."""
    width = mode(len(row.cells) for row in rows[:SAMPLE])
    filled = [i for i, row in enumerate(rows) if len(row.cells) - row.cells.count("") > 1]
    if not filled:
        raise InputError(NO_DATA)
    top, *data = rows[filled[0] : filled[-1] + 1]
    if len(skipped := rows[: filled[0]] + rows[filled[-1] + 1 :]) > MOST_OTHER_ROWS:
        raise too_many("lines of text around its data", MOST_OTHER_ROWS)
    _require_whole_rows([top, *data], width, width, None)
    pairs = (pair for row in data[: 5 * SAMPLE] for pair in zip(top.cells, row.cells, strict=False))
    if not data or any(name == cell != "" for name, cell in pairs):
        return Layout(None, [top, *data], skipped, width)
    return Layout(top, data, skipped, width)


def _footer(rows: list[Row], first: int, shape: Shape) -> list[Row]:
    """The footnotes and totals below the data, which starts at index `first`. The last is first."""
    upwards = islice(rows[:first:-1], MOST_OTHER_ROWS + 1)
    candidates = list(takewhile(lambda row: shape.is_prose(row) or _summary_word(row), upwards))
    # A word such as "average" that is in several rows names a class, and not a row of totals.
    words = set(map(_summary_word, candidates)) - {None}
    uses = Counter(chain.from_iterable(words.intersection(row.cells) for row in rows if words))
    footer = list(
        takewhile(lambda row: shape.is_prose(row) or uses[_summary_word(row)] == 1, candidates)
    )
    if len(footer) > MOST_OTHER_ROWS:
        raise too_many("lines of text below its data", MOST_OTHER_ROWS)
    return footer


def _summary_word(row: Row) -> str | None:
    """The row's first cell that says "total", "mean" or the like."""
    return next((cell for cell in row.cells if folded(cell).removesuffix(":") in SUMMARIES), None)


def _has_row_names(header: Row, data: list[Row]) -> bool:
    """R's `write.table` numbers the rows, and gives that column no name."""
    return all(
        len(row.cells) == len(header.cells) + 1 and row.cells[0] == str(number)
        for number, row in enumerate(data, start=1)
    )


def _require_whole_rows(data: list[Row], fewest: int, width: int, header: Row | None) -> None:
    """Refuses a row with too many or too few cells, as they cannot be matched to columns."""
    for row in data:
        count = len(row.cells)
        if count < fewest or (count > width and any(row.cells[width:])):
            model = f"the header on line {header.line} has" if header else "most lines have"
            raise InputError(f"Line {row.line} has {count} cells, but {model} {width}.")
