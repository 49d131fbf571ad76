"""Cutting the training points into batches, epoch after epoch."""

from collections.abc import Callable, Iterator
from itertools import count, repeat

import numpy as np

from playground.engine.arrays import Array
from playground.engine.objective import Objective

EPOCHS_PER_DRAW = 16  # starting a generator costs as much as a whole training step


def batches(
    X_b: Array,
    T: Array,
    size: int,
    seen: int,
    seed: list[int],
    as_objective: Callable[[Array, Array], Objective],
) -> Iterator[Objective]:
    """The endless run of batches that follows the first `seen` points.

    An epoch visits every point once, in a new order, so its last batch may be smaller.
    """
    points = X_b.shape[1]
    epoch, start = divmod(seen, points)
    # One row a point, so that a batch is one stretch of memory. The batches are cut once, as views
    # of the shuffled arrays; each epoch only refills those arrays.
    inputs, targets = X_b.T.copy(), T.T.copy()
    shuffled_inputs, shuffled_targets = np.empty_like(inputs), np.empty_like(targets)

    def cut(start: int) -> list[Objective]:
        rows = [slice(i, i + size) for i in range(start, points, size)]
        return [as_objective(shuffled_inputs[row].T, shuffled_targets[row].T) for row in rows]

    whole_epoch = cut(0)
    for order in orders(points, epoch, seed):
        if size == points and start == 0:
            yield from repeat(as_objective(X_b, T))  # order means nothing to a full batch
        inputs.take(order, 0, shuffled_inputs, "clip")  # "clip" spares a check and a copy
        targets.take(order, 0, shuffled_targets, "clip")
        yield from cut(start) if start else whole_epoch
        start = 0


def orders(points: int, first_epoch: int, seed: list[int]) -> Iterator[Array]:
    """The order of the points in each epoch: a function of the seed and the epoch alone."""
    first_draw, skip = divmod(first_epoch, EPOCHS_PER_DRAW)
    for draw in count(first_draw):
        in_order = np.tile(np.arange(points), (EPOCHS_PER_DRAW, 1))
        yield from np.random.default_rng([*seed, draw]).permuted(in_order, axis=1)[skip:]
        skip = 0
