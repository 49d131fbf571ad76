"""Reading a table as people save or type it."""

from itertools import islice, zip_longest

from playground.errors import InputError
from playground.experiment import limits
from playground.files.documents import within_size_limit
from playground.files.tables.formats import arff_rows, is_arff, refuse_other_formats
from playground.files.tables.layout import Layout, declared_layout, find_layout
from playground.files.tables.rows import (
    MOST_COLUMNS,
    as_text,
    comment_above,
    find_separator,
    split,
    too_many,
    within_limits,
    without_doubled_tabs,
)
from playground.files.tables.table import Column, Table, not_data
from playground.files.tables.workbooks import SIGNATURES, read_sheet


def read_table(
    content: bytes,
    *,
    decimal_mark: str | None = None,
    most_rows: int = limits.TABLE_ROWS,
    most_cells: int = limits.TABLE_CELLS,
) -> Table:
    """Reads text with any usual separator and encoding, ARFF, or an xlsx, xls or ods workbook."""
    refuse_other_formats(within_size_limit(content, limits.TABLE_BYTES))
    notes: list[str] = []
    separator = None
    if content.startswith(SIGNATURES):
        rows, notes = read_sheet(content, decimal_mark or ".", most_rows, most_cells)
        layout = find_layout(rows, None)
    elif is_arff(text := as_text(content)):
        layout = declared_layout(within_limits(arff_rows(text), most_rows, most_cells))
    else:
        separator = find_separator(text)
        rows = within_limits(split(text, separator), most_rows, most_cells)
        rows = without_doubled_tabs(rows) if separator == "\t" else rows
        layout = find_layout(rows, comment_above(text, rows[0].line, separator))

    if len(layout.data) > most_rows:
        raise too_many("rows", most_rows)
    if layout.width > MOST_COLUMNS:  # the header may come from a comment
        raise too_many("columns", MOST_COLUMNS)
    if layout.width * len(layout.data) > most_cells:  # short rows are filled to the header's width
        raise too_many(f"cells ({len(layout.data):,} rows × {layout.width:,} columns)", most_cells)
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
        notes=(*notes, *(not_data(*row) for row in layout.skipped)),
        given_decimal_mark=decimal_mark,
        # Semicolons are usual in countries where 1.234 means 1234, so no mark is assumed.
        usual_decimal_mark=None if separator == ";" else ".",
    )


def _columns(layout: Layout) -> tuple[Column, ...]:
    names = layout.header.cells if layout.header else [""] * layout.width
    columns = zip_longest(names, *(row.cells for row in layout.data), fillvalue="")
    filled = (column for column in islice(columns, layout.width) if any(column))
    return tuple(
        Column(
            " ".join(column[0].split())[: limits.NAME_LENGTH].rstrip() or f"column {number}",
            column[1:],
            is_unnamed_first=number == 1 and any(names) and not column[0],
        )
        for number, column in enumerate(filled, start=1)
    )
