"""A model's inputs, from a table of new rows."""

import re
from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from playground.engine.arrays import Array
from playground.errors import InputError
from playground.experiment.matching import category_index, input_places, quoted
from playground.experiment.model import Model
from playground.files.tables import kinds
from playground.files.tables.inputs import measurements
from playground.files.tables.table import Column, Table

NUMBERED = re.compile(r"column (\d+)")


def input_columns(table: Table, model: Model, chosen: Sequence[str] | None) -> list[Column]:
    names, columns = model.input_names, table.columns
    if chosen:
        if len(chosen) != len(names):
            raise InputError(f"--inputs must name one column for each of {quoted(names)}.")
        return [table.column(name) for name in chosen]
    header = [column.name for column in columns] if table.has_header else None

    def by_the_rule() -> list[int]:
        return input_places(names, header, len(columns), lambda i: _is_spare(table, i, model))

    as_trained = _places_as_trained(model, len(columns))
    if as_trained is None or len(columns) == len(names):
        return [columns[place] for place in by_the_rule()]
    places = as_trained
    with suppress(InputError):
        places = by_the_rule()
    if places != as_trained and not (header and set(names) <= set(header)):
        raise InputError(f"It is not clear which columns are {quoted(names)}. Choose the inputs.")
    return [columns[place] for place in places]


def _places_as_trained(model: Model, width: int) -> list[int] | None:
    """For a table like the headerless one that trained the model, with or without its target."""
    matches = [NUMBERED.fullmatch(name) for name in (*model.input_names, model.target_name)]
    if not all(matches):
        return None
    *places, target = (int(match[1]) - 1 for match in matches if match)
    trained_on = model.table_width or target + 1
    if max(places) >= trained_on or width not in (trained_on, trained_on - 1):
        return None
    return places if width == trained_on else [place - (place > target) for place in places]


def _is_spare(table: Table, place: int, model: Model) -> bool:
    """Is it an id, text that the model has no use for, or the classes at one end of the table?"""
    column, known = table.columns[place], {*sum(model.encoder.categories, ())}
    if kinds.is_id(column) or not (column.is_numeric or known.intersection(column.distinct)):
        return True
    is_at_an_end = place in (0, len(table.columns) - 1)
    return is_at_an_end and bool(model.classes) and set(column.distinct) <= set(model.classes)


def model_inputs(table: Table, model: Model, columns: list[Column], notes: list[str]) -> Array:
    """Rows × inputs, as `Model.sums` takes them."""
    categories = model.encoder.categories or [()] * len(columns)
    return np.column_stack(
        [
            _indices(table, column, own)
            if own
            else measurements(table, column, notes, keeps_outliers=not model.encoder.fill)
            for column, own in zip(columns, categories, strict=True)
        ]
    )


def _indices(table: Table, column: Column, categories: Sequence[str]) -> Array:
    indices = {}
    for cell in column.distinct:
        if (index := category_index(categories, cell)) is None:
            problem = f"is new to the model, which knows only {quoted(categories)}."
            raise table.fault(column, column.cells.index(cell), problem)
        indices[cell] = index
    return np.array([indices.get(cell) for cell in column.cells], float)
