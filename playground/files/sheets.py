"""The XML of one sheet, as rows of text. openpyxl's own reader takes three times as long.

A cell is <c r="B2" t="its type" s="its style">, with its value in a <v> or its text in <t>s.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from typing import IO
from xml.parsers import expat

from openpyxl.utils import column_index_from_string
from openpyxl.utils.datetime import from_excel

from playground.errors import InputError
from playground.files.table_rows import Row

BYTES_AT_ONCE = 2**14
MOST_CELLS = 5_000_000  # empty ones too: a stray cell far to the right makes a row very long


def require_few_cells(count: int) -> None:
    if count > MOST_CELLS:
        raise InputError(f"The sheet has more cells than the limit of {MOST_CELLS:,}.")


class SheetParser:
    def __init__(
        self, strings: Sequence[str], date_styles: set[str], epoch: datetime, decimal_mark: str
    ) -> None:
        self.strings, self.date_styles = strings, date_styles
        self.epoch, self.decimal_mark = epoch, decimal_mark
        self.finished: list[Row] = []
        self.row, self.column, self.cell_count = Row(0, []), 0, 0
        self.cell: dict[str, str] = {}
        self.tag = self.text = ""

    def rows(self, xml: IO[bytes]) -> Iterator[Row]:
        """Those that are not empty."""
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.CharacterDataHandler = self._start, self._characters
        while chunk := xml.read(BYTES_AT_ONCE):
            parser.Parse(chunk)
            yield from self.finished
            self.finished.clear()
        parser.Parse(b"", True)
        self._start("row", {})
        yield from self.finished

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        """A cell or a row ends where the next begins, which spares a call for each end tag."""
        self.tag = tag = tag.rpartition(":")[2] if ":" in tag else tag
        if tag == "c":
            if self.text:
                self._end_cell()
            self.cell, letters = attributes, attributes.get("r", "").rstrip("0123456789")
            self.column = column_index_from_string(letters) if letters else self.column + 1
        elif tag == "row":
            self._end_cell()
            if self.row.cells:
                self.finished.append(self.row)
                self.cell_count += len(self.row.cells)
                require_few_cells(self.cell_count)
            self.row, self.column = Row(int(attributes.get("r", self.row.line + 1)), []), 0

    def _characters(self, text: str) -> None:
        if self.tag in ("v", "t"):
            self.text += text

    def _end_cell(self) -> None:
        text, self.text = self.text.strip(), ""
        if text and (text := self._as_shown(text)):
            cells = self.row.cells
            if gap := self.column - 1 - len(cells):
                if gap < 0:
                    raise ValueError("The cells are out of order.")
                cells.extend([""] * gap)
            cells.append(text)

    def _as_shown(self, text: str) -> str:
        kind = self.cell.get("t", "n")
        if kind == "s":
            return self.strings[int(text)].strip()
        if kind == "b":
            return "FALSE" if text == "0" else "TRUE"
        if kind != "n":
            return text
        if self.cell.get("s", "0") in self.date_styles:
            with suppress(OverflowError, ValueError):  # past the year 9999
                return str(from_excel(float(text), self.epoch)).removesuffix(" 00:00:00")
        if len(text) > 16:  # Excel writes 1.1 as 1.1000000000000001
            text = repr(float(text))
        return text.replace(".", self.decimal_mark)
