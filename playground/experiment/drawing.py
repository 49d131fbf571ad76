"""Points that a student has added to the data, or erased from it."""

from typing import Annotated

import numpy as np
from pydantic import Field

from playground.engine.arrays import Array
from playground.engine.settings import Range
from playground.errors import InputError
from playground.experiment import limits
from playground.experiment.data.points import Points
from playground.experiment.validation import Record, Within

Coordinate = Annotated[
    float, Within("A drawn point's input", Range(-limits.MAGNITUDE, limits.MAGNITUDE))
]
MOST_POINTS = limits.TABLE_ROWS + limits.DRAWN_POINTS
ClassIndex = Annotated[int, Within("A drawn point's class", Range(0, limits.CLASSES - 1))]
PointNumber = Annotated[int, Within("An erased point's number", Range(0, MOST_POINTS - 1))]


class Drawing(Record):
    added: tuple[tuple[Coordinate, Coordinate, ClassIndex], ...] = Field(
        default=(),
        max_length=limits.DRAWN_POINTS,
        fail_fast=True,
        description="Two inputs and the index of a class.",
    )
    erased: tuple[PointNumber, ...] = Field(
        default=(),
        max_length=MOST_POINTS,
        fail_fast=True,
        description="Points by number: the data's own count from 0, and the added ones follow.",
    )

    def then(self, *later: Drawing) -> Drawing:
        added = tuple(point for drawing in (self, *later) for point in drawing.added)
        erased = {number for drawing in (self, *later) for number in drawing.erased}
        if len(added) > limits.DRAWN_POINTS:
            raise InputError(f"Up to {limits.DRAWN_POINTS:,} points can be drawn.")
        return Drawing.model_construct(added=added, erased=tuple(sorted(erased)))

    def without_erased(self, own_points: int) -> Drawing:
        """The added points that are left. Only those can be carried over to other data."""
        erased, numbered = set(self.erased), enumerate(self.added, start=own_points)
        return Drawing(added=tuple(point for number, point in numbered if number not in erased))

    def split_at_class(self, classes: int) -> tuple[Drawing, Drawing]:
        """The added points of the first so many classes, and the others."""
        within = tuple(point for point in self.added if point[2] < classes)
        beyond = tuple(point for point in self.added if point[2] >= classes)
        return Drawing(added=within), Drawing(added=beyond)


def drawn_on(
    points: Points, is_held_out: Array, drawing: Drawing, holdout: float
) -> tuple[Array, Array, Array]:
    """The inputs, targets and held-out marks of all points by number, erased ones included."""
    count = len(drawing.added)
    if max(drawing.erased, default=0) >= len(points.targets) + count:
        raise InputError("The drawing erases a point that the data does not have.")
    is_changed = count or drawing.erased
    if (count and points.inputs.shape[1] != 2) or (is_changed and not points.fit_a_plane):
        raise InputError("Points can be drawn only on data of two inputs that are numbers.")
    if not count:
        return points.inputs, points.targets, is_held_out
    added = np.array(drawing.added)
    if added[:, 2].max() >= len(points.classes):
        raise InputError("A drawn point needs one of the data's classes.")
    # Of a share of 20%, every fifth one: where a point goes must not depend on later ones.
    also_held_out = np.diff(np.floor(np.arange(count + 1) * holdout + 1e-9)) > 0
    return (
        np.vstack([points.inputs, added[:, :2]]),
        np.append(points.targets, added[:, 2].astype(np.intp)),
        np.append(is_held_out, also_held_out),
    )
