"""Which column of a table is the target, when the user has not said."""

from collections.abc import Iterator

from playground.errors import InputError
from playground.experiment.matching import folded
from playground.files.tables import kinds
from playground.files.tables.table import Column, Table, listed

TARGET_NAMES = ("target", "label", "outcome", "survived", "class", "species", "diagnosis")
AMOUNT_NAMES = ("sales", "salary", "price")
MOST_RIVALS = 4
WELL = 0.3  # a share of the variance


def guess_target(table: Table, inputs: list[Column]) -> tuple[Column, list[str]]:
    """The likeliest target, and a note that names the other candidates."""
    others = [column for column in table.columns if column not in inputs]
    named = list(_named(table, others))
    free = [column for column in others if _may_be_target(table, column)]
    candidates = list(dict.fromkeys([*named, *_by_place(table, free)]))
    # For want of another: a count, a column such as cluster_id, or one that a message must name.
    candidates = candidates or [c for c in others[::-1] if c is not table.columns[0] or inputs]
    if not candidates:
        raise InputError(
            f"Training needs an input and a target. The table has: {listed(table.columns)}."
        )
    target = candidates[0] if named or not free else _explained(table, candidates, free, inputs)
    if target.is_numeric and not named:  # names make better labels than their codes do
        words = (c for c in free if not c.is_numeric and kinds.is_copy(table, c, target))
        target = next(words, target)
    rivals = [column for column in candidates if column is not target][:MOST_RIVALS]
    also = f" It could also be: {listed(rivals)}." if rivals else ""
    return target, [f"The target {target.name[:40]!r} is a guess.{also}"]


def _named(table: Table, columns: list[Column]) -> Iterator[Column]:
    # A column "y" is the target, unless a column "x" shows that it is a coordinate.
    is_curve = sum(not kinds.is_id(column) for column in table.columns) == 2
    has_x = any(folded(column.name) == "x" for column in table.columns)
    for name in TARGET_NAMES if has_x and not is_curve else (*TARGET_NAMES, "y"):
        for column in columns:
            if folded(column.name) in (name, f"{name} id") and not _holds_names(column):
                yield column


def _holds_names(column: Column) -> bool:
    """Repeated words are classes, even if too many. Words that never repeat are names or dates."""
    most = min(max(10, len(column.cells) / 2), 100, max(len(column.cells) - 1, 4))
    return not column.is_numeric and len(column.distinct) > most


def _may_be_target(table: Table, column: Column) -> bool:
    if kinds.is_id(column) or kinds.is_split_flag(table, column) or _holds_names(column):
        return False
    if kinds.counts_rows(column) and not (table.has_header and column is table.columns[-1]):
        return False
    if kinds.may_be_id(table, column) and len(table.columns) > 2:
        return False
    return bool(column.distinct) and not kinds.holds_years(column)


def _by_place(table: Table, free: list[Column]) -> Iterator[Column]:
    """A target stands at one end of a table. The likeliest comes first."""
    if not free:
        return
    numbers = [column for column in free if column.is_numeric and not kinds.is_constant(column)]
    if len(numbers) > 2:
        free = [column for column in free if not kinds.is_constant(column)]
        free = [column for column in free if not kinds.is_free_text(table, column)]
    first, last = free[0], free[-1]
    classes = [
        column
        for column in free
        if kinds.holds_classes(table, column)
        and (column is last or kinds.has_few_labels(table, column) or len(numbers) <= 2)
    ]
    if last in classes and (last.is_numeric or kinds.holds_answers(table, last)):
        yield last
    if first is not table.columns[0] and kinds.holds_answers(table, first):  # it follows an id
        yield first
    for name in AMOUNT_NAMES:
        yield from (column for column in numbers if folded(column.name) == name)
    if last in classes:
        yield last
    # Under a header, a few whole numbers in the first column are as likely a count of bedrooms.
    is_count = first.is_numeric and table.has_header and len(first.distinct) > 2
    if first in classes and not is_count:
        yield first
    if len(numbers) == 2:
        yield from (column for column in numbers if folded(column.name) == "y")
    yield from numbers[-1:]
    yield first
    yield from reversed(classes)


def _explained(
    table: Table, candidates: list[Column], free: list[Column], inputs: list[Column]
) -> Column:
    """A guess that is unrelated to the other numbers gives way to one that they explain well."""
    guess = candidates[0]
    if guess is free[-1] and kinds.holds_classes(table, guess):
        return guess
    numbers = [column for column in inputs or free if column.is_numeric]
    for rival in candidates[1:MOST_RIVALS]:
        rest = [column for column in numbers if column not in (guess, rival)]
        is_at_stake = rival is free[-1] or not rival.is_numeric
        if (
            is_at_stake
            and (rival.is_numeric or kinds.has_few_labels(table, rival))
            and (guess.is_numeric or kinds.has_few_labels(table, guess))
            and kinds.explained_share(table, rival, rest) > WELL
            and not kinds.explained_share(table, guess, rest)
        ):
            return rival
    return guess
