from itertools import islice

import numpy as np
import pytest

from playground.engine.arrays import with_ones
from playground.engine.batches import EPOCHS_PER_DRAW, batches

POINTS = 10


def first_batches(count, size, seen=0, seed=0):
    """Each batch as the numbers of its points."""
    X = np.arange(POINTS, dtype=float)[None]
    stream = batches(with_ones(X), -X, size, seen, [seed], lambda X_b, T: (X_b, T))
    drawn = []
    for X_b, T in islice(stream, count):
        assert (X_b[0] == -T[0]).all(), "an input has lost its target"
        drawn.append(X_b[0].astype(int).tolist())
    return drawn


@pytest.mark.parametrize(
    ("size", "sizes"), [(1, [1] * 10), (4, [4, 4, 2]), (5, [5, 5]), (9, [9, 1])]
)
def test_each_epoch_visits_every_point_once_in_a_new_order(size, sizes):
    epochs = 2 * EPOCHS_PER_DRAW + 1
    drawn = first_batches(epochs * len(sizes), size)
    assert [len(batch) for batch in drawn] == sizes * epochs
    orders = np.concatenate(drawn).reshape(epochs, POINTS)
    assert (np.sort(orders) == np.arange(POINTS)).all()
    assert len(np.unique(orders, axis=0)) == epochs


def test_the_seed_decides_the_order():
    assert first_batches(5, 2, seed=1) == first_batches(5, 2, seed=1) != first_batches(5, 2, seed=2)


@pytest.mark.parametrize("done", [1, 3, 3 * EPOCHS_PER_DRAW - 1, 3 * EPOCHS_PER_DRAW + 4])
def test_resumes_from_the_count_of_points_seen(done):
    straight = first_batches(done + 60, 4)
    assert first_batches(60, 4, seen=sum(map(len, straight[:done]))) == straight[done:]


@pytest.mark.parametrize("size", [4, POINTS])
def test_a_new_size_in_mid_epoch_finishes_that_epoch(size):
    (begun,) = first_batches(1, 3)
    *rest, following = first_batches(3 if size == 4 else 2, size, seen=3)
    assert sorted(np.concatenate([begun, *rest])) == list(range(POINTS))
    assert len(following) == size
