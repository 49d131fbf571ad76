"""Which columns of a table are the inputs and the target, when the user has not chosen them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from playground.errors import InputError
from playground.experiment import limits
from playground.files.tables.cells import NO_LABEL, folded
from playground.files.tables.table import SAMPLE, Column, Table, listed

TARGET_NAMES = ("class", "label", "target", "species", "outcome")
ID_NAME = re.compile(
    r"(?i:(.*[ _.-])?id|index|idx|row|rownames|no\.?|nr\.?|#|unnamed: 0)|.*[a-z]I[dD]"
)
DECIMALS = re.compile(r"[-+]?\d*[.,]0*[1-9]\d*")
SHORTEST_COUNT = 5  # fewer rows than this can count up by chance
MOST_SPELLINGS = 4 * limits.CLASSES  # a class may be written in a few ways


def columns_to_train_on(
    table: Table, input_names: Sequence[str] | None, target_name: str | None, task: str | None
) -> tuple[list[Column], Column, bool]:
    """The inputs, the target, and whether it holds classes."""
    inputs = [table.column(name) for name in input_names or ()]
    target = _guess_target(table, inputs) if target_name is None else table.column(target_name)
    has_classes = task == "classification" if task else holds_classes(table, target)
    needs_two = has_classes and (task is not None or not target.is_numeric)
    if not inputs:
        others = [column for column in table.columns if column is not target]
        constant_last = sorted(others, key=_is_constant)
        inputs = _first_measurements(constant_last, fewest=2 if needs_two else 1, most=2)
        inputs.sort(key=others.index)
    if len(inputs) > 2:
        raise InputError(f"Choose one input or two, not {len(inputs)}.")
    if len(inputs) < (2 if needs_two else 1):
        needed = "Classes need two columns" if needs_two else "The input must be a column"
        raise InputError(
            f"{needed} of numbers, other than an id and the target {target.name[:40]!r}. "
            f"The table has: {listed(table.columns)}."
        )
    if len({*inputs, target}) <= len(inputs):
        raise InputError("The inputs and the target must be different columns.")
    return inputs, target, has_classes and len(inputs) == 2


def columns_to_predict_from(table: Table, input_names: Sequence[str]) -> list[Column]:
    """The columns named like the model's inputs, or else the first numeric columns."""
    named = {name: table.find(name) for name in input_names}
    found = [column for column in named.values() if column]
    if len(found) == len(input_names):
        return found
    if found and table.has_header and None in named.values():
        # It looks like the model's own kind of table, so its other columns measure other things.
        missing = next(name for name, column in named.items() if not column)
        raise InputError(
            f"The table has the model's input {found[0].name!r}, but not {missing!r}. "
            f"Choose the inputs from: {listed(table.columns)}."
        )
    count = len(input_names)
    if len(found := _first_measurements(table.columns, fewest=count, most=count)) < count:
        raise InputError(
            f"The model needs numbers for {' and '.join(map(repr, input_names))}. "
            f"The table has: {listed(table.columns)}."
        )
    return found


def holds_classes(table: Table, column: Column) -> bool:
    """True for a column of words, of two different numbers, or of a few repeated whole ones."""
    if not column.is_numeric:
        return True
    if not _has_few_labels(table, column):
        return False
    meanings = table.spellings(column)
    return len(meanings) == 2 or all(isinstance(m, str) or m.is_integer() for m in meanings)


def _guess_target(table: Table, inputs: list[Column]) -> Column:
    for column in _likely_targets(table, inputs):
        return column
    raise InputError(
        f"Training needs an input and a target. The table has: {listed(table.columns)}."
    )


def _likely_targets(table: Table, inputs: list[Column]) -> Iterator[Column]:
    """The columns that could be the target, the likeliest first."""
    others = [column for column in table.columns if column not in inputs]
    # A column "y" is the target, unless a column "x" shows that it is a coordinate.
    for name in TARGET_NAMES if table.find("x") else (*TARGET_NAMES, "y"):
        yield from (column for column in others if folded(column.name) in (name, f"{name} id"))

    free = [column for column in others if not _is_id(column)]
    numeric = [column for column in free if column.is_numeric]
    if not inputs and len(numeric) <= 2:
        words = [column for column in free if not column.is_numeric]
        yield from (column for column in reversed(words) if _has_few_labels(table, column))
        # Repeated words are classes, even if too many. Words that never repeat are names or dates.
        yield from (c for c in words if c is free[-1] or 2 < len(c.distinct) <= len(c.cells) / 2)
    if len(inputs) == 1 or (not inputs and len(numeric) <= 2):  # a curve
        yield from (column for column in numeric if folded(column.name) == "y")
        yield from (column for column in reversed(numeric) if not _counts_rows(column))
        yield from reversed(numeric)
    free = [column for column in free if not _counts_rows(column)] or free
    few = [column for column in free if _has_few_labels(table, column)]
    yield from (column for column in few if column is free[-1] and not _holds_years(column))
    yield from (column for column in few if not column.is_numeric)
    # Under a header, a few whole numbers in the first column are as likely a count of bedrooms.
    if free and free[0] in few and (len(free[0].distinct) == 2 or not table.has_header):
        yield free[0]
    yield from (column for column in reversed(free) if column.is_numeric)
    yield from reversed(free)
    yield from (c for c in others if _is_id(c) and _has_few_labels(table, c))  # as in cluster_id


def _first_measurements(columns: Iterable[Column], fewest: int, most: int) -> list[Column]:
    """The first numeric columns. One that counts up, as years do, is used only if needed."""
    numeric = [column for column in columns if column.is_numeric and not _is_id(column)]
    measurements = list(islice((column for column in numeric if not _counts_rows(column)), most))
    return (measurements if len(measurements) >= fewest else numeric)[:most]


def _has_few_labels(table: Table, column: Column) -> bool:
    if len(column.distinct) > MOST_SPELLINGS:
        return False
    count = len(table.spellings(column))
    return count == 2 or 2 < count <= min(limits.CLASSES, len(column.cells) - 1)


def _is_constant(column: Column) -> bool:
    values = (cell for cell in filter(None, column.cells) if cell.lower() not in NO_LABEL)
    first = next(values, None)
    return all(cell == first for cell in values)


def _is_id(column: Column) -> bool:
    """Is it named like an id? An "index" or "NO" that holds decimals is a measurement instead."""
    is_named_so = ID_NAME.fullmatch(column.name) or (
        column.is_unnamed_first and not _holds_years(column)
    )
    return bool(is_named_so) and not any(map(DECIMALS.fullmatch, column.cells[:SAMPLE]))


def _counts_rows(column: Column) -> bool:
    """Does it hold a run of whole numbers, each once, in any order?"""
    cells = column.cells
    if len(cells) < SHORTEST_COUNT or len(set(cells[:SAMPLE])) < len(cells[:SAMPLE]):
        return False
    if not all(cell.isdecimal() and len(cell) < 20 for cell in cells):
        return False
    numbers = set(map(int, cells))
    return len(numbers) == len(cells) == max(numbers) - min(numbers) + 1


def _holds_years(column: Column) -> bool:
    return all(re.fullmatch(r"(19|20)\d\d", cell) for cell in column.distinct)
