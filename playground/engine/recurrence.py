"""The recurrent layer: one dense layer that reads a sequence, and its own last output.

A sequence is a column of X like any other point: the inputs of step 1, then those of step 2, ….
"""

from dataclasses import dataclass

import numpy as np

from playground.engine.arrays import Array, with_ones
from playground.engine.layers import Dense, Pair
from playground.engine.sharing import Shared


@dataclass(frozen=True, slots=True)
class Recurrent(Shared):
    """vₜ = σ(Wᵀ [xₜ; vₜ₋₁; 1]), from v₀ = 0. The next layer gets the last state v.

    The shape of W does not depend on `steps`, so the same weights can read any length.
    """

    steps: int
    channels: int = 1  # inputs at each step

    def __post_init__(self) -> None:
        if self.steps < 1:
            raise ValueError("A sequence needs at least one step.")

    @property
    def fan_in(self) -> int:
        return self.channels + self.units

    @property
    def outputs(self) -> int:
        return self.units

    def forward(self, W: Array, X_b: Array) -> Pair:
        V = np.zeros((self.units, X_b.shape[1]), W.dtype)
        Z_by_step = []
        for X in X_b[:-1].reshape(self.steps, self.channels, -1):
            Z, V = Dense.forward(self, W, np.concatenate([X, V, X_b[-1:]]))
            Z_by_step.append(Z)
        return np.hstack(Z_by_step), V

    def backward(self, W: Array, X_b: Array, Z: Array, V: Array, dV: Array) -> Pair:
        """Back-propagation through time: the usual backward pass, from the last step to step 1."""
        W_state = W[self.channels : -1]
        slopes = self.activation.derivative(Z, self.activation.function(Z))
        dZ_by_step = []
        for slope in reversed(self._by_step(slopes)):
            dZ = dV * slope
            dV = W_state.dot(dZ)
            dZ_by_step.append(dZ)
        dZ = np.hstack(dZ_by_step[::-1])
        dW = self.inputs_by_use(X_b, Z).dot(dZ.T)
        return dZ, dW

    def input_gradient(self, W: Array, X_b: Array, dZ: Array) -> Array:
        return np.concatenate(self._by_step(W[: self.channels].dot(dZ)))

    def inputs_by_use(self, X_b: Array, Z: Array) -> Array:
        """[xₜ; vₜ₋₁; 1] of every step, side by side."""
        points = X_b.shape[1]
        X = np.concatenate(X_b[:-1].reshape(self.steps, self.channels, -1), axis=1)
        V_before = np.zeros_like(Z)
        V_before[:, points:] = self.activation.function(Z[:, :-points])
        return with_ones(np.concatenate([X, V_before]))

    def _by_step(self, matrix: Array) -> Array:
        """From rows × (steps · points) to steps × rows × points."""
        return matrix.reshape(len(matrix), self.steps, -1).swapaxes(0, 1)
