"""Back-propagation and curvature against finite differences."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from playground.engine.losses import LOSSES
from playground.engine.outputs import OUTPUTS
from tests.engine.helpers import (
    HIDDEN,
    LOSS_AND_OUTPUT,
    POINTS,
    differences,
    losses_by_point,
    objective,
    output_sums,
)

every_layer = pytest.mark.parametrize("hidden", HIDDEN.values(), ids=HIDDEN)
every_loss = pytest.mark.parametrize(("loss", "output"), LOSS_AND_OUTPUT)
two_and_three_classes = pytest.mark.parametrize("classes", [2, 3])
CURVED = [(loss, output) for loss, output in LOSS_AND_OUTPUT if LOSSES[loss].curvature]


def weights(J):
    return J.passes.network.w


@every_layer
@every_loss
def test_gradient(hidden, loss, output):
    for classes in (2, 3):
        J = objective(hidden, loss, output, classes)
        expected = differences(J.cost, weights(J))
        assert expected.any()
        assert_allclose(J.gradient(), expected, atol=1e-8)


@every_layer
@pytest.mark.parametrize(("l1", "l2"), [(0.1, 0), (0, 0.3), (0.1, 0.3)])
def test_gradient_with_a_penalty(hidden, l1, l2):
    J = objective(hidden, l1=l1, l2=l2)
    expected = differences(J.cost, weights(J))
    assert_allclose(J.gradient(), expected, atol=1e-8)


@every_layer
def test_each_points_share_of_the_gradient(hidden):
    J = objective(hidden, "cross-entropy", "softmax")
    expected = differences(lambda: losses_by_point(J) / POINTS, weights(J))
    J.gradient()
    assert_allclose(J.passes.point_gradients(), expected, atol=1e-8)


@every_layer
@every_loss
def test_hessian(hidden, loss, output):
    J = objective(hidden, loss, output, l1=0.1, l2=0.2)
    assert_allclose(J.hessian(), differences(J.gradient, weights(J)), atol=1e-7)


@every_layer
@pytest.mark.parametrize(("loss", "output"), CURVED)
def test_gauss_newton(hidden, loss, output):
    """Against Σ (∂y/∂w)(∂y/∂w)ᵀ for squared error, and the Fisher matrix for cross-entropy."""
    J = objective(hidden, loss, output, l2=0.2)
    function = OUTPUTS[output].function
    Y = function(output_sums(J))
    if loss == "squared":
        slopes = differences(lambda: function(output_sums(J)), weights(J))
        middles = [np.eye(3)] * POINTS
    else:
        slopes = differences(lambda: output_sums(J), weights(J))
        middles = [
            np.diag(y) - np.outer(y, y) if output == "softmax" else np.diag(y * (1 - y))
            for y in Y.T
        ]
    expected = sum(slopes[..., n] @ middles[n] @ slopes[..., n].T for n in range(POINTS)) / POINTS
    expected += 0.2 * np.diag(J.passes.network.weight_mask())
    assert_allclose(J.gauss_newton(), expected, atol=1e-7)


@two_and_three_classes
@pytest.mark.parametrize(
    ("loss", "output"),
    [("squared", "linear"), ("cross-entropy", "sigmoid"), ("cross-entropy", "softmax")],
)
def test_gauss_newton_is_the_hessian_of_a_linear_model(loss, output, classes):
    J = objective([], loss, output, classes)
    assert_allclose(J.gauss_newton(), J.hessian(), atol=1e-12)


def test_gauss_newton_refuses_a_loss_without_curvature():
    with pytest.raises(ValueError, match="no curvature"):
        objective(loss="absolute").gauss_newton()
