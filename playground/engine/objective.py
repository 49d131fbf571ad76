"""The cost that training lowers: J = the mean loss over a batch + the penalty."""

from dataclasses import dataclass

import numpy as np

from playground.engine import curvature
from playground.engine.arrays import Array
from playground.engine.losses import Loss
from playground.engine.network import Pass
from playground.engine.penalty import Penalty


@dataclass(slots=True)
class Objective:
    """J and its derivatives on the batch (X, T), at whatever the network's weights are now."""

    passes: Pass
    loss: Loss
    penalty: Penalty
    X: Array  # inputs × points
    T: Array  # outputs × points

    def cost(self) -> float:
        network = self.passes.network
        Z = self.passes.forward(self.X)
        mean_loss = float(self.loss.value(network.output, Z, self.T).sum()) / Z.shape[1]
        return mean_loss + self.penalty.value(network.w)

    def gradient(self) -> Array:
        """Back-propagation. The next call overwrites the array that this one returns."""
        passes, network = self.passes, self.passes.network
        Z = passes.forward(self.X)
        dZ = self.loss.gradient(network.output, Z, self.T) / passes.points
        gradient = passes.backward(dZ)
        if self.penalty.is_on:
            self.penalty.add_gradient(network.w, gradient)
        return gradient

    def hessian(self) -> Array:
        network = self.passes.masked_network(np.complex128)
        network.layers = tuple(map(curvature.with_complex_step, network.layers))
        no_penalty = Penalty(network.weight_mask())
        mean_loss = Objective(Pass(network, self.X.shape[1]), self.loss, no_penalty, self.X, self.T)
        return curvature.hessian(mean_loss.gradient, network.w) + np.diag(self.penalty.l2)

    def gauss_newton(self) -> Array:
        network = self.passes.masked_network(np.float64)
        return curvature.gauss_newton(network, self.loss, self.X) + np.diag(self.penalty.l2)
