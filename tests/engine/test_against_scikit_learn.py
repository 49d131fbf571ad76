import numpy as np
import pytest
from numpy.testing import assert_allclose

from playground.engine.activations import ACTIVATIONS
from playground.engine.layers import Dense
from tests.engine.helpers import POINTS, objective

neural_network = pytest.importorskip("sklearn.neural_network")

THEIR_NAMES = {"tanh": "tanh", "relu": "relu", "sigmoid": "logistic", "linear": "identity"}


@pytest.mark.parametrize("activation", THEIR_NAMES)
@pytest.mark.parametrize("l2", [0, 0.3])
@pytest.mark.parametrize(
    ("loss", "output", "classes"),
    [("cross-entropy", "sigmoid", 2), ("cross-entropy", "softmax", 3), ("squared", "linear", 2)],
)
def test_loss_and_gradient_on_the_same_weights(activation, l2, loss, output, classes):
    sigma = ACTIVATIONS[activation]
    J = objective([Dense(5, sigma), Dense(4, sigma)], loss, output, classes, l2=l2)
    network, X = J.passes.network, J.X.T

    # One step of plain descent at rate 1 reports the loss before it, and subtracts the gradient.
    kind = neural_network.MLPRegressor if loss == "squared" else neural_network.MLPClassifier
    theirs = kind(
        hidden_layer_sizes=(5, 4),
        activation=THEIR_NAMES[activation],
        solver="sgd",
        learning_rate_init=1,
        momentum=0,
        alpha=l2 * POINTS,  # they divide the penalty by the number of points
        random_state=0,
    )
    if loss == "squared":
        targets = J.T[0]
        theirs.partial_fit(X, targets)
    else:
        targets = np.arange(POINTS) % classes
        theirs.partial_fit(X, targets, classes=range(classes))
    for W, weights, biases in zip(network.W, theirs.coefs_, theirs.intercepts_, strict=True):
        weights[...], biases[...] = W[:-1], W[-1]
    theirs.partial_fit(X, targets)
    stepped = [
        np.vstack(pair).ravel() for pair in zip(theirs.coefs_, theirs.intercepts_, strict=True)
    ]

    assert J.cost() == pytest.approx(theirs.loss_, rel=1e-9)
    assert_allclose(J.gradient(), network.w - np.concatenate(stepped), atol=1e-12)
