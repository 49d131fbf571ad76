"""From a table to the data of an experiment: the inputs and target of each row."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from playground.engine.arrays import Array
from playground.errors import InputError
from playground.experiment import limits
from playground.experiment.data.points import first_equal_rows, has_copies
from playground.experiment.sources import TableData
from playground.experiment.validation import validated
from playground.files.tables.columns import columns_to_train_on, image_side
from playground.files.tables.inputs import measurements
from playground.files.tables.summaries import without_summaries
from playground.files.tables.table import Column, Table, listed
from playground.wording import counted

TASKS = ("classification", "regression")


class Reading(NamedTuple):
    data: TableData
    dropped_rows: int
    notes: tuple[str, ...]


def read_data(
    table: Table,
    input_names: Sequence[str] | None = None,
    target_name: str | None = None,
    task: str | None = None,
) -> Reading:
    """Inputs, a target or a task that are not given are guessed from the table."""
    table = without_summaries(table)
    inputs, target, has_classes, notes = columns_to_train_on(table, input_names, target_name, task)
    notes += table.notes
    side = image_side(inputs)
    coded = [_input(table, column, notes, is_pixel=side > 0) for column in inputs]
    X, categories = np.array([values for values, _ in coded]), [own for _, own in coded]
    labels = table.labels(target) if has_classes else {}
    if has_classes:
        has_target = np.array([cell in labels for cell in target.cells])
    else:
        values = measurements(table, target, notes)
        has_target = ~np.isnan(values)
    is_usable = has_target & ~np.isnan(X).all(axis=0)
    rows, dropped = np.flatnonzero(is_usable).tolist(), np.flatnonzero(~is_usable).tolist()
    if len(rows) < 2:
        raise InputError(
            f"Fewer than two rows have both {listed([target])} and one of {listed(inputs)}."
        )

    if dropped:
        notes.append(
            "Rows that lack the target or every input are dropped; "
            f"the first is on line {table.lines[dropped[0]]}."
        )
    if has_classes:
        written = [target.cells[row] for row in rows]
        classes, targets = _classes(target, written, labels)
        notes.extend(_label_notes(written, labels))
    else:
        classes, targets = [], values[rows].tolist()
    if len(set(targets)) == 1:
        only = target.cells[rows[0]]
        raise InputError(f"There is nothing to learn: {target.name!r} is always {only[:40]!r}.")
    X, t = X[:, rows], np.array(targets)
    is_target_early = table.columns[-1] is not target and not table.has_header
    fields = {
        "input_names": [column.name for column in inputs],
        "target_name": target.name,
        "inputs": X,
        "targets": t,
        "classes": classes,
        "categories": categories if any(categories) else (),
        "image_side": side,
        "has_copies": has_copies(X.T, t),
        "table_width": len(table.columns) if is_target_early else 0,
    }
    data = validated(TableData, fields)
    return Reading(data, len(dropped), (*notes, *_row_notes(data)))


def _input(
    table: Table, column: Column, notes: list[str], is_pixel: bool
) -> tuple[Array, list[str]]:
    """Its numbers; or the index of each row's category, and the categories."""
    if column.is_numeric or not column.distinct:
        return measurements(table, column, notes, keeps_outliers=is_pixel), []
    if len(column.distinct) > limits.INPUTS or max(map(len, column.distinct)) > limits.NAME_LENGTH:
        raise InputError(
            f"{column.name[:40]!r} has too many different texts, or too long ones, to be an input."
        )
    labels = table.labels(column)
    categories = list(dict.fromkeys(labels.values()))
    indices = {cell: categories.index(label) for cell, label in labels.items()}
    return np.array([indices.get(cell) for cell in column.cells], float), categories


def _row_notes(data: TableData) -> Iterator[str]:
    gaps = np.isnan(data.inputs).sum(axis=1)
    counts = [
        f"{n:,} in {name[:40]!r}" for name, n in zip(data.input_names, gaps, strict=True) if n
    ]
    if counts:
        more = f", and more in {counted(len(counts) - 10, 'other column')}" * (len(counts) > 10)
        yield (
            "Missing inputs are filled in with the column's median or commonest text: "
            f"{', '.join(counts[:10])}{more}."
        )
    if data.has_copies:
        copies = len(data.targets) - len(np.unique(first_equal_rows(data.inputs.T, data.targets)))
        yield (
            f"The table has {counted(copies, 'repeated row')}. "
            "Equal rows are trained on together or held out together."
        )


def _classes(
    target: Column, written: list[str], labels: dict[str, str]
) -> tuple[list[str], list[int]]:
    """The classes that occur, and the index of each row's."""
    occurring = {labels[cell] for cell in written}
    if len(occurring) > limits.CLASSES:
        raise InputError(
            f"{target.name!r} has {len(occurring):,} different labels, and the limit is "
            f"{limits.CLASSES} classes. Choose another target."
        )
    if len(longest := max(occurring, key=len)) > limits.NAME_LENGTH:
        raise InputError(
            f"The label {longest[:40]!r} is longer than the limit of {limits.NAME_LENGTH} "
            "characters. Choose another target."
        )
    classes = [label for label in dict.fromkeys(labels.values()) if label in occurring]
    return classes, [classes.index(labels[cell]) for cell in written]


def _label_notes(written: list[str], labels: dict[str, str]) -> list[str]:
    """Notes on respelt labels, and on classes of one row, which are often typing errors."""
    sizes = Counter(labels[cell] for cell in written)
    lone = [label for label, size in sizes.items() if size == 1 and max(sizes.values()) > 3]
    respelt = [(cell, label) for cell, label in labels.items() if cell != label]
    return [
        *(f"The label {cell[:40]!r} is read as {label[:40]!r}." for cell, label in respelt),
        *(f"Only one row has the class {label[:40]!r}." for label in lone),
    ]
