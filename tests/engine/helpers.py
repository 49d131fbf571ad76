"""Small float64 problems, and derivatives by finite differences to hold the engine against."""

import numpy as np

from playground.engine.activations import ACTIVATIONS
from playground.engine.layers import Affine, Dense, Dropout, Radial, Residual
from playground.engine.losses import LOSSES
from playground.engine.network import Network, Pass
from playground.engine.objective import Objective
from playground.engine.outputs import OUTPUTS
from playground.engine.penalty import Penalty
from playground.engine.settings import Settings
from playground.engine.training import Trainer

TANH = ACTIVATIONS["tanh"]
POINTS = 7

# The tanh layer in front makes each check cover the dX of the layer under test too.
HIDDEN = {
    "none": [],
    "radial": [Radial(3)],
    "radial-deep": [Dense(3, TANH), Radial(4), Radial(2)],
    "dropout": [Dense(4, TANH), Dropout(4, 0.4), Dense(3, TANH)],
    "dropout-first": [Dropout(2, 0.3), Radial(3), Dropout(3, 0.3)],
    "skip-wider-and-narrower": [Dense(3, TANH), Residual(4, TANH), Residual(2, TANH)],
    **{
        f"skip-{name}": [Residual(2, TANH), Residual(2, ACTIVATIONS[name])]
        for name in ("sigmoid", "relu")
    },
    **{name: [Dense(3, TANH), Dense(4, sigma)] for name, sigma in ACTIVATIONS.items()},
}
LOSS_AND_OUTPUT = [(name, output) for name, loss in LOSSES.items() for output in loss.outputs]


def objective(hidden=HIDDEN["tanh"], loss="squared", output="linear", classes=3, l1=0, l2=0):
    rng, output = np.random.default_rng(1), OUTPUTS[output]
    T = output.targets(np.arange(POINTS) % classes, classes)
    network = Network(2, [*hidden, Affine(len(T))], output, np.float64)
    network.w[:] = rng.normal(0, 0.8, network.w.size)
    for layer, W in zip(network.layers, network.W, strict=True):
        if isinstance(layer, Radial):
            W[-1] = rng.uniform(1, 2, layer.units)
    passes = Pass(network, POINTS)
    passes.drop_out(rng)
    penalty = Penalty(network.weight_mask(), l1, l2)
    return Objective(passes, LOSSES[loss], penalty, rng.normal(size=(2, POINTS)), T)


def output_sums(J):
    return J.passes.forward(J.X)


def losses_by_point(J):
    return J.loss.value(J.passes.network.output, output_sums(J), J.T).sum(axis=0)


def differences(function, w, nudge=1e-6):
    """Row j is the central difference of `function()` in w[j]."""
    rows = []
    for j, value in enumerate(w.copy()):
        w[j] = value + nudge
        above = np.array(function())
        w[j] = value - nudge
        below = np.array(function())
        w[j] = value
        rows.append((above - below) / (2 * nudge))
    return np.array(rows)


def trainer(X, T, hidden=(), loss="squared", output="linear", dtype=np.float64, **settings):
    network = Network(len(X), [*hidden, Affine(len(T))], OUTPUTS[output], dtype)
    network.w[:] = np.random.default_rng(0).normal(0, 0.5, network.w.size)
    return Trainer(network, LOSSES[loss], X, T, Settings(**settings), seed=0)
