"""A table's columns as numbers, with NaN for what is missing or is only a code for that."""

import re

import numpy as np

from playground.engine.arrays import Array
from playground.experiment import limits
from playground.files.tables.table import Column, Table
from playground.wording import counted

NINES = re.compile(r"-?99+(\.9+)?")
# How many times the range of the other values must lie between them and an outlier.
FAR, FAR_FOR_NINES = 20, 2
FEWEST_ROWS, RARE = 20, 0.02


def measurements(
    table: Table, column: Column, notes: list[str], keeps_outliers: bool = False
) -> Array:
    """What the user might not expect of this reading is added to the notes."""
    numbers = table.numbers(column)
    for row in np.flatnonzero(abs(numbers) > limits.MAGNITUDE).tolist():
        raise table.fault(column, row, f"is past the limit of ±{limits.MAGNITUDE:g}.")
    if column.factor != 1:
        notes.append(f"In {column.name[:40]!r}, a percentage is read as a share: 2% is 0.02.")
    if keeps_outliers or not (far := _outliers(numbers)).any():
        return numbers
    more = f" So is the like in {counted(far.sum() - 1, 'more row')}." if far.sum() > 1 else ""
    problem = f"is so far from the other values that it is read as missing.{more}"
    notes.append(str(table.fault(column, int(far.argmax()), problem)))
    return np.where(far, np.nan, numbers)


def _outliers(numbers: Array) -> Array:
    """Where a code such as 99999 stands. Scaling would squeeze all other values into one."""
    values, counts = np.unique(numbers[~np.isnan(numbers)], return_counts=True)
    rows, ends = counts.sum(), min(3, len(values) // 4)
    if rows < FEWEST_ROWS or not ends:
        return np.zeros(len(numbers), bool)
    low, high = values[ends], values[-ends - 1]
    outer = [*range(ends), *range(-ends, 0)]
    codes = []
    for i in sorted(outer, key=lambda i: abs(values[i] - (low + high) / 2)):
        gap = max(low - values[i], values[i] - high) / (high - low)
        is_code = (
            NINES.fullmatch(f"{values[i]:.15g}") and counts[i] < rows / 2 and gap > FAR_FOR_NINES
        )
        if is_code or (gap > FAR and counts[i] <= max(2, RARE * rows)):
            codes.append(values[i])
        else:
            low, high = min(low, values[i]), max(high, values[i])
    return np.isin(numbers, codes)
