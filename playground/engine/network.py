"""A network is a list of layers and one flat vector of parameters; a pass runs it on points."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import DTypeLike

from playground.engine.arrays import Array, constant, with_ones
from playground.engine.layers import Affine, Dropout, Layer, Workspace
from playground.engine.outputs import Output
from playground.engine.sharing import Shared

POINTS_AT_ONCE = 2048


def weight_shapes(inputs: int, layers: Sequence[Layer]) -> Iterator[tuple[int, int]]:
    """Each layer's W has a row for each value that a unit reads, and one for the biases."""
    for layer in layers:
        if isinstance(layer, Shared):
            yield layer.fan_in + 1, layer.units
            inputs = layer.outputs
        else:
            yield 0 if isinstance(layer, Dropout) else inputs + 1, layer.units
            inputs = layer.units


class Network:
    """`w` holds every parameter, so that an optimizer is one formula. `W[i]` is layer i's part."""

    def __init__(
        self, inputs: int, layers: Sequence[Layer], output: Output, dtype: DTypeLike = np.float32
    ) -> None:
        self.inputs, self.layers, self.output = inputs, tuple(layers), output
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

    def astype(self, dtype: DTypeLike) -> "Network":
        twin = Network(self.inputs, self.layers, self.output, dtype)
        twin.w[:] = self.w
        return twin

    def sums(self, X: Array) -> Array:
        """The last layer's Z for any number of points, a block at a time to bound the memory."""
        X_b = with_ones(X.astype(self.w.dtype))
        blocks = np.array_split(X_b, X.shape[1] // POINTS_AT_ONCE + 1, axis=1)
        return np.hstack([Pass(self, block.shape[1]).forward(block) for block in blocks])

    def predict(self, X: Array) -> Array:
        """Y (outputs × points) for X (inputs × points)."""
        return self.output.function(self.sums(X))


class Pass:
    """The forward and the backward pass of a network over a fixed number of points."""

    def __init__(self, network: Network, points: int) -> None:
        self.network, self.points = network, constant(points, network.w.dtype)
        self.gradient = np.zeros_like(network.w)
        parts = zip(network.layers, network.W, network.split(self.gradient), strict=True)
        workspaces = [
            (layer.workspace if isinstance(layer, Shared) else Workspace)(W, dW, points)
            for layer, W, dW in parts
        ]
        for before, after in pairwise(workspaces):
            after.X_b, after.dX = before.V_b, before.delta
        self.first, self.last = workspaces[0], workspaces[-1]
        self.stages = list(zip(network.layers, workspaces, strict=True))
        self._forward = [(layer.forward, at) for layer, at in self.stages]
        self._backward = [(layer.backward, at) for layer, at in reversed(self.stages)]
        self.dropouts = [(layer, at) for layer, at in self.stages if isinstance(layer, Dropout)]
        for _, at in self.dropouts:
            at.Z.fill(1)

    def drop_out(self, rng: np.random.Generator) -> None:
        """Choose which units the following passes leave out."""
        for layer, at in self.dropouts:
            layer.draw_mask(at, rng)

    def forward(self, X_b: Array) -> Array:
        """From the inputs to the last layer's weighted sums Z."""
        self.first.X_b = X_b
        for forward, at in self._forward:
            forward(at)
        return self.last.Z

    def backward(self) -> Array:
        """From the dZ that the caller put in `last.delta` back to ∇J, by the chain rule."""
        for backward, at in self._backward:
            backward(at)
        return self.gradient

    def point_gradients(self) -> Array:
        """After `backward`: each point's share of the gradient, parameters × points."""
        parts = [layer.point_gradients(at) for layer, at in self.stages]
        return np.concatenate([part.reshape(-1, part.shape[-1]) for part in parts])
