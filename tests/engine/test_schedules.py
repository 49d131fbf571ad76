import numpy as np
import pytest
from numpy.testing import assert_allclose

from playground.engine.schedules import SCHEDULES
from tests.engine.helpers import trainer

# The share of the rate at steps 0 to 4, for τ = 2.
BY_HAND = {
    "constant": [1, 1, 1, 1, 1],
    "step": [1, 1, 1 / 2, 1 / 2, 1 / 4],
    "exponential": [1, 0.70710678, 1 / 2, 0.35355339, 1 / 4],
    "inverse-time": [1, 2 / 3, 1 / 2, 2 / 5, 1 / 3],
    "cosine": [1, 1 / 2, 1, 1 / 2, 1],
}


@pytest.mark.parametrize("name", SCHEDULES)
def test_training_steps_at_the_scheduled_rate(name):
    """Far from its target, absolute error has slope 1: each step moves the bias by the rate."""
    X, T = np.zeros((1, 1)), np.full((1, 1), 100.0)
    settings = {"learning_rate": 0.1, "schedule": name, "schedule_steps": 2}
    fit = trainer(X, T, loss="absolute", optimizer="sgd", **settings)
    biases = [fit.network.w[-1]]
    for _ in range(5):
        fit.train(1)
        biases.append(fit.network.w[-1])
    assert_allclose(np.diff(biases) / 0.1, BY_HAND[name], atol=1e-8)


@pytest.mark.parametrize("name", SCHEDULES)
def test_the_share_stays_in_range_after_a_billion_steps(name):
    assert 0 <= SCHEDULES[name].share(1e9) <= 1
