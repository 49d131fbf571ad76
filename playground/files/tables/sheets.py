"""The program that reads a workbook, in a process of its own. `workbooks.py` starts it.

It takes the file on its standard input, and prints JSON: the rows and notes, or a refusal.
"""

import io
import json
import sys
from collections.abc import Iterator, Sequence
from itertools import islice, product

from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from playground.errors import InputError
from playground.files.tables.rows import SAMPLE_ROWS, Row, holds_only_words, within_limits

UNSOUND = "The file is not a sound workbook, or needs a password. Save it again, as xlsx or CSV."


def first_sheet_with_data(
    content: bytes, decimal_mark: str, most_rows: int, most_cells: int
) -> tuple[list[Row], list[str]]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    names = [
        about.name
        for about in book.sheets_metadata
        if about.visible == SheetVisibleEnum.Visible and about.typ == SheetTypeEnum.WorkSheet
    ]
    for needed, name in product((2, 1, 0), names):  # a cover sheet may hold a number too
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        sample = list(islice(_rows(sheet, decimal_mark), SAMPLE_ROWS))
        has_numbers = any(row.number_count >= needed for row in sample)
        if has_numbers if needed else holds_only_words(sample):
            notes = [f"Only the sheet {name[:40]!r} is read."] if len(names) > 1 else []
            rows = within_limits(_rows(sheet, decimal_mark), most_rows, most_cells)
            while not any(row.cells[-1] for row in rows):  # spaces, or formulas that give ""
                for row in rows:
                    row.cells.pop()
            return rows, notes
    raise InputError("No sheet of the workbook begins with rows of data.")


def _rows(sheet: CalamineSheet, decimal_mark: str) -> Iterator[Row]:
    """The rows that hold something, with their cells from column A on."""
    if sheet.start is None:
        return
    margin = [""] * sheet.start[1]
    rows: Iterator[Sequence[object]] = sheet.iter_rows(preserve_errors=True)
    for line, values in enumerate(rows, start=1):
        if values.count("") < len(values):
            cells = [_as_text(value, decimal_mark) for value in values]
            if any(cells):
                yield Row(line, margin + cells)


def _as_text(value: object, decimal_mark: str) -> str:
    if isinstance(value, float):
        return repr(value).removesuffix(".0").replace(".", decimal_mark)
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, bool):
        return str(value).upper()
    return value.value if isinstance(value, CellError) else str(value)


def main(decimal_mark: str, most_rows: int, most_cells: int, seconds: int, memory: int) -> None:
    if sys.platform == "linux":  # macOS does not enforce a memory limit, and Windows has no call
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
        resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
    answer: dict[str, object]
    try:
        content = sys.stdin.buffer.read()
        rows, notes = first_sheet_with_data(content, decimal_mark, most_rows, most_cells)
        answer = {"rows": rows, "notes": notes}
    except InputError as refusal:
        answer = {"refusal": str(refusal)}
    except BaseException as error:  # a damaged file can make Rust panic, which is no Exception
        if isinstance(error, MemoryError) or "limit exceeded" in str(error):
            raise  # the parent reports the limits; "limit exceeded" is calamine's own, on cells
        answer = {"refusal": UNSOUND}
    print(json.dumps(answer))


if __name__ == "__main__":
    main(*json.loads(sys.argv[1]))
