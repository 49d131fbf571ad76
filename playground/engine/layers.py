"""The kinds of layer, each with its forward and its backward step.

A layer holds no numbers. It reads and writes a `Workspace`, so the same layer can train on a
batch and be drawn on a grid without one disturbing the other.
"""

from dataclasses import dataclass

import numpy as np
from numpy import ufunc

from playground.engine.activations import Activation
from playground.engine.arrays import Array, aligned_zeros


class Workspace:
    """One layer's arrays for a fixed number of points: allocated once, overwritten by each pass."""

    X_b: Array  # (inputs + 1) × points: the V_b of the layer before, or the data

    def __init__(self, W: Array, dW: Array, points: int) -> None:
        units = W.shape[1]
        self.dX: Array | None = None  # inputs × points: the dV of the layer before, if there is one
        self.W, self.dW = W, dW  # (inputs + 1) × units; the last row holds the biases
        self.W_T, self.weights = W.T, W[:-1]
        self.Z = aligned_zeros(units, points, W.dtype)
        self.V_b = aligned_zeros(units + 1, points, W.dtype)
        self.V_b[-1] = 1
        self.V = self.V_b[:-1]
        # The layer after leaves dV here; the backward step turns it into dZ in place.
        self.delta = aligned_zeros(units, points, W.dtype)
        self.delta_T = self.delta.T


@dataclass(frozen=True, slots=True)
class Affine:
    """Weighted sums and nothing more: z = w·x + b. Every network ends in one."""

    units: int

    def forward(self, at: Workspace) -> None:
        at.W_T.dot(at.X_b, at.Z)  # Z = Wᵀ X_b; dot's last argument receives the result

    def backward(self, at: Workspace) -> None:
        at.X_b.dot(at.delta_T, at.dW)  # dW = X_b dZᵀ
        if at.dX is not None:
            at.weights.dot(at.delta, at.dX)  # dX = W dZ, without the biases

    def point_gradients(self, at: Workspace) -> Array:
        """After `backward`: dW before its sum over the points, (inputs + 1) × units × points."""
        return at.X_b[:, None] * at.delta


@dataclass(frozen=True, slots=True)
class Dense(Affine):
    """Weighted sums, then an activation: v = σ(w·x + b)."""

    activation: Activation

    def forward(self, at: Workspace) -> None:
        at.W_T.dot(at.X_b, at.Z)
        sigma = self.activation.function
        if type(sigma) is ufunc:
            sigma(at.Z, at.V)  # numpy's own functions can write straight into V
        else:
            at.V[...] = sigma(at.Z)

    def backward(self, at: Workspace) -> None:
        at.delta *= self.activation.derivative(at.Z, at.V)  # dZ = dV ⊙ σ′(Z)
        Affine.backward(self, at)


@dataclass(frozen=True, slots=True)
class Radial:
    """Bumps: v = exp(-z) with z = ‖x - c‖² / s². A column of W holds a centre c, then a width s."""

    units: int

    def forward(self, at: Workspace) -> None:
        X, C, s = at.X_b[:-1], at.W[:-1], at.W[-1, :, None]
        squared_distance = (X * X).sum(axis=0) - 2 * C.T.dot(X) + (C * C).sum(axis=0)[:, None]
        at.Z[...] = np.maximum(squared_distance, 0) / (s * s)  # rounding can dip below zero
        at.V[...] = np.exp(-at.Z)

    def backward(self, at: Workspace) -> None:
        X, C, s = at.X_b[:-1], at.W[:-1], at.W[-1, :, None]
        at.delta *= -at.V  # dZ
        pull = at.delta * (2 / (s * s))  # ∂z/∂c = 2(c - x) / s², and ∂z/∂x is its opposite
        at.dW[:-1] = C * pull.sum(axis=1) - X.dot(pull.T)
        at.dW[-1] = -(pull * at.Z * s).sum(axis=1)  # ∂z/∂s = -2z / s
        if at.dX is not None:
            at.dX[...] = X * pull.sum(axis=0) - C.dot(pull)

    def point_gradients(self, at: Workspace) -> Array:
        X, C, s = at.X_b[:-1], at.W[:-1], at.W[-1, :, None]
        return np.concatenate([C[:, :, None] - X[:, None], [-at.Z * s]]) * (2 * at.delta / (s * s))


@dataclass(frozen=True, slots=True)
class Dropout:
    """In training, silences a random share of its inputs. It has no parameters; Z holds its mask.

    The survivors grow by 1 / (1 - rate), so a prediction needs no correction: its mask is all ones.
    """

    units: int
    rate: float

    def draw_mask(self, at: Workspace, rng: np.random.Generator) -> None:
        at.Z[...] = (rng.random(at.Z.shape, np.float32) >= self.rate) / (1 - self.rate)

    def forward(self, at: Workspace) -> None:
        np.multiply(at.X_b[:-1], at.Z, at.V)

    def backward(self, at: Workspace) -> None:
        if at.dX is not None:
            np.multiply(at.delta, at.Z, at.dX)

    def point_gradients(self, at: Workspace) -> Array:
        return np.empty((0, *at.Z.shape), at.Z.dtype)


Layer = Affine | Radial | Dropout
