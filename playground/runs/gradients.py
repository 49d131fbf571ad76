"""The gradient of the cost over all the training points, and how large it is in each layer."""

from typing import NamedTuple

import numpy as np

from playground.engine.arrays import Array
from playground.engine.network import PassCache
from playground.engine.training import Trainer


class Gradient(NamedTuple):
    """The sizes are root mean squares, one for each layer that has parameters."""

    of_w: Array  # ∇J, with the penalty and without dropout, whatever the batch size is
    sizes: Array
    # Of δ = ∂loss/∂z, point by point. Where the points pull in opposite ways, ∇J is small in every
    # layer, and only δ shows how much is lost on the way back.
    error_sizes: Array


def full_gradient(trainer: Trainer, passes: PassCache) -> Gradient:
    network = trainer.network
    of_w = np.zeros_like(network.w)
    squared_errors = np.zeros(sum(W.size > 0 for W in network.W))
    for first in range(0, trainer.points, passes.block):
        X, T = (part[:, first : first + passes.block] for part in (trainer.X, trainer.T))
        block = passes[X.shape[1]]
        of_w += block.backward(trainer.loss.gradient(network.output, block.forward(X), T))
        squared_errors += X.shape[1] * _mean_squares([at.dZ for at in block.values if at.W.size])
    of_w /= trainer.points
    if trainer.penalty.is_on:
        trainer.penalty.add_gradient(network.w, of_w)
    sizes = np.sqrt(_mean_squares([dW for dW in network.split(of_w) if dW.size]))
    return Gradient(of_w, sizes, np.sqrt(squared_errors / trainer.points))


def _mean_squares(arrays: list[Array]) -> Array:
    """In float64, as the square of a vanishing or exploding value is beyond float32."""
    flat = [array.astype(float).ravel() for array in arrays]
    return np.array([values @ values / len(values) for values in flat])
