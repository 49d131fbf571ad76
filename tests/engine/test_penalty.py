import numpy as np
import pytest
from numpy.testing import assert_allclose

from playground.engine.optimizers import OPTIMIZERS
from playground.engine.penalty import Penalty
from tests.engine.helpers import trainer

# Uncorrelated inputs of variance 1, so that the best penalised weights have a closed form.
X = np.array([[1, 1, -1, -1], [1, -1, 1, -1], [1, -1, -1, 1.0]])
SLOPES, BIAS = np.array([1, -0.5, 0.1]), 2
SWEEP = [0.01, 0.05, 0.2, 0.4, 0.7, 1.5]
every_optimizer = pytest.mark.parametrize("name", OPTIMIZERS)


def fitted(name, **penalty):
    decay = {"learning_rate": 0.3, "schedule": "exponential", "schedule_steps": 80}
    fit = trainer(X, SLOPES[None] @ X + BIAS, dtype=np.float32, optimizer=name, **decay, **penalty)
    fit.train(900 if OPTIMIZERS[name].uses_rate else 20)
    return fit.network.w


def test_value_by_hand():
    penalty = Penalty(np.array([1.0, 1, 0]), l1=0.5, l2=0.1)
    assert penalty.value(np.array([3.0, -4, 100])) == pytest.approx(0.5 * 7 + 0.1 * 25 / 2)


def test_at_zero_l1_cancels_a_small_gradient_and_shrinks_a_large_one():
    gradient = np.array([0.2, -0.9, 0.2])
    Penalty(np.array([1.0, 1, 0]), l1=0.5).add_gradient(np.zeros(3), gradient)
    assert_allclose(gradient, [0, -0.4, 0.2])


@every_optimizer
def test_l1_takes_the_same_off_each_weight_down_to_exact_zeros(name):
    for l1 in SWEEP:
        w, expected = fitted(name, l1=l1), np.sign(SLOPES) * np.maximum(abs(SLOPES) - l1, 0)
        assert_allclose(w, [*expected, BIAS], atol=2e-3)
        assert (w[:-1] == 0).tolist() == (expected == 0).tolist()


@every_optimizer
def test_l2_shrinks_each_weight_in_proportion_and_never_to_zero(name):
    for l2 in SWEEP:
        assert_allclose(fitted(name, l2=l2), [*SLOPES / (1 + l2), BIAS], atol=2e-3)
