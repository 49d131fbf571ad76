"""Convolutional and recurrent layers against plain loops and finite differences."""

from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_allclose

from playground.engine.activations import ACTIVATIONS
from playground.engine.convolution import Convolution
from playground.engine.initializers import INITIALIZERS, initialize
from playground.engine.layers import Affine, Dense, Dropout
from playground.engine.losses import LOSSES
from playground.engine.network import Network, Pass
from playground.engine.objective import Objective
from playground.engine.optimizers import OPTIMIZERS
from playground.engine.outputs import LINEAR
from playground.engine.penalty import Penalty
from playground.engine.recurrence import Recurrent
from tests.engine.helpers import POINTS, TANH, differences, losses_by_point, trainer

RELU = ACTIVATIONS["relu"]
# The inputs, and the hidden layers. A layer in front makes the check cover dX too.
STACKS = {
    "convolution": (16, [Convolution(2, TANH, side=4)]),
    "pooled": (25, [Convolution(2, RELU, side=5, size=2, pool=2)]),
    "whole-map": (16, [Convolution(3, RELU, side=4, size=2, pool=3), Dense(2, TANH)]),
    "stacked": (
        49,
        [Convolution(2, TANH, 7, size=2, pool=2), Convolution(3, TANH, 3, size=2, channels=2)],
    ),
    "dropout-first": (9, [Dropout(9, 0.3), Convolution(2, TANH, side=3, size=2)]),
    "recurrent": (5, [Recurrent(3, TANH, steps=5)]),
    "one-step": (2, [Recurrent(3, RELU, steps=1, channels=2)]),
    "recurrent-deep": (2, [Dense(6, TANH), Recurrent(3, TANH, 3, channels=2), Dense(2, TANH)]),
    "both": (9, [Convolution(2, TANH, side=3, size=2), Recurrent(2, TANH, 2, channels=4)]),
}
every_stack = pytest.mark.parametrize("stack", STACKS.values(), ids=STACKS)


def objective(inputs, hidden, seed=0):
    rng = np.random.default_rng(seed)
    network = Network(inputs, [*hidden, Affine(2)], LINEAR, np.float64)
    network.w[:] = rng.normal(0, 0.6, network.w.size)
    passes = Pass(network, POINTS)
    passes.drop_out(rng)
    X, T = rng.normal(size=(inputs, POINTS)), rng.normal(size=(2, POINTS))
    penalty = Penalty(network.weight_mask(), l2=0.1)
    return Objective(passes, LOSSES["squared"], penalty, X, T)


@every_stack
def test_gradient(stack):
    J = objective(*stack)
    expected = differences(J.cost, J.passes.network.w)
    J.gradient()  # a pass must leave nothing behind that spoils the next
    assert_allclose(J.gradient(), expected, atol=1e-7)


@every_stack
def test_each_points_share_of_the_gradient(stack):
    J = objective(*stack)
    expected = differences(lambda: losses_by_point(J) / POINTS, J.passes.network.w)
    J.gradient()
    assert_allclose(J.passes.point_gradients(), expected, atol=1e-7)


@every_stack
def test_hessian(stack):
    J = objective(*stack)
    assert_allclose(J.hessian(), differences(J.gradient, J.passes.network.w), atol=1e-6)


def test_gradient_where_the_pooled_values_are_equal():
    J = objective(16, [Convolution(2, TANH, side=4, pool=2)])
    J.X[:] = np.arange(POINTS) / POINTS  # plain images, whose patches are all alike
    assert_allclose(J.gradient(), differences(J.cost, J.passes.network.w), atol=1e-7)


@pytest.mark.parametrize("seed", range(12))
def test_convolution_of_any_shape_against_loops(seed):
    filters, size, pool, channels, blocks = np.random.default_rng(seed).integers(1, 4, 5).tolist()
    n, side = pool * blocks, pool * blocks + size - 1
    J = objective(channels * side**2, [Convolution(filters, TANH, side, size, pool, channels)])
    J.cost()
    first = J.passes.values[0]
    W, images = first.W, J.X.T.reshape(POINTS, channels, side, side)
    maps, pooled = np.empty((filters, n, n, POINTS)), np.empty((filters, blocks, blocks, POINTS))
    for f, i, j, point in np.ndindex(maps.shape):
        patch = images[point, :, i : i + size, j : j + size]
        maps[f, i, j, point] = np.tanh(patch.ravel() @ W[:-1, f] + W[-1, f])
    for i, j in product(range(blocks), repeat=2):
        pooled[:, i, j] = maps[:, i * pool :, j * pool :][:, :pool, :pool].max(axis=(1, 2))
    assert_allclose(np.tanh(first.Z), maps.reshape(filters, -1))
    assert_allclose(first.V, pooled.reshape(-1, POINTS))


@pytest.mark.parametrize("steps", [1, 2, 9])
def test_the_same_recurrent_weights_read_any_length(steps):
    layer = Recurrent(3, TANH, steps=4, channels=2)
    made_for_four = objective(8, [layer]).passes.network
    network = Network(2 * steps, [replace(layer, steps=steps), Affine(2)], LINEAR, np.float64)
    network.w[:] = made_for_four.w
    (W, W_out), v = network.W, np.zeros(3)
    sequence = np.random.default_rng(steps).normal(size=(steps, 2))
    for x in sequence:
        v = np.tanh(x @ W[:2] + v @ W[2:5] + W[5])
    assert_allclose(network.predict(sequence.reshape(-1, 1))[:, 0], v @ W_out[:-1] + W_out[-1])


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
@pytest.mark.parametrize("name", ["pooled", "recurrent"])
def test_every_optimizer_trains_them(name, optimizer):
    inputs, hidden = STACKS[name]
    X = np.random.default_rng(0).normal(size=(inputs, 50))
    T = objective(inputs, hidden, seed=5).passes.network.predict(X)  # so a perfect fit exists
    learner = trainer(X, T, hidden, dtype=np.float32, optimizer=optimizer, batch_size=32)
    before = np.mean((learner.network.predict(X) - T) ** 2)
    learner.train(150 if learner.optimizer.uses_rate else 15)
    assert np.mean((learner.network.predict(X) - T) ** 2) < before / 2


@pytest.mark.parametrize(
    ("inputs", "layer", "fan_in"),
    [(72, Convolution(200, RELU, side=6, channels=2), 18), (7, Recurrent(49, TANH, steps=7), 50)],
)
def test_starting_weights_go_by_what_one_use_reads(inputs, layer, fan_in):
    network, rng = Network(inputs, [layer, Affine(1)], LINEAR), np.random.default_rng(0)
    initialize(network, INITIALIZERS["he"], rng.normal(size=(inputs, 5)), rng)
    assert network.W[0].shape == (fan_in + 1, layer.units)
    assert network.W[0][:-1].var() == pytest.approx(2 / fan_in, rel=0.1)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Convolution(1, RELU, side=4, size=5), "size must be from 1"),
        (lambda: Convolution(1, RELU, side=7, pool=2), "must divide"),
        (lambda: Convolution(1, RELU, side=7, pool=0), "must divide"),
        (lambda: Recurrent(1, TANH, steps=0), "at least one step"),
    ],
)
def test_impossible_shapes_are_refused(make, message):
    with pytest.raises(ValueError, match=message):
        make()
