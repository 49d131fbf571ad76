"""The gradient of the cost over all the training points, and its size in each layer."""

import numpy as np

from playground.engine.arrays import Array
from playground.engine.network import Network, PassCache
from playground.engine.training import Trainer


def full_gradient(trainer: Trainer, passes: PassCache) -> Array:
    """∇J with the penalty and without dropout, whatever the batch size is."""
    network = trainer.network
    gradient = np.zeros_like(network.w)
    for first in range(0, trainer.points, passes.block):
        X, T = (part[:, first : first + passes.block] for part in (trainer.X, trainer.T))
        block = passes[X.shape[1]]
        dZ = trainer.loss.gradient(network.output, block.forward(X), T)
        gradient += block.backward(dZ / trainer.points)
    if trainer.penalty.is_on:
        trainer.penalty.add_gradient(network.w, gradient)
    return gradient


def layer_sizes(network: Network, gradient: Array) -> Array:
    """The root mean square over each layer's parameters. A layer that has none is left out."""
    counts = np.array([W.size for W in network.W if W.size])
    squares = np.square(gradient, dtype=float)
    return np.sqrt(np.add.reduceat(squares, counts.cumsum() - counts) / counts)
