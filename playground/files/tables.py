"""Reading a table as people save or type it."""

from itertools import islice, zip_longest

from playground.data.table import Column, Table
from playground.errors import InputError
from playground.experiment import limits
from playground.files.documents import within_size_limit
from playground.files.table_layout import Layout, find_layout
from playground.files.table_rows import Row, as_text, comment_above, find_separator, split

ZIP_FILE = b"PK\x03\x04"  # how a workbook begins
MOST_COLUMNS = 1_000
MOST_OTHER_ROWS = 200  # titles, the header and footnotes


def read_table(
    content: bytes, *, decimal_mark: str | None = None, most_rows: int = limits.TABLE_ROWS
) -> Table:
    """From text with any usual separator and encoding, or from an xlsx workbook."""
    enough = most_rows + MOST_OTHER_ROWS
    if within_size_limit(content, limits.TABLE_BYTES).startswith(ZIP_FILE):
        from playground.files.workbooks import read_sheet  # openpyxl is slow to import

        rows, notes = read_sheet(content, decimal_mark or ".", enough)
        separator, comment = None, None
    else:
        text, notes = as_text(content), []
        separator = find_separator(text)
        rows = list(islice(split(text, separator), enough))
        comment = comment_above(text, rows[0].line, separator)
    too_long = InputError(f"The table has more rows than the limit of {most_rows:,}.")
    if len(rows) == enough:
        raise too_long
    if max(len(row.cells) for row in rows) > MOST_COLUMNS:
        raise InputError(f"The table has more columns than the limit of {MOST_COLUMNS:,}.")

    layout = find_layout(rows, comment)
    if len(layout.data) > most_rows:
        raise too_long
    if separator == " " and layout.header and layout.width > len(layout.data[0].cells):
        raise InputError(
            f"Line {layout.header.line} has {layout.width} words above "
            f"{len(layout.data[0].cells)} columns. Put quotes around a name with a space in it, "
            'and "# " before a title.'
        )
    return Table(
        _columns(layout),
        lines=[row.line for row in layout.data],
        has_header=layout.header is not None,
        notes=(*notes, *_notes(layout.skipped)),
        given_decimal_mark=decimal_mark,
        # Spreadsheets write semicolons where 1.234 is over a thousand.
        usual_decimal_mark=None if separator == ";" else ".",
    )


def _columns(layout: Layout) -> tuple[Column, ...]:
    names = layout.header.cells if layout.header else [""] * layout.width
    columns = zip_longest(names, *(row.cells for row in layout.data), fillvalue="")
    filled = (column for column in columns if any(column))
    return tuple(
        Column(
            " ".join(column[0].split()) or f"column {number}",
            column[1:],
            is_unnamed_first=number == 1 and any(names) and not column[0],
        )
        for number, column in enumerate(filled, start=1)
    )


def _notes(skipped: list[Row]) -> tuple[str, ...]:
    return tuple(
        f"Line {row.line} is not read as data: {' '.join(filter(None, row.cells))[:40]!r}."
        for row in skipped
    )
