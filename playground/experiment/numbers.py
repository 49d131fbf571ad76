"""A table's numbers as fields of a record: read-only arrays in memory, and lists in JSON."""

from functools import partial
from typing import Annotated, Any

import numpy as np
from pydantic import PlainSerializer, PlainValidator, WithJsonSchema

from playground.engine.arrays import Array
from playground.errors import InputError
from playground.experiment import limits


def _as_array(what: str, dimensions: int, given: Any) -> Array:
    try:
        numbers = np.array(given, float, order="C")
    except TypeError, ValueError, OverflowError:
        numbers = np.empty(())
    if numbers.ndim != dimensions:
        form = "a list of numbers" if dimensions == 1 else "columns of numbers, of one length"
        raise InputError(f"The table's {what} must be {form}.")
    if not 2 <= (rows := numbers.shape[-1]) <= limits.TABLE_ROWS:
        raise InputError(f"A table needs from 2 to {limits.TABLE_ROWS:,} rows, not {rows:,}.")
    if (numbers > limits.MAGNITUDE).any() or (numbers < -limits.MAGNITUDE).any():
        raise InputError(f"The table's {what} hold a number past ±{limits.MAGNITUDE:g}.")
    numbers.flags.writeable = False
    return numbers


def _as_lists(numbers: Array) -> list[Any]:
    """A missing number is None. Whole numbers lose their ".0", which may be half of a file."""
    if numbers.ndim > 1:
        return list(map(_as_lists, numbers))
    values = numbers.astype(object)
    is_whole = (numbers == numbers.round()) & (abs(numbers) < 1e15)
    values[is_whole] = numbers[is_whole].astype(np.int64)
    values[np.isnan(numbers)] = None
    return values.tolist()


def _column_schema(kind: str | list[str]) -> dict[str, Any]:
    number = {"type": kind, "minimum": -limits.MAGNITUDE, "maximum": limits.MAGNITUDE}
    return {"type": "array", "items": number, "minItems": 2, "maxItems": limits.TABLE_ROWS}


# Anything that numpy makes an array of may be given. A record then holds an array.
Targets = Annotated[
    Any,
    PlainValidator(partial(_as_array, "targets", 1)),
    PlainSerializer(_as_lists),
    WithJsonSchema(_column_schema("number")),
]
InputColumns = Annotated[
    Any,
    PlainValidator(partial(_as_array, "inputs", 2)),
    PlainSerializer(_as_lists),
    WithJsonSchema({"type": "array", "items": _column_schema(["number", "null"])}),
]
