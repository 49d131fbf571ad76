"""A network is a list of layers and one flat vector of parameters; a pass runs it on points."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import DTypeLike

from playground.engine.arrays import Array, constant
from playground.engine.checks import require_inputs, require_layers
from playground.engine.convolution import Convolution
from playground.engine.layers import Affine, Dense, Dropout, Layer, Residual
from playground.engine.outputs import Output
from playground.engine.sharing import Shared

POINTS_AT_ONCE = 2048
IMAGES_AT_ONCE = 128  # the patches of more would not stay in the processor's cache
EMPTY = np.empty(0)


def outputs_of(layer: Layer) -> int:
    """How many values the next layer gets for each point."""
    return layer.outputs if isinstance(layer, Shared) else layer.units


def weight_shapes(inputs: int, layers: Sequence[Layer]) -> Iterator[tuple[int, int]]:
    """Each layer's W has a row for each value that a unit reads, and one for the biases."""
    for layer in layers:
        if isinstance(layer, Shared):
            yield layer.fan_in + 1, layer.units
        else:
            yield 0 if isinstance(layer, Dropout) else inputs + 1, layer.units
        inputs = outputs_of(layer)


class Network:
    """`w` holds every parameter, so that an optimizer is one formula. `W[i]` is layer i's part."""

    def __init__(
        self, inputs: int, layers: Sequence[Layer], output: Output, dtype: DTypeLike = np.float32
    ) -> None:
        self.inputs, self.layers, self.output = inputs, tuple(layers), output
        require_layers(self.layers, output)
        self.is_initialized = False
        self.shapes = list(weight_shapes(inputs, layers))
        self.w: Array = np.zeros(sum(rows * units for rows, units in self.shapes), dtype)
        self.W = self.split(self.w)

    def split(self, vector: Array) -> list[Array]:
        """A vector laid out like `w`, seen as one matrix a layer. Nothing is copied."""
        ends = np.cumsum([rows * units for rows, units in self.shapes])
        parts = np.split(vector, ends[:-1])
        return [part.reshape(shape) for part, shape in zip(parts, self.shapes, strict=True)]

    def weight_mask(self) -> Array:
        """Like `w`: 1 for each weight, 0 for each bias, centre and width."""
        mask = np.zeros(self.w.size, self.w.real.dtype)
        for layer, part in zip(self.layers, self.split(mask), strict=True):
            part[:-1] = isinstance(layer, Affine)
        return mask

    def astype(self, dtype: DTypeLike) -> Network:
        """A copy with weights of its own."""
        copy = Network(self.inputs, self.layers, self.output, dtype)
        copy.w[:], copy.is_initialized = self.w, self.is_initialized
        return copy

    def sums(self, X: Array) -> Array:
        """The last layer's Z (outputs × points) for X (inputs × points)."""
        return PassCache(self).sums(np.asarray(X))

    def predict(self, X: Array) -> Array:
        """Y (outputs × points) for X (inputs × points)."""
        return self.output.function(self.sums(X))


@dataclass(slots=True)
class LayerValues:
    """One layer's arrays in a pass. Their shapes are listed in layers.py."""

    layer: Layer
    W: Array
    dW: Array
    X_b: Array
    V: Array
    Z: Array = field(init=False)
    dZ: Array = field(init=False)


class Pass:
    """The forward and the backward pass of a network over a fixed number of points.

    It makes the gradient and each X_b and V once, and every call overwrites them.
    """

    def __init__(self, network: Network, points: int) -> None:
        self.network, self.points = network, constant(points)
        self.gradient = np.empty_like(network.w)
        self.values: list[LayerValues] = []
        X_b = np.ones((network.inputs + 1, points), network.w.dtype)
        self.X = X_b[:-1]
        dWs = network.split(self.gradient)
        for layer, W, dW in zip(network.layers, network.W, dWs, strict=True):
            V_b = np.empty((outputs_of(layer) + 1, points), W.dtype)
            V_b[-1] = 1
            V = V_b[:-1]
            self.values.append(LayerValues(writing_into(V, layer), W, dW, X_b, V))
            X_b = V_b  # one layer's outputs are the next layer's inputs

    def forward(self, X: Array) -> Array:
        """From X (inputs × points) to the last layer's Z."""
        self.X[...] = X
        for at in self.values:
            at.Z = EMPTY  # frees the old Z, so that the new one can reuse its memory
            at.Z, at.V[...] = at.layer.forward(at.W, at.X_b)
        return at.Z

    def backward(self, dV: Array) -> Array:
        """From the last layer's dV to ∇J. Each layer's dX is the dV of the layer before it."""
        for at in reversed(self.values):
            at.dZ, at.dW[...] = at.layer.backward(at.W, at.X_b, at.Z, at.V, dV)
            if at is not self.values[0]:
                dX = at.layer.input_gradient(at.W, at.X_b, at.dZ)
                if isinstance(at.layer, Residual):
                    dX += at.layer.skip_gradient(at.X_b, dV)
                dV = dX
        return self.gradient

    def point_gradients(self) -> Array:
        """After `backward`: each point's share of the gradient, parameters × points."""
        parts = [at.layer.point_gradients(at.W, at.X_b, at.Z, at.dZ) for at in self.values]
        return np.concatenate([part.reshape(-1, part.shape[-1]) for part in parts])

    def drop_out(self, rng: np.random.Generator) -> None:
        """Choose which units the following passes leave out."""
        for at in self.values:
            if isinstance(at.layer, Dropout):
                at.layer = at.layer.with_random_mask(at.V.shape[1], rng)

    def masked_network(self, dtype: DTypeLike) -> Network:
        """A copy of the network that leaves out the same units as this pass."""
        network = self.network.astype(dtype)
        network.layers = tuple(
            at.layer if isinstance(layer, Dropout) else layer
            for layer, at in zip(network.layers, self.values, strict=True)
        )
        return network


def writing_into(V: Array, layer: Layer) -> Layer:
    """The same layer, but numpy's tanh puts its result straight into V, which saves a copy."""
    if type(layer) is not Dense or layer.activation.function is not np.tanh:
        return layer
    return Dense(layer.units, replace(layer.activation, function=lambda Z: np.tanh(Z, V)))


class PassCache(dict[int, Pass]):
    """`cache[points]` is a pass over that many points. Only small ones are kept, to save memory."""

    def __init__(self, network: Network) -> None:
        self.network = network
        has_patches = any(isinstance(layer, Convolution) for layer in network.layers)
        self.block = IMAGES_AT_ONCE if has_patches else POINTS_AT_ONCE

    def __missing__(self, points: int) -> Pass:
        passes = Pass(self.network, points)
        if points <= POINTS_AT_ONCE:
            self[points] = passes
        return passes

    def sums(self, X: Array) -> Array:
        """The last layer's Z for any number of points, a block at a time."""
        require_inputs(X, self.network.inputs)
        if X.shape[1] <= self.block:
            return self[X.shape[1]].forward(X)
        blocks = [X[:, i : i + self.block] for i in range(0, X.shape[1], self.block)]
        return np.hstack([self[block.shape[1]].forward(block) for block in blocks])
