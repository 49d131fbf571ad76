import numpy as np
import pytest

from playground.engine.initializers import INITIALIZERS, initialize
from playground.engine.layers import Affine, Dense, Dropout, Radial
from playground.engine.network import Network
from playground.engine.outputs import LINEAR
from tests.engine.helpers import TANH

# For a 20-1000-500 start: the variances of the weights and the biases of each hidden layer.
AS_DESCRIBED = {
    "spread": [4 / 20, 4, 1 / 1000, 0],
    "glorot": [2 / 1020, 0, 2 / 1500, 0],
    "he": [2 / 20, 0, 2 / 1000, 0],
    "small": [0.01, 0.01, 0.01, 0.01],
    "zeros": [0, 0, 0, 0],
}


def started(layers, X, name="spread"):
    network = Network(len(X), layers, LINEAR)
    initialize(network, INITIALIZERS[name], X, np.random.default_rng(0))
    return network


@pytest.mark.parametrize("name", INITIALIZERS)
def test_variances(name):
    layers = [Dropout(20, 0.5), Dense(1000, TANH), Dense(500, TANH), Affine(1)]
    _, first, second, _ = started(layers, np.zeros((20, 3)), name).W
    parts = [first[:-1], first[-1], second[:-1], second[-1]]
    for part, expected in zip(parts, AS_DESCRIBED[name], strict=True):
        standard_error = np.sqrt(2 / part.size)
        assert (part**2).mean() == pytest.approx(expected, rel=4 * standard_error)


def test_an_output_layer_is_not_spread_out():
    assert not started([Affine(3)], np.zeros((2, 3))).W[0][-1].any()


@pytest.mark.parametrize("name", INITIALIZERS)
def test_radial_units_start_apart_and_cover_the_points(name):
    X = np.random.default_rng(1).normal(10, 3, (2, 200))
    W = started([Radial(12), Affine(1)], X, name).W[0]
    distances = np.linalg.norm(X[:, :, None] - W[:-1, None], axis=0)
    assert len(np.unique(W[0])) == 12
    assert distances.min(axis=0).max() < 1
    assert np.mean((distances < W[-1]).any(axis=1)) > 0.85


def test_radial_units_have_a_width_even_on_a_single_point():
    assert (started([Radial(3), Affine(1)], np.ones((2, 1))).W[0][-1] > 0.1).all()
