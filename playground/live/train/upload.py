"""A table that a student has handed over, until its columns are chosen."""

from dataclasses import replace

from playground.errors import InputError
from playground.experiment.table_data import Reading, read_data
from playground.files.tables import read_table
from playground.live.train.requests import Columns
from playground.live.wire import Json

PREVIEW_ROWS, CELL_LENGTH, MOST_NOTES = 6, 40, 5
BYTES_PER_CELL = 70


class Upload:
    def __init__(self, content: bytes) -> None:
        self.table = read_table(content)

    def footprint(self) -> int:
        return BYTES_PER_CELL * len(self.table.columns) * len(self.table.lines)

    def reading(self, chosen: Columns) -> Reading:
        table = replace(self.table, given_decimal_mark=chosen.decimal_mark)
        return read_data(table, chosen.inputs, chosen.target, chosen.task)

    def preview(self, chosen: Columns) -> Json:
        """The first rows, and what the choice of columns gives: data, or the reason why not."""
        columns = self.table.columns
        preview: Json = {
            "names": [column.name for column in columns],
            "cells": [[cell[:CELL_LENGTH] for cell in c.cells[:PREVIEW_ROWS]] for c in columns],
        }
        try:
            data, dropped_rows, notes = self.reading(chosen)
        except InputError as refusal:
            return preview | {"refusal": str(refusal)}
        return preview | {
            "inputs": data.input_names,
            "target": data.target_name,
            "classes": data.classes,
            "rows": len(data.targets),
            "dropped_rows": dropped_rows,
            "notes": notes[:MOST_NOTES],
        }
