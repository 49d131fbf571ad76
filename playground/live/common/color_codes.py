"""Values as signed bytes, -127 to 127, which the page turns into colours."""

import numpy as np

from playground.engine.activations import sigmoid
from playground.engine.arrays import Array, constant
from playground.engine.outputs import LINEAR
from playground.experiment.problem import Problem

FULL = constant(127)
# A lead travels as 18 asinh(8 lead): finely near the boundary, where it is 0, and coarsely far off.
STRETCH, CODES_PER_UNIT = constant(8), constant(18)
LEADS = np.sinh(np.arange(128) / CODES_PER_UNIT) / STRETCH


def _clipped(codes: Array) -> Array:
    return np.minimum(np.maximum(codes, -FULL), FULL)


def as_bytes(codes: Array) -> Array:
    return np.rint(_clipped(codes)).astype(np.int8)


def unit_codes(V: Array) -> tuple[Array, Array]:
    """A row for each unit, and the value that its full colour stands for: 1, or its largest."""
    full = np.maximum(abs(V).max(axis=1, keepdims=True), 1)
    return np.rint(V * (FULL / full)).astype(np.int8), full[:, 0]


class ColorCoder:
    """The prediction in each cell of the plane, from the last layer's sums Z."""

    def __init__(self, problem: Problem) -> None:
        self.problem, self.classes = problem, len(problem.points.classes)
        low, high = float(problem.T.min()), float(problem.T.max())
        if low < 0 < high and problem.target_center == 0:  # the neutral colour then means zero
            low, high = -max(-low, high), max(-low, high)
        self.middle, self.reach = (low + high) / 2, (high - low) / 2 or 1

    def __call__(self, Z: Array) -> dict[str, Array]:
        if not self.classes:
            return {"codes": as_bytes((Z[0] - self.middle) * (127 / self.reach))}
        if self.classes == 2:
            return {"codes": self._coded(Z[0] if len(Z) == 1 else Z[1] - Z[0])}
        best, second = Z[0], np.full_like(Z[0], -np.inf)
        winners = np.zeros(Z.shape[1], np.uint8)
        for index, z in enumerate(Z[1:], start=1):
            winners[z > best] = index
            best, second = np.maximum(best, z), np.maximum(second, np.minimum(best, z))
        return {"codes": self._coded(best - second), "winners": winners}

    @staticmethod
    def _coded(lead: Array) -> Array:
        """The lead is how far the winning class's sum is ahead. Its sign survives rounding."""
        codes = CODES_PER_UNIT * np.arcsinh(STRETCH * lead)
        return np.ceil(_clipped(codes)).astype(np.int8)

    def key(self) -> dict[str, object]:
        """What a code means: the depth of its colour, its lead, and the legend's words."""
        problem = self.problem
        if not self.classes:
            ends = self.middle + self.reach * np.array([-1, 0, 1])
            legend = ends * problem.target_scale + problem.target_center
            title = f"predicted {problem.points.target_name}"
            return {"depths": np.arange(128) / 127, "title": title, "ticks": legend.tolist()}
        if problem.network.output is LINEAR and len(problem.T) == 1:
            depths, title, ticks = np.minimum(LEADS, 1), "output y", [-1.0, 0, 1]
        else:
            depths, ticks = 2 * sigmoid(LEADS) - 1, [0, 0.5, 1]
            title = f"y: probability of class {problem.points.classes[1]}"
        if self.classes > 2:
            title, ticks = "fainter where two classes are close", []
        return {"depths": depths, "leads": LEADS, "title": title, "ticks": ticks}
