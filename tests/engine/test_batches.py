from itertools import islice

import numpy as np
import pytest

from playground.engine.batches import batches, orders

POINTS = 10
RELEASED_ORDERS = {
    0: [9, 0, 8, 6, 7, 1, 3, 4, 2, 5],
    1: [0, 5, 3, 4, 9, 2, 1, 6, 8, 7],
    15: [1, 8, 6, 3, 7, 2, 9, 5, 0, 4],
    16: [7, 2, 1, 0, 6, 9, 8, 4, 3, 5],
    40: [3, 1, 6, 0, 4, 7, 5, 2, 9, 8],
}


def first_batches(count, size, seen=0, seed=0):
    """Each batch as the numbers of its points."""
    X = np.arange(POINTS, dtype=float)[None]
    stream = batches(X, -X, size, seen, None if seed is None else [seed])
    drawn = []
    for inputs, T in islice(stream, count):
        assert (inputs[0] == -T[0]).all(), "an input has lost its target"
        drawn.append(inputs[0].astype(int).tolist())
    return drawn


@pytest.mark.parametrize(
    ("size", "sizes"), [(1, [1] * 10), (4, [4, 4, 2]), (5, [5, 5]), (9, [9, 1])]
)
def test_each_epoch_visits_every_point_once_in_a_new_order(size, sizes):
    epochs = 100
    drawn = first_batches(epochs * len(sizes), size)
    assert [len(batch) for batch in drawn] == sizes * epochs
    orders = np.concatenate(drawn).reshape(epochs, POINTS)
    assert (np.sort(orders) == np.arange(POINTS)).all()
    assert len(np.unique(orders, axis=0)) == epochs


def test_the_seed_decides_the_order():
    assert first_batches(5, 2, seed=1) == first_batches(5, 2, seed=1) != first_batches(5, 2, seed=2)


def test_with_no_seed_every_epoch_keeps_the_given_order():
    assert first_batches(6, 4, seed=None) == [[0, 1, 2, 3], [4, 5, 6, 7], [8, 9]] * 2


def test_the_orders_are_those_that_released_links_were_trained_with():
    epochs = [order.tolist() for order in islice(orders(POINTS, 0, [7, 1]), 41)]
    assert {epoch: epochs[epoch] for epoch in RELEASED_ORDERS} == RELEASED_ORDERS


def test_resumes_from_any_count_of_points_seen():
    straight = first_batches(160, 4)
    for done in range(100):
        resumed = first_batches(60, 4, seen=sum(map(len, straight[:done])))
        assert resumed == straight[done : done + 60]


@pytest.mark.parametrize("size", [4, POINTS])
def test_a_new_size_in_mid_epoch_finishes_that_epoch(size):
    (begun,) = first_batches(1, 3)
    *rest, following = first_batches(3 if size == 4 else 2, size, seen=3)
    assert sorted(np.concatenate([begun, *rest])) == list(range(POINTS))
    assert len(following) == size
