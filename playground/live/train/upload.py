"""A table that a student has handed over, until its columns are chosen."""

import pickle
import sys
import zlib
from dataclasses import replace

from playground.errors import InputError
from playground.files.tables.data import Reading, read_data
from playground.files.tables.reading import read_table
from playground.files.tables.table import Table
from playground.live.common.wire import Json
from playground.live.train.requests import Columns

PREVIEW_ROWS, CELL_LENGTH, MOST_NOTES = 6, 40, 12


class Upload:
    def __init__(self, content: bytes) -> None:
        # The table is kept compressed: as Python strings its cells take over ten times as much.
        # Each column is pickled alone, as pickle needs memory for every object of one call.
        table = read_table(content)
        parts = replace(table, columns=()), *table.columns
        self._packed = [zlib.compress(pickle.dumps(part), level=1) for part in parts]

    def footprint(self) -> int:
        return sum(map(sys.getsizeof, [self._packed, *self._packed]))

    def reading(self, chosen: Columns) -> Reading:
        return _reading(self._table(), chosen)

    def preview(self, chosen: Columns) -> Json:
        """The first rows, and what the choice of columns gives: data, or the reason why not."""
        table = self._table()
        columns = table.columns
        preview: Json = {
            "names": [column.name for column in columns],
            "cells": [[cell[:CELL_LENGTH] for cell in c.cells[:PREVIEW_ROWS]] for c in columns],
        }
        try:
            data, dropped_rows, notes = _reading(table, chosen)
        except InputError as refusal:
            return preview | {"refusal": str(refusal)}
        more = [f"There are {len(notes) - MOST_NOTES:,} more notes."] * (
            len(notes) > MOST_NOTES + 1
        )
        return preview | {
            "inputs": data.input_names,
            "target": data.target_name,
            "classes": data.classes,
            "rows": len(data.targets),
            "dropped_rows": dropped_rows,
            "notes": [*notes[:MOST_NOTES], *more] if more else notes,
        }

    def _table(self) -> Table:
        table, *columns = (pickle.loads(zlib.decompress(part)) for part in self._packed)
        return replace(table, columns=tuple(columns))


def _reading(table: Table, chosen: Columns) -> Reading:
    table = replace(table, given_decimal_mark=chosen.decimal_mark)
    return read_data(table, chosen.inputs, chosen.target, chosen.task)
