"""Cutting the training points into batches, epoch after epoch."""

from collections.abc import Iterator
from itertools import count, islice, repeat

import numpy as np

from playground.engine.arrays import Array

EPOCHS_PER_GENERATOR = 16  # starting a random generator costs half a training step


def batches(
    X: Array, T: Array, size: int, seen: int, seed: list[int] | None
) -> Iterator[tuple[Array, Array]]:
    """The (X, T) of every batch after the first `seen` points. With no seed, none is shuffled.

    An epoch visits every point once, so its last batch may be smaller.
    """
    points = X.shape[1]
    epoch, start = divmod(seen, points)
    for order in orders(points, epoch, seed):
        if size == points and start == 0:
            yield from repeat((X, T))  # a full batch needs no shuffling
        X_epoch, T_epoch = X.take(order, axis=1), T.take(order, axis=1)
        for i in range(start, points, size):
            yield X_epoch[:, i : i + size], T_epoch[:, i : i + size]
        start = 0


def orders(points: int, first_epoch: int, seed: list[int] | None) -> Iterator[Array]:
    """The order of the points in each epoch: a function of the seed and the epoch alone."""
    if seed is None:
        return repeat(np.arange(points))
    first, skipped = divmod(first_epoch, EPOCHS_PER_GENERATOR)
    generators = (np.random.default_rng([*seed, number]) for number in count(first))
    shuffled = (rng.permutation(points) for rng in generators for _ in range(EPOCHS_PER_GENERATOR))
    return islice(shuffled, skipped, None)
