"""The kinds of layer, each with its forward and its backward step.

    W, dW          (inputs + 1) × units     the last row holds the biases
    X_b            (inputs + 1) × points    the last row holds ones
    dX             inputs × points
    Z, V, dZ, dV   units × points

`forward` gives Z and V, `backward` gives dZ and dW, and `input_gradient` gives dX, which the first
layer does not need. A layer holds no weights: it is given arrays, and returns new ones.
"""

from dataclasses import dataclass, field

import numpy as np

from playground.engine.activations import Activation
from playground.engine.arrays import Array, with_rows

Pair = tuple[Array, Array]


@dataclass(frozen=True, slots=True)
class Affine:
    """Weighted sums and nothing more: v = z = w·x + b. Every network ends in one."""

    units: int

    def forward(self, W: Array, X_b: Array) -> Pair:
        Z = W.T.dot(X_b)
        return Z, Z

    def backward(self, W: Array, X_b: Array, Z: Array, V: Array, dV: Array) -> Pair:
        dZ = dV
        dW = X_b.dot(dZ.T)
        return dZ, dW

    def input_gradient(self, W: Array, X_b: Array, dZ: Array) -> Array:
        dX = W[:-1].dot(dZ)
        return dX

    def point_gradients(self, W: Array, X_b: Array, Z: Array, dZ: Array) -> Array:
        """dW before its sum over the points: (inputs + 1) × units × points."""
        return X_b[:, None] * dZ


@dataclass(frozen=True, slots=True)
class Dense(Affine):
    """Weighted sums, then an activation: v = σ(w·x + b)."""

    activation: Activation

    def forward(self, W: Array, X_b: Array) -> Pair:
        Z = W.T.dot(X_b)
        V = self.activation.function(Z)
        return Z, V

    def backward(self, W: Array, X_b: Array, Z: Array, V: Array, dV: Array) -> Pair:
        dZ = dV * self.activation.derivative(Z, V)
        dW = X_b.dot(dZ.T)
        return dZ, dW


@dataclass(frozen=True, slots=True)
class Residual(Dense):
    """A dense layer with a skip connection: vᵢ = σ(wᵢ·x + bᵢ) + xᵢ.

    The skip has slope 1, so the gradient reaches earlier layers however flat σ is. Where the
    layer is wider or narrower than its input, the units or inputs left over have no skip.
    """

    def forward(self, W: Array, X_b: Array) -> Pair:
        Z, activated = Dense.forward(self, W, X_b)
        return Z, activated + with_rows(X_b[:-1], self.units)

    def backward(self, W: Array, X_b: Array, Z: Array, V: Array, dV: Array) -> Pair:
        activated = self.activation.function(Z)
        return Dense.backward(self, W, X_b, Z, activated, dV)

    def skip_gradient(self, X_b: Array, dV: Array) -> Array:
        """The part of dX that comes along the skip. It adds to the part that comes through W."""
        return with_rows(dV, len(X_b) - 1)


@dataclass(frozen=True, slots=True)
class Radial:
    """v = exp(-z) with z = ‖x - c‖² / s². A column of W holds a centre c, then a width s."""

    units: int

    def forward(self, W: Array, X_b: Array) -> Pair:
        X, C, s = X_b[:-1], W[:-1], W[-1, :, None]
        squared_distance = (X * X).sum(axis=0) - 2 * C.T.dot(X) + (C * C).sum(axis=0)[:, None]
        Z = np.maximum(squared_distance, 0) / s**2  # rounding can dip below zero
        V = np.exp(-Z)
        return Z, V

    def backward(self, W: Array, X_b: Array, Z: Array, V: Array, dV: Array) -> Pair:
        """∂z/∂c = 2(c - x) / s², and ∂z/∂s = -2z / s."""
        X, C, s = X_b[:-1], W[:-1], W[-1]
        dZ = -V * dV
        dC = 2 * (C * dZ.sum(axis=1) - X.dot(dZ.T)) / s**2
        ds = -2 * (Z * dZ).sum(axis=1) / s
        return dZ, np.vstack([dC, ds])

    def input_gradient(self, W: Array, X_b: Array, dZ: Array) -> Array:
        """∂z/∂x = 2(x - c) / s²."""
        X, C, s = X_b[:-1], W[:-1], W[-1]
        return X * (2 / s**2).dot(dZ) - (2 * C / s**2).dot(dZ)

    def point_gradients(self, W: Array, X_b: Array, Z: Array, dZ: Array) -> Array:
        X, C, s = X_b[:-1], W[:-1], W[-1, :, None]
        return np.concatenate([C[:, :, None] - X[:, None], [-Z * s]]) * (2 / s**2 * dZ)


@dataclass(frozen=True, slots=True)
class Dropout:
    """In training, sets a random share of its inputs to zero. Its W is empty.

    The others grow by 1 / (1 - rate), so a prediction needs no correction: its mask is 1.
    """

    units: int
    rate: float
    mask: Array | float = field(default=1, compare=False)

    def with_random_mask(self, points: int, rng: np.random.Generator) -> Dropout:
        is_kept = rng.random((self.units, points), np.float32) >= self.rate
        return Dropout(self.units, self.rate, is_kept / np.float32(1 - self.rate))

    def forward(self, W: Array, X_b: Array) -> Pair:
        X = X_b[:-1]
        return X, self.mask * X

    def backward(self, W: Array, X_b: Array, Z: Array, V: Array, dV: Array) -> Pair:
        return self.mask * dV, np.empty_like(W)

    def input_gradient(self, W: Array, X_b: Array, dZ: Array) -> Array:
        return dZ

    def point_gradients(self, W: Array, X_b: Array, Z: Array, dZ: Array) -> Array:
        return np.empty((0, *Z.shape), Z.dtype)


Layer = Affine | Radial | Dropout
