import numpy as np
import pytest
from numpy.testing import assert_array_equal

from playground.experiment.data import bundled
from playground.experiment.data.handwriting import as_digit
from playground.experiment.data.points import Points
from playground.experiment.data.slices import Slice, best_pair
from playground.runs.confusion import baseline_accuracies, confusion_matrix, never_predicted
from tests.runs.helpers import run_of

X = np.random.default_rng(0).normal(size=(400, 7))
NAMES = tuple("abcdefg")


@pytest.mark.parametrize("name", ["iris", "digits"])
def test_the_bundled_data_is_scikit_learns(name):
    theirs = getattr(pytest.importorskip("sklearn.datasets"), f"load_{name}")()
    assert_array_equal(getattr(bundled, name)().inputs, theirs.data)
    assert_array_equal(getattr(bundled, name)().targets, theirs.target)


@pytest.mark.parametrize(
    "targets",
    [
        X[:, 2] + X[:, 5] > 0,
        X[:, 2] * X[:, 5] > 0,
        np.hypot(X[:, 2], X[:, 5]) > 1.2,
        1e20 * X[:, 2] * X[:, 5],
    ],
    ids=["line", "xor", "ring", "regression"],
)
def test_the_best_pair_is_the_one_that_decides_the_target(targets):
    classes = ("no", "yes") if targets.dtype == bool else ()
    assert best_pair(Points(X, targets * 1, classes, NAMES)) == (2, 5)


def test_irises_are_told_apart_by_their_petals():
    assert best_pair(bundled.iris()) == (2, 3)


def test_a_slice_holds_numbers_at_their_median_and_text_at_its_commonest():
    inputs = np.array([[0, 1, 2, 5], [0, 2, 2, 6], [0, 90, 0, 7], [0, np.nan, 1, 8]])
    points = Points(inputs, np.arange(4.0), (), NAMES[:4], "t", ((), (), ("p", "q", "r"), ()))
    assert Slice.through(points, (3, 0)).inputs_at(np.array([[10, 20]])).tolist() == [
        [20, 2, 2, 10]
    ]


def test_a_confusion_matrix_has_a_row_for_each_true_class():
    matrix = confusion_matrix(np.array([0, 0, 0, 1, 1]), np.array([0, 1, 1, 1, 1]), 3)
    assert matrix.tolist() == [[1, 2, 0], [0, 2, 0], [0, 0, 0]]


def test_guessing_the_commonest_class_never_finds_the_rare_one():
    table = {"kind": "table", "input_names": ["a"], "target_name": "t", "inputs": [X[:100, 0]]}
    run = run_of(
        data=table | {"targets": [0] * 10 + [1] * 90, "classes": ["rare", "usual"]}, layers=[]
    )
    run.train(300)
    assert baseline_accuracies(run.problem) == (0.9, 0.9)
    assert never_predicted(run.problem) == ["rare"]


TURN = np.linspace(0, 2 * np.pi, 30)
RING = np.column_stack([np.sin(TURN), -np.cos(TURN)])
DRAWN = {
    "0": [RING * (3, 5)],
    "1": [[(0, 0), (0, 10)]],
    "2": [[(0, 2), (1, 0), (4, 0), (5, 2), (4, 5), (0, 10), (6, 10)]],
    "3": [[(0, 1), (2, 0), (5, 1), (5, 3), (2, 5), (5, 6), (6, 8), (4, 10), (0, 9.5)]],
    "4": [[(3, 0), (0, 6.5), (7, 6)], [(5.5, 3), (4, 10)]],
    "5": [[(6, 0), (1, 0), (0.5, 4.5), (4, 4), (6, 6), (5, 9), (3, 10), (0, 9.5)]],
    "6": [[(4, 0), (1, 3), (0, 7), (2, 10), (5, 10), (6, 7.5), (4, 5.5), (0, 7)]],
    "7": [[(0, 0), (6, 0), (2, 10)], [(1.5, 5), (6.5, 5)]],
    "8": [RING * 2.5, RING * 2.5 + (0, 5)],
    "9": [RING * 2.5, [(2.5, 0), (2.5, 5), (1, 7.5), (-2, 7.3)]],
}


def test_a_drawn_digit_looks_like_the_data_sets_own_wherever_and_however_large_it_is_drawn():
    digits = bundled.digits()
    images = np.array([as_digit(strokes) for strokes in DRAWN.values()])
    nearest = ((images[:, None] - digits.inputs) ** 2).sum(axis=2).argmin(axis=1)
    assert digits.targets[nearest].tolist() == list(range(10))
    assert images.mean() == pytest.approx(digits.inputs.mean(), rel=0.15)
    moved = [np.multiply(stroke, 32) + np.array([640, -64]) for stroke in DRAWN["4"]]
    assert_array_equal(as_digit(moved), images[4])


def test_an_empty_pad_is_blank_and_a_dot_is_in_the_middle():
    assert not as_digit([[]]).any()
    assert np.flatnonzero(as_digit([[(3, 9)]])).tolist() == [27, 28, 35, 36]
