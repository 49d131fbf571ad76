"""From a table to the data of an experiment: the inputs and target of each complete row."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from playground.engine.arrays import Array
from playground.errors import InputError
from playground.experiment import limits
from playground.experiment.sources import TableData
from playground.experiment.validation import validated
from playground.files.tables.columns import columns_to_train_on
from playground.files.tables.table import Column, Table, listed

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
    inputs, target, has_classes = columns_to_train_on(table, input_names, target_name, task)
    X = np.array([bounded_numbers(table, column) for column in inputs])
    labels = table.labels(target) if has_classes else {}
    if has_classes:
        has_target = np.array([cell in labels for cell in target.cells])
    else:
        values = bounded_numbers(table, target)
        has_target = ~np.isnan(values)
    whole = has_target & ~np.isnan(X).any(axis=0)
    rows, dropped = np.flatnonzero(whole).tolist(), np.flatnonzero(~whole).tolist()
    if len(rows) < 2:
        raise InputError(
            f"Fewer than two rows have a value in each of {listed([*inputs, target])}."
        )

    notes = list(table.notes)
    if dropped:
        line = table.lines[dropped[0]]
        notes.append(f"Rows that lack a value are dropped; the first is on line {line}.")
    if has_classes:
        written = [target.cells[row] for row in rows]
        classes, targets = _classes(target, written, labels)
        notes.extend(_label_notes(written, labels))
    else:
        classes, targets = [], values[rows].tolist()
    if len(set(targets)) == 1:
        only = target.cells[rows[0]]
        raise InputError(f"There is nothing to learn: {target.name!r} is always {only[:40]!r}.")
    fields = {
        "input_names": [column.name for column in inputs],
        "target_name": target.name,
        "inputs": X[:, rows].tolist(),
        "targets": targets,
        "classes": classes,
    }
    return Reading(validated(TableData, fields), len(dropped), tuple(notes))


def bounded_numbers(table: Table, column: Column) -> Array:
    numbers = table.numbers(column)
    for row in np.flatnonzero(abs(numbers) > limits.MAGNITUDE).tolist():
        raise table.fault(column, row, f"is past the limit of ±{limits.MAGNITUDE:g}.")
    return numbers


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
