"""The columns to train on. Unless the user chooses, every useful one is an input."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from playground.errors import InputError
from playground.experiment import limits
from playground.files.tables import kinds
from playground.files.tables.table import Column, Table, listed
from playground.files.tables.target import guess_target

# Why a column is left out. Those in the second group are used if there is no other input.
CONSTANT, TEXT = "never varying", "text with too many different values"
ID, FLAG = "an id", "a mark of training and test rows"
COUNT, SERIAL, COPY = "a count of the rows", "probably an id", "a copy of the target"


class Choice(NamedTuple):
    inputs: list[Column]
    target: Column
    has_classes: bool
    notes: list[str]


def columns_to_train_on(
    table: Table, input_names: Sequence[str] | None, target_name: str | None, task: str | None
) -> Choice:
    inputs = [table.column(name) for name in input_names or ()]
    if target_name is None:
        target, notes = guess_target(table, inputs)
    else:
        target, notes = table.column(target_name), []
    if len({*inputs, target}) <= len(inputs):
        raise InputError("The inputs and the target must be different columns.")
    others = [column for column in table.columns if column is not target]
    if inputs:
        left_out = {column: "not chosen" for column in others if column not in inputs}
    else:
        left_out = _useless(table, others, target)
        inputs = [column for column in others if column not in left_out]
    notes += _notes(left_out)
    if not inputs:
        lack = f"No column is left to predict {target.name[:40]!r} from."
        raise InputError(" ".join([lack, *_notes(left_out)]))
    if len(inputs) > limits.INPUTS:
        raise InputError(
            f"The table has {len(inputs):,} inputs, and the limit is {limits.INPUTS}. Choose fewer."
        )
    # Over one input, a few whole numbers are more likely the heights of a curve than classes.
    is_curve = len(inputs) == 1 and target.is_numeric and len(target.distinct) > 2
    has_classes = (
        task == "classification" if task else kinds.holds_classes(table, target) and not is_curve
    )
    return Choice(inputs, target, has_classes, notes)


def image_side(columns: Sequence[Column]) -> int:
    """Columns that are named as pixels, and fill a square, are an image. Otherwise this is 0."""
    side = math.isqrt(len(columns))
    are_pixels = all(c.name.lower().startswith("pixel") and c.is_numeric for c in columns)
    return side if are_pixels and side > 2 and side**2 == len(columns) else 0


def _useless(table: Table, columns: list[Column], target: Column) -> dict[Column, str]:
    reasons = {c: reason for c in columns if (reason := _objection(table, c, target))}
    if image_side([c for c in columns if reasons.get(c) in (None, CONSTANT)]):
        return {column: reason for column, reason in reasons.items() if reason != CONSTANT}
    for spared in (COUNT, SERIAL, COPY):
        if len(reasons) == len(columns):
            reasons = {column: reason for column, reason in reasons.items() if reason != spared}
    return reasons


def _objection(table: Table, column: Column, target: Column) -> str | None:
    if kinds.is_constant(column):
        return CONSTANT
    if kinds.is_id(column):
        return ID
    if kinds.is_free_text(table, column):
        return TEXT
    if kinds.is_split_flag(table, column):
        return FLAG
    if kinds.counts_rows(column) and not kinds.holds_years(column):
        # Hours count up too. Beside classes, a count would give away a sorted file's order.
        may_be_measured = table.has_header and not kinds.holds_classes(table, target)
        return None if may_be_measured and kinds.explained_share(table, target, [column]) else COUNT
    if kinds.may_be_id(table, column) and (
        kinds.rises_without_a_name(table, column)
        or not kinds.explained_share(table, target, [column])
    ):
        return SERIAL
    return COPY if kinds.is_copy(table, column, target) else None


def _notes(left_out: dict[Column, str]) -> list[str]:
    by_reason = defaultdict(list)
    for column, reason in left_out.items():
        by_reason[reason].append(column)
    return [f"Left out, as {reason}: {listed(columns)}." for reason, columns in by_reason.items()]
