"""From the bytes of a file to rows of cells: its encoding, its comments and its separator."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from statistics import median, mode
from typing import NamedTuple

from playground.errors import InputError
from playground.files.tables.cells import is_amount, is_word

SEPARATORS = ("\t", ";", "|", ",", " ")  # of two that fit equally well, the earlier one is meant
SAMPLE_ROWS, SAMPLE_CHARACTERS = 100, 100_000
MOST_COLUMNS = 1_000
MOST_OTHER_ROWS = 200  # titles, the header and footnotes
MOST_CHARACTERS = 25_000_000  # only a workbook can hold more, as its cells can share one text
COMMENT = re.compile(r"^(?:# |##).*", re.MULTILINE)
NO_DATA = (
    "The file does not begin with rows of data. A table needs columns that are separated by "
    "commas, semicolons, tabs or spaces."
)


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def number_count(self) -> int:
        return sum(map(is_amount, self.cells))


def numbers_in_data(rows: Iterable[Row]) -> int:
    """How many numbers a row of data needs: 2, as a title may hold one, or 1 if no row has 2."""
    return 2 if any(row.number_count >= 2 for row in rows) else 1


def holds_only_words(rows: list[Row]) -> bool:
    """Is it a table with no number in it? Only its even width then shows that it is one."""
    width = mode(len(row.cells) for row in rows) if rows else 0
    even = [row for row in rows if len(row.cells) == width]
    is_even = width > 1 and len(even) >= max(2, 0.7 * len(rows))
    return is_even and not any(row.number_count for row in even)


def without_doubled_tabs(rows: list[Row]) -> list[Row]:
    """Tabs that line up the columns leave empty cells in a row that is too long."""
    width = mode(len(row.cells) for row in rows[:SAMPLE_ROWS])
    for row in rows:
        if len(row.cells) > width == len(row.cells) - row.cells.count(""):
            row.cells[:] = filter(None, row.cells)
    return rows


def within_limits(rows: Iterable[Row], most_rows: int, most_cells: int) -> list[Row]:
    """The rows as a list. Stops with an error at the first row that passes a limit."""
    kept: list[Row] = []
    cells = characters = 0
    for row in rows:
        if len(row.cells) > MOST_COLUMNS:
            raise too_many("columns", MOST_COLUMNS)
        if len(kept) == most_rows + MOST_OTHER_ROWS:
            raise too_many("rows", most_rows)
        if (cells := cells + len(row.cells)) > most_cells:
            raise too_many("cells", most_cells)
        if (characters := characters + len("".join(row.cells))) > MOST_CHARACTERS:
            raise too_many("characters", MOST_CHARACTERS)
        kept.append(row)
    return kept


def too_many(things: str, limit: int) -> InputError:
    return InputError(f"The table has more {things} than the limit of {limit:,}.")


def as_text(content: bytes) -> str:
    """The decoded file, with every line ending in a line feed."""
    import chardet  # slow to import, and the process that reads a workbook does not need it

    if not content.strip():
        raise InputError("The file is empty.")
    encoding = chardet.detect(content, max_bytes=len(content))["encoding"]
    if encoding is None:
        raise InputError("The file is not text. If it is a spreadsheet, save it as xlsx or CSV.")
    try:
        return io.TextIOWrapper(io.BytesIO(content), encoding).read().replace("\0", "")
    except UnicodeError:
        raise InputError(f"The file is not sound {encoding} text. Save it again.") from None


def find_separator(text: str) -> str:
    """Among the separators that give numbers on many lines, the one that gives fewest words."""
    samples: dict[str, list[Row]] = {separator: [] for separator in SEPARATORS}
    for separator, rows in samples.items():
        with suppress(InputError):  # quotes are out of place when the separator is wrong
            sample = split(text[:SAMPLE_CHARACTERS], separator, strict=False)
            rows.extend(islice(sample, SAMPLE_ROWS))
    if _is_one_named_column(samples["\t"]):
        return "\t"
    needed = numbers_in_data(chain(*samples.values()))
    data = {
        separator: [row for row in rows if row.number_count >= needed]
        for separator, rows in samples.items()
    }
    most = max(map(len, data.values()))
    # Spaces find numbers in any text, such as "5 cm", so a table of words outranks them.
    if not any(2 * len(rows) > len(samples[s]) for s, rows in data.items() if s != " "):
        numbers = median([row.number_count for row in samples[" "]] or [0])
        for separator, rows in samples.items():
            is_table = holds_only_words(rows) and not (most and separator == " ")
            if is_table and numbers < mode(len(row.cells) for row in rows):
                return separator
    if not most:
        raise InputError(NO_DATA)
    return min(
        (separator for separator, rows in data.items() if 2 * len(rows) > most),
        key=lambda separator: median(sum(map(is_word, row.cells)) for row in data[separator]),
    )


def _is_one_named_column(rows: list[Row]) -> bool:
    """Is it one name above one column of numbers? Then 1,5 is one number and not two."""
    cells = [cell for row in rows for cell in row.cells]
    if not 1 < len(cells) == len(rows):
        return False
    return is_word(cells[0]) and "," not in cells[0] and not any(map(is_word, cells[1:]))


def split(text: str, separator: str, *, strict: bool = True, quote: str = '"') -> Iterator[Row]:
    """The rows that are neither empty nor comments. The separator " " is any run of blanks."""
    lines: Iterable[str] = io.StringIO(COMMENT.sub("", text))
    if separator == " ":
        lines = (" ".join(line.split()) for line in lines)
    reader = csv.reader(
        lines, delimiter=separator, quotechar=quote, skipinitialspace=True, strict=strict
    )
    start = 1
    try:
        for cells in reader:
            if any(cells) and any(stripped := list(map(str.strip, cells))):
                yield Row(start, stripped)
            start = reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            f"Line {start} cannot be split into cells ({error}). Check its quotes."
        ) from None


def comment_above(text: str, line: int, separator: str) -> Row | None:
    """The comment just above this line, as a row: `numpy.savetxt` writes its header there."""
    above = text.split("\n", line - 1)[line - 2] if line > 1 else ""
    rows = split(above.lstrip("# "), separator, strict=False) if COMMENT.match(above) else []
    return next((Row(line - 1, row.cells) for row in rows), None)
