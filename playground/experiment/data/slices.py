"""A plane through data of many inputs: which two it shows, and where it holds the others."""

from dataclasses import dataclass

import numpy as np

from playground.engine.arrays import Array
from playground.experiment.data.features import typical_values
from playground.experiment.data.points import Points

GRIDS = 3, 4, 5  # bins along an input; on one grid alone, the lines may fall badly
SAMPLE = 2_000  # points


@dataclass(frozen=True, slots=True)
class Slice:
    pair: tuple[int, int]  # the inputs across and up
    held: tuple[float, ...]  # every input's median, or its commonest category

    @classmethod
    def through(cls, points: Points, pair: tuple[int, int] | None = None) -> Slice:
        held = typical_values(points.inputs, points.categories)
        return cls(pair or best_pair(points), tuple(held.tolist()))

    def inputs_at(self, places: Array) -> Array:
        """All the inputs (points × inputs) of places on the plane (points × 2)."""
        inputs = np.tile(self.held, (len(places), 1))
        inputs[:, self.pair] = places
        return inputs


def best_pair(points: Points) -> tuple[int, int]:
    """The two inputs on whose grid a point's target agrees most with the others in its cell.

    Unlike a comparison of the classes' means, this finds a ring or an XOR too.
    """
    count = len(points.input_names)
    if count == 2:
        return 0, 1
    sample = np.random.default_rng(0).permutation(len(points.targets))[:SAMPLE]
    targets, ranks = points.targets[sample], _ranks(points.inputs[sample])
    T = np.eye(len(points.classes))[targets] if points.classes else targets[:, None]
    T = T - T.mean(axis=0)
    T = (T / (abs(T).max() or 1)).astype(np.float32)
    merit = np.sum([_agreement(ranks, T, bins) for bins in GRIDS], axis=0)
    merit[np.tril_indices(count)] = -np.inf
    unordered = [i for i, own in enumerate(points.categories) if len(own) > 2]
    if count - len(unordered) >= 2:  # such an input makes a poor axis
        merit[unordered] = merit[:, unordered] = -np.inf
    across, up = divmod(int(merit.argmax()), count)
    return across, up


def _agreement(ranks: Array, T: Array, bins: int) -> Array:
    """For each pair of inputs: the sum, over the points, of t · the mean t of its cell's others."""
    points, inputs = ranks.shape
    in_bin = np.floor(bins * ranks)[:, :, None] == np.arange(bins)
    in_bin = in_bin.reshape(points, -1).astype(np.float32)

    def sums_by_cell(values: Array) -> Array:
        return (in_bin.T * values) @ in_bin

    # (Σt)² − Σt² is the sum of t · t′ over all pairs of different points.
    products = sum(sums_by_cell(t) ** 2 for t in T.T) - sums_by_cell((T * T).sum(axis=1))
    others = np.maximum(in_bin.T @ in_bin - 1, 1)
    return (products / others).reshape(inputs, bins, inputs, bins).sum(axis=(1, 3))


def _ranks(inputs: Array) -> Array:
    """Each value's place in its column, from 0 to 1. Equal values share their middle place."""
    ranks = np.full(inputs.shape, np.nan)
    for i, column in enumerate(inputs.T):
        present = ~np.isnan(column)
        values = np.sort(column[present])
        first = values.searchsorted(column[present], "left")
        last = values.searchsorted(column[present], "right")
        ranks[present, i] = (first + last) / (2 * max(len(values), 1))
    return ranks
