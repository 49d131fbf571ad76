from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from playground.engine.layers import Dropout
from playground.engine.optimizers import OPTIMIZERS
from playground.engine.training import Trainer
from tests.engine.helpers import HIDDEN, trainer

X = np.random.default_rng(0).normal(size=(2, 23))
T = X[:1] * X[1:]


def test_descent_follows_the_mean_gradient():
    fit = trainer(X, T, optimizer="sgd", learning_rate=0.1)
    w, X_b = fit.network.w.copy(), np.vstack([X, np.ones(23)])
    for _ in range(5):
        w -= 0.1 * X_b @ (w @ X_b - T[0]) / 23
    fit.train(5)
    assert_allclose(fit.network.w, w, atol=1e-14)
    assert (fit.step, fit.seen) == (5, 5 * 23)


def test_without_shuffling_descent_takes_the_points_in_turn():
    start = trainer(X, T, optimizer="sgd", learning_rate=0.1, batch_size=1)
    fit = Trainer(start.network, start.loss, X, T, start.settings, seed=0, shuffle=False)
    w, X_b = fit.network.w.copy(), np.vstack([X, np.ones(23)])
    for point in [*range(23), *range(7)]:
        w -= 0.1 * X_b[:, point] * (w @ X_b[:, point] - T[0, point])
    fit.train(30)
    assert_allclose(fit.network.w, w, atol=1e-14)


def test_a_short_last_batch_is_averaged_over_its_own_size():
    same_point, targets = np.zeros((1, 5)), np.full((1, 5), 100.0)
    settings = {"optimizer": "sgd", "learning_rate": 1, "batch_size": 4}
    fit = trainer(same_point, targets, loss="absolute", **settings)
    bias = fit.network.w[-1]
    fit.train(2)
    assert fit.network.w[-1] - bias == pytest.approx(2)


@pytest.mark.parametrize("size", [23, 24, 10**9])
def test_a_batch_larger_than_the_set_is_the_full_batch(size):
    full, large = (trainer(X, T, HIDDEN["tanh"], batch_size=size) for size in (None, size))
    full.train(200)
    large.train(200)
    assert_array_equal(large.network.w, full.network.w)
    assert ((large.network.predict(X) - T) ** 2).mean() < T.var() / 10


@pytest.mark.parametrize("name", OPTIMIZERS)
def test_the_grouping_of_steps_changes_nothing(name):
    settings = {"optimizer": name, "batch_size": 5, "schedule": "cosine", "l1": 0.01}
    at_once, in_parts = (
        trainer(X, T, HIDDEN["dropout"], dtype=np.float32, **settings) for _ in range(2)
    )
    at_once.train(20)
    for steps in (1, 0, 6, 2, 11):
        in_parts.train(steps)
        in_parts.network.predict(X)
    assert_array_equal(in_parts.network.w, at_once.network.w)


def test_each_step_drops_other_units():
    ones = np.ones((30, 1))
    fit = trainer(ones, ones[:1], [Dropout(30, 0.5)], optimizer="sgd", learning_rate=0.001)
    moved = set()
    for _ in range(5):
        before = fit.network.w.copy()
        fit.train(1)
        moved.add(tuple(fit.network.w != before))
    assert len(moved) == 5


def test_a_new_rate_keeps_the_memory_and_a_new_optimizer_empties_it():
    fit = trainer(X, T, optimizer="adam")
    fit.train(5)
    before = fit.snapshot().memory
    fit.change(replace(fit.settings, learning_rate=0.5))
    assert fit.optimizer.t == 5
    assert np.all(before.vectors)
    assert_array_equal(fit.optimizer.vectors, before.vectors)
    fit.change(replace(fit.settings, optimizer="rmsprop"))
    assert not np.any(fit.optimizer.vectors)


@pytest.mark.parametrize("name", OPTIMIZERS)
def test_overflow_raises_nothing(name):
    fit = trainer(X, T, HIDDEN["linear"], dtype=np.float32, optimizer=name)
    fit.network.w[:] = 1e30
    fit.train(3)
    assert fit.step == 3
