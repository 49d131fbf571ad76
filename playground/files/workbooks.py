"""From the bytes of an xlsx workbook to rows of cells, as if a sheet had been saved as text."""

import io
import warnings
from collections.abc import Iterator
from itertools import islice, product
from typing import Any
from zipfile import ZipFile

from playground.errors import InputError
from playground.experiment import limits
from playground.files.table_rows import SAMPLE_ROWS, Row

LAST_LINE = 2**20  # of a sheet in Excel
MOST_CELLS = 5_000_000  # empty ones too: a stray cell far to the right makes a row very long


def is_workbook(content: bytes) -> bool:
    return content.startswith(b"PK\x03\x04")


def read_sheet(content: bytes, decimal_mark: str, most_rows: int) -> tuple[list[Row], list[str]]:
    """The rows of the first visible sheet that holds data, and a note if there was a choice."""
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and other decoration
            sheets = _visible_sheets(content)
            for needed, sheet in product((2, 1), sheets):  # a cover sheet may hold a number too
                if any(row.number_count >= needed for row in islice(_rows(sheet), SAMPLE_ROWS)):
                    rows = list(islice(_rows(sheet, decimal_mark), most_rows))
                    note = f"Only the sheet {sheet.title[:40]!r} is read."
                    return _of_one_width(rows), [note] if len(sheets) > 1 else []
    except InputError:
        raise
    except Exception:  # openpyxl passes on whatever a damaged part makes its parsers raise
        raise InputError(
            "The file is not a sound xlsx workbook. Save it again, as xlsx or CSV."
        ) from None
    raise InputError("No sheet of the workbook begins with rows of numbers.")


def _visible_sheets(content: bytes) -> list[Any]:
    # zipfile never unpacks a part to more than the size that it declares.
    unpacked = sum(part.file_size for part in ZipFile(io.BytesIO(content)).infolist())
    if unpacked > limits.UNPACKED_BYTES:
        raise InputError(
            f"The workbook unpacks to more than the limit of {limits.UNPACKED_BYTES // 10**6} MB. "
            "Save the sheet as CSV."
        )
    from openpyxl import load_workbook  # slow, and most tables are text

    workbook = load_workbook(io.BytesIO(content), read_only=True, data_only=True, keep_links=False)
    return [sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"]


def _rows(sheet: Any, decimal_mark: str = ".") -> Iterator[Row]:
    sheet.reset_dimensions()  # some programs state a wrong size
    cell_count = 0
    for line, values in enumerate(islice(sheet.values, LAST_LINE), start=1):
        if (cell_count := cell_count + len(values)) > MOST_CELLS:
            raise InputError(f"The sheet has more cells than the limit of {MOST_CELLS:,}.")
        cells = [_as_text(value, decimal_mark) for value in values]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield Row(line, cells)


def _as_text(value: object, decimal_mark: str) -> str:
    if isinstance(value, float):
        return repr(value).removesuffix(".0").replace(".", decimal_mark)
    if isinstance(value, bool):
        return str(value).upper()
    return "" if value is None else str(value).strip()


def _of_one_width(rows: list[Row]) -> list[Row]:
    width = max(len(row.cells) for row in rows)
    if width * len(rows) > MOST_CELLS:
        raise InputError(f"The sheet has more cells than the limit of {MOST_CELLS:,}.")
    return [Row(line, cells + [""] * (width - len(cells))) for line, cells in rows]
