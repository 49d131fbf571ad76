"""Which rows of a file are its header, which are data, and which are only titles and footnotes."""

from dataclasses import dataclass
from statistics import mode

from playground.data.cells import folded, is_number, is_word
from playground.data.table import SAMPLE, mostly_numbers
from playground.errors import InputError
from playground.files.table_rows import NO_DATA, Row, numbers_in_data

SUMMARIES = {"total", "totals", "grand total", "sum", "mean", "average"}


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
        """Is it one cell, or dashes, or has it words and no numbers where the data has numbers?"""
        cells = [cell for cell, numeric in zip(row.cells, self.numeric, strict=False) if numeric]
        if any(map(is_number, cells)):
            return False
        is_rule = not "".join(row.cells).strip("-–—")
        return len(row.cells) == 1 < self.width or is_rule or any(map(is_word, cells))

    def can_be_header(self, row: Row) -> bool:
        """One word is a title, unless it names the only column, or all but one of row names."""
        is_narrow = self.width == 1 or (self.width == 2 and not row.cells[0])
        return sum(map(is_word, row.cells)) >= (1 if is_narrow else 2)

    def merit_as_header(self, row: Row) -> tuple[bool, int, int]:
        """A header names each column once, unlike a title, a row of groups or one of (units)."""
        names = {cell for cell in row.cells if is_word(cell) and cell[0] not in "(["}
        return len(row.cells) == self.width, len(names), row.line

    def is_numbering(self, row: Row) -> bool:
        """Is it pandas' header for unnamed columns, 0, 1, 2, above numbers that are not whole?"""
        names = [cell for cell in row.cells if cell]
        counts_up = len(names) > 2 and names == [str(number) for number in range(len(names))]
        return counts_up and not any("".join(cells).isdigit() for cells in self.rows[1:])


def find_layout(rows: list[Row], comment: Row | None) -> Layout:
    """`comment` is the one just above all the rows."""
    needed = numbers_in_data(rows[:SAMPLE])
    first = next((index for index, row in enumerate(rows) if row.number_count >= needed), None)
    if first is None:
        raise InputError(NO_DATA)
    shape = Shape(rows[first : first + SAMPLE], needed)
    prose = [row for row in rows[:first] if shape.is_prose(row)]
    headers = [row for row in prose if shape.can_be_header(row)]
    header = max(headers, key=shape.merit_as_header, default=None)
    if not header and comment and len(comment.cells) == shape.width and shape.is_prose(comment):
        header = comment
    if not header and len(shape.rows) > 1 and shape.is_numbering(rows[first]):
        header = rows[first]

    end = len(rows)
    while end > first + 1 and (shape.is_prose(rows[end - 1]) or _is_summary(rows, end - 1)):
        end -= 1
    not_data = {row.line for row in (*prose, *rows[end:])}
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


def _is_summary(rows: list[Row], index: int) -> bool:
    """A class may be called "average" too, but then it is not in this row alone."""
    words = [cell for cell in rows[index].cells if folded(cell).removesuffix(":") in SUMMARIES]
    return bool(words) and not any(words[0] in row.cells for row in rows[:index])


def _has_row_names(header: Row, data: list[Row]) -> bool:
    """R's `write.table` numbers the rows, and gives that column no name."""
    return all(
        len(row.cells) == len(header.cells) + 1 and row.cells[0] == str(number)
        for number, row in enumerate(data, start=1)
    )


def _require_whole_rows(data: list[Row], fewest: int, width: int, header: Row | None) -> None:
    """With a cell too many or too few, nobody can tell which column the others belong to."""
    for row in data:
        count = len(row.cells)
        if count < fewest or (count > width and any(row.cells[width:])):
            model = f"the header on line {header.line} has" if header else "most lines have"
            raise InputError(f"Line {row.line} has {count} cells, but {model} {width}.")
