import numpy as np
import pytest

from playground.experiment.data.points import Points, held_out

LABELS = np.repeat([0, 1, 2], [100, 10, 1])
UNEQUAL = Points(np.zeros((111, 2)), LABELS, ("a", "b", "c"))


@pytest.mark.parametrize(
    ("share", "counts"), [(0, [0, 0, 0]), (0.2, [20, 2, 0]), (0.9, [90, 9, 0])]
)
def test_holds_out_the_share_of_each_class_but_never_all_of_one(share, counts):
    chosen = held_out(UNEQUAL, share, np.random.default_rng(0))
    assert np.bincount(LABELS[chosen], minlength=3).tolist() == counts


def test_regression_holds_out_points_from_all_over_a_sorted_table():
    chosen = held_out(Points(np.zeros((200, 2)), np.arange(200.0)), 0.25, np.random.default_rng(0))
    assert chosen.sum() == 50
    assert 15 < chosen[:100].sum() < 35
