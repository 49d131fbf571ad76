import tracemalloc
from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from playground.engine.activations import ACTIVATIONS
from playground.engine.layers import Affine, Dense, Dropout, Radial
from playground.engine.network import POINTS_AT_ONCE, Network, Pass, PassCache
from playground.engine.outputs import LINEAR
from tests.engine.helpers import TANH, trainer


def test_two_step_units_compute_xor():
    network = Network(2, [Dense(2, ACTIVATIONS["step"]), Affine(1)], LINEAR)
    network.W[0][...] = [[1, 1], [1, 1], [-0.5, -1.5]]
    network.W[1][...] = [[1], [-1], [-0.5]]
    X = np.array(list(product([0, 1], repeat=2))).T
    assert network.predict(X).tolist() == [[-0.5, 0.5, 0.5, -0.5]]


def test_a_radial_unit_has_no_factor_two_under_its_width():
    network = Network(2, [Radial(1), Affine(1)], LINEAR, np.float64)
    network.w[:] = [1, 2, 5, 1, 0]  # centre (1, 2), width 5
    assert_allclose(network.predict(np.array([[1, 4], [2, 6]])), [[1, np.exp(-1)]])


@pytest.mark.parametrize("points", [0, 1, POINTS_AT_ONCE, 2 * POINTS_AT_ONCE + 3])
def test_predicts_any_number_of_points_and_ignores_dropout(points):
    rng = np.random.default_rng(0)
    network = Network(2, [Dense(3, TANH), Dropout(3, 0.5), Affine(2)], LINEAR, np.float64)
    network.w[:] = rng.normal(size=network.w.size)
    X, (hidden, _, last) = rng.normal(size=(points, 2)), network.W
    expected = np.tanh(X @ hidden[:-1] + hidden[-1]) @ last[:-1] + last[-1]
    assert_allclose(network.predict(X.T).T, expected, atol=1e-12)


def test_only_weights_are_penalised():
    network = Network(2, [Radial(1), Dropout(1, 0.5), Dense(2, TANH), Affine(1)], LINEAR)
    assert network.weight_mask().tolist() == [0, 0, 0, 1, 1, 0, 0, 1, 1, 0]


@pytest.mark.parametrize("rate", [0, 0.25, 0.9])
def test_dropout_silences_its_share_and_keeps_the_mean(rate):
    passes = Pass(Network(2, [Dropout(2, rate), Affine(1)], LINEAR), 100_000)
    passes.drop_out(np.random.default_rng(0))
    passes.forward(np.ones((2, 100_000)))
    assert (passes.values[0].V == 0).mean() == pytest.approx(rate, abs=0.005)
    assert passes.values[0].V.mean() == pytest.approx(1, abs=0.03)


def test_a_copy_has_its_own_weights():
    network = Network(2, [Affine(1)], LINEAR)
    network.w[:] = [1, 2, 3]
    copy = network.astype(np.float64)
    network.w[:] = 0
    assert_array_equal(copy.W[0], [[1], [2], [3]])


def test_too_few_inputs_are_refused_and_not_broadcast():
    network = Network(2, [Affine(1)], LINEAR)
    with pytest.raises(ValueError, match="each of 2 inputs"):
        network.predict(np.ones((1, 5)))


def test_no_array_of_units_by_rows_outlives_training_or_scoring_on_a_large_table():
    units, rows = 64, 50_000
    X = np.zeros((2, rows), np.float32)
    fit = trainer(X, X[:1], [Dense(units, TANH)], dtype=np.float32)
    cache = PassCache(fit.network)
    tracemalloc.start()
    fit.train(1)
    cache.sums(X)
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert held < units * rows * X.itemsize / 2
