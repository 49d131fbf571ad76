"""Training on arrays, for the networks that the playground's two-input experiments cannot hold."""

from collections.abc import Sequence

import numpy as np

from playground.engine.arrays import Array
from playground.engine.initializers import INITIALIZERS, initialize
from playground.engine.layers import Layer
from playground.engine.losses import LOSSES
from playground.engine.network import Network
from playground.engine.outputs import Output
from playground.engine.settings import Settings
from playground.engine.training import WEIGHTS, Trainer


def new_trainer(
    layers: Sequence[Layer],
    output: Output,
    loss: str,
    X: Array,
    T: Array,
    settings: Settings,
    seed: int,
) -> Trainer:
    """A trainer that stands at step 0, with Glorot's starting weights."""
    network = Network(len(X), layers, output)
    initialize(network, INITIALIZERS["glorot"], X, np.random.default_rng([seed, WEIGHTS, 1]))
    return Trainer(network, LOSSES[loss], X, T, settings, seed)
