"""The part of the input plane that is drawn, and the network's values on a grid over it."""

from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from playground.engine.arrays import Array
from playground.engine.network import Pass
from playground.experiment.data.slices import Slice
from playground.experiment.problem import Problem

BLOCK = 48 * 48  # points at once, which bounds the memory that a fine grid needs
SCATTER = 0.25  # of the distance between two categories


class Extent(NamedTuple):
    left: float
    right: float
    bottom: float
    top: float

    @classmethod
    def around(cls, inputs: Array) -> Extent:
        low, high = inputs.min(axis=0), inputs.max(axis=0)
        margin = 1.1 + 1 / len(inputs)  # a handful of points needs room around it
        reach = margin * np.where(high > low, (high - low) / 2, np.maximum(abs(high), 1))
        if reach.max() < 2 * reach.min():  # alike enough to share a scale, so circles stay round
            reach[:] = reach.max()
        (left, bottom), (right, top) = (low + high) / 2 - reach, (low + high) / 2 + reach
        return cls(float(left), float(right), float(bottom), float(top))

    def grid(self, side: int) -> Array:
        """The centres of side × side cells, row by row from the top left, as in an image."""
        along = (np.arange(side) + 0.5) / side
        x1 = self.left + along * (self.right - self.left)
        x2 = self.top - along * (self.top - self.bottom)
        return np.column_stack([np.tile(x1, side), np.repeat(x2, side)])


class Plane:
    """Over more than two inputs it is a slice: along `pair`, or along those that separate best.

    With one input, the target gives the height.
    """

    def __init__(self, problem: Problem, pair: tuple[int, int] | None = None) -> None:
        own, count = problem.points, len(problem.points.input_names)
        self.problem, self.is_curve = problem, count == 1 and not own.classes
        is_sound = pair and max(pair) < count and pair[0] != pair[1]
        self.slice = Slice.through(own, pair if is_sound else None) if count > 2 else None
        self.pair = self.slice.pair if self.slice else (0, 1)[:count]
        categories = own.categories or [()] * count
        self.axes = [(own.input_names[i], categories[i]) for i in self.pair]
        self.axes += [(own.target_name, own.classes)] * (count == 1)
        # From the data's own points, as drawing must not move the axes.
        self.extent = Extent.around(self.places(problem.encoder.filled(own.inputs), own.targets))
        self._passes = cache(partial(Pass, problem.network))
        self._blocks: dict[int, list[Array]] = {}

    def places(self, inputs: Array, targets: Array) -> Array:
        """Where points are drawn. Those of one category are scattered, so that all can be seen."""
        places = inputs[:, self.pair]
        places = places if len(self.pair) == 2 else np.column_stack([places, targets])
        has_categories = [bool(categories) for _, categories in self.axes]
        if any(has_categories):
            scatter = np.random.default_rng(0).uniform(-SCATTER, SCATTER, places.shape)
            places = places + scatter * has_categories
        return np.ascontiguousarray(places)

    def inputs_at(self, places: Array) -> Array:
        places = places.astype(float)
        for axis, (_, categories) in enumerate(self.axes):
            if categories:
                places[:, axis] = places[:, axis].round().clip(0, len(categories) - 1)
        return self.slice.inputs_at(places) if self.slice else places[:, : len(self.pair)]

    def features(self, side: int) -> Array:
        return self.problem.encoder.encode(self.inputs_at(self.extent.grid(side)))

    def read(self, side: int, pick: Callable[[Pass], Array]) -> Array:
        """The rows that `pick` takes from a forward pass, with a column for each cell."""
        if side not in self._blocks:
            X = self.features(side).astype(self.problem.network.w.dtype)
            self._blocks[side] = [X[:, i : i + BLOCK].copy() for i in range(0, side**2, BLOCK)]
        parts = []
        for block in self._blocks[side]:
            passes = self._passes(block.shape[1])
            passes.forward(block)
            parts.append(pick(passes).copy())
        return parts[0] if len(parts) == 1 else np.hstack(parts)
