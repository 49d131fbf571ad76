"""What a column is: an id, a count, a train/test flag, a set of classes or a measurement."""

import re
from statistics import median

import numpy as np

from playground.engine.arrays import Array
from playground.experiment import limits
from playground.experiment.matching import folded
from playground.files.tables.cells import is_year
from playground.files.tables.table import MOST_CATEGORIES, SAMPLE, Column, Table

ID_NAME = re.compile(
    r"(?i:(.*[ _.-])?id|index|idx|row|rownames|no\.?|nr\.?|#|unnamed: 0)|.*[a-z]I[dD]"
)
SERIAL_NAME = re.compile(r".*(id|no\.?|nr\.?|number|code|key)", re.IGNORECASE)
DECIMALS = re.compile(r"[-+]?\d*[.,]0*[1-9]\d*")
SPLIT_NAME = re.compile(r"(is|in) ?(train|training|test)|train(ing)?|(train|test) ?set|split|fold")
SPLIT_PART = re.compile(r"train(ing)?|test(ing)?|val(id|idation)?|dev|hold-?out")
TRUTHS = {"true", "false", "t", "f"}
ANSWERS = TRUTHS | {"yes", "no", "y", "n", 0, 1}
SHORTEST_COUNT = 5  # fewer rows than this can count up by chance
FEWEST_FOR_A_COPY = 8  # rows; in fewer, two columns can agree by chance
MOST_SPELLINGS = 4 * limits.CLASSES  # a class may be written in a few ways


def holds_classes(table: Table, column: Column) -> bool:
    """True for a column of words, of two different numbers, or of a few repeated whole ones."""
    if not column.is_numeric:
        return True
    if not has_few_labels(table, column) or column.unit:
        return False
    meanings = table.spellings(column)
    return len(meanings) == 2 or all(isinstance(m, str) or m.is_integer() for m in meanings)


def has_few_labels(table: Table, column: Column) -> bool:
    if len(set(column.cells[:SAMPLE])) > MOST_SPELLINGS or len(column.distinct) > MOST_SPELLINGS:
        return False
    count = len(table.spellings(column))
    return count == 2 or 2 < count <= min(limits.CLASSES, len(column.cells) - 1)


def holds_answers(table: Table, column: Column) -> bool:
    """0 and 1, yes and no, or true and false."""
    return has_few_labels(table, column) and table.spellings(column).keys() <= ANSWERS


def holds_years(column: Column) -> bool:
    return all(map(is_year, filter(None, column.cells)))


def is_constant(column: Column) -> bool:
    return len(set(column.cells[:SAMPLE])) < 10 and len(column.distinct) < 2


def is_free_text(table: Table, column: Column) -> bool:
    """True for names, dates and remarks: words that are too many or too long to be coded."""
    if column.is_numeric:
        return False
    if len(column.distinct) > 4 * MOST_CATEGORIES:
        return True
    is_long = any(len(cell) > limits.NAME_LENGTH for cell in column.distinct)
    most = min(MOST_CATEGORIES, max(2, len(column.cells) // 2))
    return is_long or len(table.spellings(column)) > most


def is_split_flag(table: Table, column: Column) -> bool:
    if not has_few_labels(table, column):
        return False
    name, values = folded(column.name), table.spellings(column).keys()
    if SPLIT_NAME.fullmatch(name) or (name == "test" and values <= TRUTHS):
        return True
    return all(SPLIT_PART.fullmatch(str(value)) for value in values)


def is_id(column: Column) -> bool:
    """Is it named like an id? An "index" or "NO" that holds decimals is a measurement instead."""
    is_named_so = (
        ID_NAME.fullmatch(column.name)
        or (column.is_unnamed_first and not holds_years(column))
        or (SERIAL_NAME.fullmatch(column.name) and _serial_numbers(column))
    )
    return bool(is_named_so) and not any(map(DECIMALS.fullmatch, column.cells[:SAMPLE]))


def may_be_id(table: Table, column: Column) -> bool:
    """True for a first column of different whole numbers that are long, or that only rise."""
    numbers = _serial_numbers(column) if column is table.columns[0] else []
    return bool(numbers) and (median(numbers) >= 10_000 or rises_without_a_name(table, column))


def rises_without_a_name(table: Table, column: Column) -> bool:
    numbers = [] if table.has_header or holds_years(column) else _serial_numbers(column)
    return bool(numbers) and numbers == sorted(set(numbers))


def is_copy(table: Table, column: Column, target: Column) -> bool:
    """Is it the same as the target, or does it have one value of its own for each class?"""
    if len(column.cells) < FEWEST_FOR_A_COPY:
        return False
    if not (has_few_labels(table, column) and has_few_labels(table, target)):
        return column.cells == target.cells
    ours, theirs = (
        {cell: meaning for meaning, alike in table.spellings(each).items() for cell in alike}
        for each in (column, target)
    )
    written = [(a, b) for a, b in zip(column.cells, target.cells, strict=True) if b in theirs]
    pairs = {(ours[a], theirs[b]) for a, b in set(written) if a in ours}
    is_one_to_one = len(pairs) == len({a for a, _ in pairs}) == len({b for _, b in pairs})
    return is_one_to_one and 2 <= len(pairs) <= len(written) / 2


def counts_rows(column: Column) -> bool:
    """Does it hold a run of whole numbers, each once, in any order?"""
    numbers = set(_serial_numbers(column))
    return bool(numbers) and len(numbers) == len(column.cells) == max(numbers) - min(numbers) + 1


def _serial_numbers(column: Column) -> list[int]:
    """Its numbers, if they are whole and nearly all different."""
    cells, first = column.cells, column.cells[:SAMPLE]
    if len(cells) < SHORTEST_COUNT or len(set(first)) < 0.85 * len(first):
        return []
    if not all(cell.isdecimal() and len(cell) < 19 for cell in cells):
        return []
    return list(map(int, cells)) if len(set(cells)) >= 0.85 * len(cells) else []


def explained_share(table: Table, target: Column, inputs: list[Column]) -> float:
    """The share of its variance that a linear fit explains, or 0 if chance could do as well."""
    rows = np.unique(np.linspace(0, len(table.lines) - 1, 1_000).astype(int))
    inputs = inputs[: min(30, len(rows) // 4)]
    if not inputs:
        return 0

    def centred(values: Array) -> Array:
        known = abs(values) < limits.MAGNITUDE
        values = np.where(known, values - values[known].mean() if known.any() else 0, 0)
        return values / (abs(values).max() or 1)

    def numbers(column: Column) -> Array:
        return centred(column.values(table.likeliest_mark(column))[rows])

    X = np.column_stack([numbers(column) for column in inputs])
    if has_few_labels(table, target):
        cells = np.array([target.cells[row][: limits.NAME_LENGTH] for row in rows])
        T = np.column_stack([centred(1.0 * (cells == cell)) for cell in np.unique(cells)])
    else:
        T = numbers(target)[:, None]
    fitted = X @ np.linalg.lstsq(X, T, rcond=1e-9)[0]
    share = float((fitted**2).sum() / ((T**2).sum() or 1))
    # By chance, rows × share is about χ² with one degree of freedom for each input.
    return share if len(rows) * share > len(inputs) + 4 * (2 * len(inputs)) ** 0.5 else 0
