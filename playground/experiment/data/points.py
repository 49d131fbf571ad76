"""A data set, and its split into training and held-out points."""

import math
from dataclasses import dataclass

import numpy as np

from playground.engine.arrays import Array

# For each input, the texts that it can hold, or none for a number. Empty if all are numbers.
Categories = tuple[tuple[str, ...], ...]
CHANCE = 4  # rows repeat by chance if they use over one in so many of the possible combinations


@dataclass(frozen=True, slots=True)
class Points:
    inputs: Array  # points × inputs, in the data's own units; NaN where one is missing
    targets: Array  # one a point: the index of its class, or the value to predict
    classes: tuple[str, ...] = ()  # empty for regression
    input_names: tuple[str, ...] = ("x1", "x2")
    target_name: str = "t"
    categories: Categories = ()
    image_side: int = 0  # if the inputs are the pixels of a square image, row after row
    has_copies: bool = False  # equal rows are one observation, so the split must not part them

    @property
    def fit_a_plane(self) -> bool:
        """Two numbers, or one in a regression: one picture then shows all that a network does."""
        count = len(self.input_names)
        return not self.categories and (count == 2 or (count == 1 and not self.classes))


def held_out(points: Points, share: float, rng: np.random.Generator) -> Array:
    """Which points to keep from training: this share of each class, but never all of one."""
    groups = points.targets if points.classes else np.zeros(len(points.targets))
    rows = np.arange(len(groups))
    originals = first_equal_rows(points.inputs, points.targets) if points.has_copies else rows
    chosen = np.zeros(len(groups), bool)
    for group in np.unique(groups):
        members = rng.permutation(np.flatnonzero((groups == group) & (originals == rows)))
        chosen[members[: min(round(share * len(members)), len(members) - 1)]] = True
    return chosen[originals]


def first_equal_rows(inputs: Array, targets: Array) -> Array:
    """For each row, the number of the first row that is equal to it."""
    first: dict[bytes, int] = {}
    rows = np.column_stack([inputs, targets]) + 0.0  # which turns −0 into 0
    return np.array([first.setdefault(row.tobytes(), number) for number, row in enumerate(rows)])


def has_copies(inputs: Array, targets: Array) -> bool:
    """Are some rows equal, though the inputs take too many values for that to be chance?"""
    different = len(np.unique(first_equal_rows(inputs, targets)))
    if different == len(targets):
        return False
    return math.prod(len(np.unique(column)) for column in inputs.T) > CHANCE * different
