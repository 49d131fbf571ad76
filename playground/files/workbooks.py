"""From the bytes of an xlsx workbook to rows of cells, as if a sheet had been saved as text."""

import io
import warnings
from collections.abc import Iterator
from itertools import islice, product
from zipfile import ZipFile

from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.stylesheet import Stylesheet
from openpyxl.xml.constants import ARC_STYLE
from openpyxl.xml.functions import fromstring

from playground.errors import InputError
from playground.experiment import limits
from playground.files.archives import unpack
from playground.files.sheets import SheetParser, require_few_cells
from playground.files.table_rows import SAMPLE_ROWS, Row


def read_sheet(content: bytes, decimal_mark: str, most_rows: int) -> tuple[list[Row], list[str]]:
    """The rows of the first visible sheet that holds data, and a note if there was a choice."""
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and other decoration
            book = Workbook(content, decimal_mark)
        for needed, name in product((2, 1), book.sheets):  # a cover sheet may hold a number too
            if any(row.number_count >= needed for row in islice(book.rows(name), SAMPLE_ROWS)):
                note = f"Only the sheet {name[:40]!r} is read."
                rows = _of_one_width(list(islice(book.rows(name), most_rows)))
                return rows, [note] if len(book.sheets) > 1 else []
    except InputError:
        raise
    except Exception:  # a damaged part can make a parser raise almost anything
        raise InputError(
            "The file is not a sound xlsx workbook. Save it again, as xlsx or CSV."
        ) from None
    raise InputError("No sheet of the workbook begins with rows of numbers.")


class Workbook:
    def __init__(self, content: bytes, decimal_mark: str) -> None:
        self.decimal_mark, self.reader = (
            decimal_mark,
            ExcelReader(_unpacked(content), keep_links=False),
        )
        self.reader.read_manifest()
        self.reader.read_strings()
        self.reader.read_workbook()
        self.sheets: dict[str, str] = {
            sheet.name: part.target
            for sheet, part in self.reader.parser.find_sheets()
            if sheet.state == "visible" and part.Type.endswith("worksheet")
        }
        self.date_styles: set[str] = set()
        if ARC_STYLE in self.reader.valid_files:
            styles = Stylesheet.from_tree(fromstring(self.reader.archive.read(ARC_STYLE)))
            self.date_styles.update(map(str, styles.date_formats))

    def rows(self, name: str) -> Iterator[Row]:
        reader = self.reader
        parser = SheetParser(
            reader.shared_strings, self.date_styles, reader.wb.epoch, self.decimal_mark
        )
        return parser.rows(reader.archive.open(self.sheets[name]))


def _unpacked(content: bytes) -> io.BytesIO:
    """The same zip file without compression, so that no part can grow any more."""
    archive, plain = ZipFile(io.BytesIO(content)), io.BytesIO()
    if sum(part.file_size for part in archive.infolist()) > limits.UNPACKED_BYTES:
        raise InputError(
            f"The workbook unpacks to more than the limit of {limits.UNPACKED_BYTES // 10**6} MB. "
            "Save the sheet as CSV."
        )
    with ZipFile(plain, "w") as copy:
        for part in archive.infolist():
            xml = unpack(archive, part, part.file_size)
            if b"<!ENTITY" not in xml.replace(b"\0", b""):  # entities multiply; no sheet has any
                copy.writestr(part.filename, xml)
    return plain


def _of_one_width(rows: list[Row]) -> list[Row]:
    width = max(len(row.cells) for row in rows)
    require_few_cells(width * len(rows))
    for row in rows:
        row.cells.extend([""] * (width - len(row.cells)))
    return rows
