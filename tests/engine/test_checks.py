"""A mistake in using the engine gets a message that says what to do."""

import numpy as np
import pytest

from playground.engine.activations import ACTIVATIONS
from playground.engine.initializers import INITIALIZERS, initialize
from playground.engine.layers import Affine, Dense
from playground.engine.losses import LOSSES
from playground.engine.network import Network
from playground.engine.optimizers import Optimizer
from playground.engine.outputs import LINEAR, SIGMOID, SOFTMAX
from playground.engine.settings import Settings
from playground.engine.training import Trainer

X, T = np.array([[0, 0, 1, 1], [0, 1, 0, 1]]), np.array([[0, 1, 1, 0]])
HIDDEN, LABELS = Dense(4, ACTIVATIONS["tanh"]), np.array([0, 1, 2, 1])
THREE_CLASSES = {"layers": [HIDDEN, Affine(3)], "output": SOFTMAX}


class Rebinding(Optimizer):
    def step(self, g, rate, J):
        self.w = self.w - rate * g


def train(
    X=X,
    T=T,
    layers=(HIDDEN, Affine(1)),  # noqa: B008
    output=SIGMOID,
    loss=LOSSES["cross-entropy"],
    initializer=INITIALIZERS["glorot"],
    optimizer="adam",
    own_optimizer=None,
):
    network = Network(2, layers, output)
    if initializer:
        initialize(network, initializer, X, np.random.default_rng(0))
    Trainer(network, loss, X, T, Settings(optimizer), 0, own_optimizer=own_optimizer).train(300)
    return network


@pytest.mark.parametrize(
    ("mistake", "advice"),
    [
        ({"X": X.T}, "Pass X.T"),
        ({"X": X[0]}, "a row for each of 2 inputs"),
        ({"X": X * np.nan}, "no missing or infinite"),
        ({"T": T[0]}, "T.reshape(1, -1)"),
        ({"T": T.T}, "Pass T."),
        ({"T": T[:, :3]}, "each of 4 points"),
        ({"T": T + 1}, "targets(labels, classes)"),
        ({"T": LABELS, **THREE_CLASSES}, "targets(labels, classes)"),
        ({"T": LABELS[None], **THREE_CLASSES}, "targets(labels, classes)"),
        ({"T": np.eye(3)[LABELS], **THREE_CLASSES}, "Pass T.T"),
        ({"T": np.ones((3, 4)), **THREE_CLASSES}, "add up to 1"),
        ({"output": LINEAR, "loss": LOSSES["hinge"]}, "−1 and 1"),
        ({"output": LINEAR}, "needs a sigmoid or softmax output"),
        ({"output": SOFTMAX}, "a unit for each class"),
        ({"layers": [HIDDEN, Dense(1, ACTIVATIONS["sigmoid"])]}, "must end in Affine"),
        ({"layers": [4, Affine(1)]}, "Dense(8, activation)"),
        ({"layers": [Dense(4, "tanh"), Affine(1)]}, "ACTIVATIONS['tanh']"),
        ({"layers": [Dense(4, np.tanh), Affine(1)]}, "an entry of ACTIVATIONS"),
        ({"output": "sigmoid"}, "OUTPUTS['sigmoid']"),
        ({"loss": "squared"}, "LOSSES['squared']"),
        ({"initializer": "he"}, "INITIALIZERS['he']"),
        ({"initializer": None}, "First call initialize"),
        ({"optimizer": "Adam"}, "'adam'"),
        ({"own_optimizer": Rebinding}, "in place"),
    ],
)
def test_a_mistake_is_refused_with_advice(mistake, advice):
    with pytest.raises((TypeError, ValueError)) as refusal:
        train(**mistake)
    assert advice in str(refusal.value)


def test_zeros_chosen_on_purpose_train_and_stay_at_one_half():
    assert train(initializer=INITIALIZERS["zeros"]).predict(X).tolist() == [[0.5] * 4]


def test_lists_do_as_arrays():
    assert train(X.tolist(), T.tolist()).predict(X.tolist()).round().tolist() == T.tolist()
