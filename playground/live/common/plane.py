"""The part of the input plane that is drawn, and the network's values on a grid over it."""

from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from playground.engine.arrays import Array
from playground.engine.network import Pass
from playground.errors import InputError
from playground.experiment.data.slices import Slice
from playground.experiment.problem import Problem

BLOCK = 48 * 48  # points at once, which bounds the memory that a fine grid needs


class Extent(NamedTuple):
    left: float
    right: float
    bottom: float
    top: float

    @classmethod
    def around(cls, inputs: Array) -> "Extent":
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


def places(inputs: Array, targets: Array) -> Array:
    """Where points are drawn. With one input, the target gives the height."""
    return inputs if inputs.shape[1] == 2 else np.column_stack([inputs, targets])


def require_drawable(problem: Problem) -> None:
    """The live pages draw a plane over two numbers, or a regression's curve over one."""
    points = problem.points
    count = len(points.input_names)
    if count > 2 or points.categories or (count == 1 and points.classes):
        raise InputError(
            "This page draws two inputs that are numbers, or one in a regression. "
            "The train command takes any number."
        )


class Plane:
    """Over more than two inputs it is a slice: along `pair`, or along those that separate best."""

    def __init__(self, problem: Problem, pair: tuple[int, int] | None = None) -> None:
        own = problem.points  # drawing must not move the axes
        self.problem, self.inputs = problem, min(len(own.input_names), 2)
        self.slice = Slice.through(own, pair) if len(own.input_names) > 2 else None
        self.extent = Extent.around(self.places(problem.encoder.filled(own.inputs), own.targets))
        self._passes = cache(partial(Pass, problem.network))
        self._blocks: dict[int, list[Array]] = {}

    def places(self, inputs: Array, targets: Array) -> Array:
        return inputs[:, self.slice.pair] if self.slice else places(inputs, targets)

    def inputs_at(self, places: Array) -> Array:
        return self.slice.inputs_at(places) if self.slice else places[:, : self.inputs]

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
