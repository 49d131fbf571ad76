from math import log

import numpy as np
import pytest
from numpy.testing import assert_allclose

from playground.engine.losses import LOSSES
from playground.engine.outputs import OUTPUTS, SIGMOID, SOFTMAX, decide
from tests.engine.helpers import LOSS_AND_OUTPUT, trainer

# One point of the first class, with z = (ln 3, 0): the sigmoids are (¾, ½), the softmax (¾, ¼).
BY_HAND = {
    ("cross-entropy", "sigmoid"): -log(3 / 4) - log(1 / 2),
    ("cross-entropy", "softmax"): -log(3 / 4),
    ("squared", "sigmoid"): (1 / 16 + 1 / 4) / 2,
    ("squared", "softmax"): (1 / 16 + 1 / 16) / 2,
    ("squared", "linear"): ((log(3) - 1) ** 2 + 1) / 2,
    ("absolute", "sigmoid"): 1 / 4 + 1 / 2,
    ("absolute", "softmax"): 1 / 4 + 1 / 4,
    ("absolute", "linear"): log(3) - 1 + 1,
    ("hinge", "linear"): 0 + 1,
}
CROSS_ENTROPY = LOSSES["cross-entropy"]


@pytest.mark.parametrize(("loss", "output"), LOSS_AND_OUTPUT)
def test_value_by_hand(loss, output):
    Z, T = np.array([[log(3)], [0]]), np.array([[1], [OUTPUTS[output].off_target]])
    assert LOSSES[loss].value(OUTPUTS[output], Z, T).sum() == pytest.approx(BY_HAND[loss, output])


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("z", [50, 1e3, 1e10, 1e38])
@pytest.mark.parametrize("output", [SIGMOID, SOFTMAX], ids=["sigmoid", "softmax"])
def test_cross_entropy_is_stable_for_any_logit(output, z, dtype):
    """Sure and right costs nothing; sure and wrong costs |z|, with a slope of size 1."""
    logits = [z, -z, z, -z]
    Z = np.array([[0] * 4, logits] if output is SOFTMAX else [logits], dtype)
    T = output.targets(np.array([1, 0, 0, 1]), 2).astype(dtype)
    assert_allclose(CROSS_ENTROPY.value(output, Z, T).sum(axis=0), [0, 0, z, z], atol=1e-12)
    assert_allclose(CROSS_ENTROPY.gradient(output, Z, T)[-1], [0, 0, 1, -1], atol=1e-12)


def test_a_sigmoid_flattens_the_gradient_of_squared_error_but_not_of_cross_entropy():
    Z, T = np.array([[log(4)]]), np.ones((1, 1))  # y = 0.8
    assert CROSS_ENTROPY.gradient(SIGMOID, Z, T).item() == pytest.approx(-0.2)
    assert LOSSES["squared"].gradient(SIGMOID, Z, T).item() == pytest.approx(-0.2 * 0.8 * 0.2)


@pytest.mark.parametrize(("loss", "best", "cost"), [("squared", 4, 26 / 2), ("absolute", 2, 3.2)])
def test_the_best_constant_is_the_mean_or_the_median(loss, best, cost):
    X, T = np.zeros((1, 5)), np.array([[0.0, 1, 2, 3, 14]])
    settings = {"learning_rate": 0.5, "schedule": "exponential", "schedule_steps": 50}
    fit = trainer(X, T, loss=loss, optimizer="sgd", **settings)
    fit.train(1000)
    Z = fit.network.sums(X)
    assert_allclose(Z, best, atol=1e-4)
    assert fit.loss.value(fit.network.output, Z, T).mean() == pytest.approx(cost, abs=1e-4)


@pytest.mark.parametrize(
    ("output", "classes", "expected"),
    [
        ("sigmoid", 2, [[0, 1]]),
        ("linear", 2, [[-1, 1]]),
        ("softmax", 2, [[1, 0], [0, 1]]),
        ("linear", 3, [[1, -1], [-1, 1], [-1, -1]]),
    ],
)
def test_targets(output, classes, expected):
    assert OUTPUTS[output].targets(np.array([0, 1]), classes).tolist() == expected


def test_one_unit_decides_by_its_sign_and_several_by_the_largest():
    assert decide(np.array([[-1.0, 0, 1]])).tolist() == [0, 0, 1]
    assert decide(np.array([[1.0, 0], [3, -1], [2, 5]])).tolist() == [1, 2]
