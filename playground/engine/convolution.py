"""The convolutional layer: one small dense layer that looks at every patch of an image.

An image is a column of X like any other point: channel after channel, each row after row.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

import numpy as np

from playground.engine.arrays import Array
from playground.engine.layers import Dense, Workspace
from playground.engine.sharing import Shared, Use

WITHIN_A_BLOCK = (2, 4)  # the axes of `Maps.blocks` that pooling removes


@dataclass(frozen=True, slots=True)
class Convolution(Shared):
    """Each unit is a filter, and its output at every place is a feature map.

    Pooling then keeps only the largest value of each pool × pool block of a map. So the output is
    a smaller image, with a channel for each filter, and another convolution can follow.
    """

    side: int  # of the image, which is square
    size: int = 3  # the side of a filter
    pool: int = 1
    channels: int = 1

    def __post_init__(self) -> None:
        if not 1 <= self.size <= self.side:
            raise ValueError(f"A filter's size must be from 1 to the image's side, {self.side}.")
        if self.pool < 1 or self.map_side % self.pool:
            raise ValueError(f"The pool must divide the feature map's side, {self.map_side}.")

    @property
    def map_side(self) -> int:
        return self.side - self.size + 1  # a filter never overhangs the edge

    @property
    def fan_in(self) -> int:
        return self.channels * self.size**2

    @property
    def outputs(self) -> int:
        return self.units * (self.map_side // self.pool) ** 2

    def workspace(self, W: Array, dW: Array, points: int) -> "Maps":
        return Maps(self, W, dW, points)

    def forward(self, at: Workspace) -> None:
        assert isinstance(at, Maps)
        for in_patches, in_images in self._overlaps(at.patches.X_b[:-1], at.X_b[:-1]):
            in_patches[...] = in_images
        Dense.forward(self, at.patches)
        at.blocks.max(axis=WITHIN_A_BLOCK, keepdims=True, out=at.pooled)

    def backward(self, at: Workspace) -> None:
        assert isinstance(at, Maps)
        # Only the largest value of a block reached the output. Equals share its gradient.
        won = (at.blocks == at.pooled).astype(at.V.dtype)
        share = at.delta.reshape(at.pooled.shape) / won.sum(axis=WITHIN_A_BLOCK, keepdims=True)
        np.multiply(won, share, at.patches.delta.reshape(won.shape))
        Dense.backward(self, at.patches)  # its sum over points is the sum over places too
        if at.dX is not None:
            at.dX.fill(0)
            for in_patches, in_images in self._overlaps(at.patches.dX, at.dX):
                in_images += in_patches  # a pixel hears from every patch that holds it

    def point_gradients(self, at: Workspace) -> Array:
        assert isinstance(at, Maps)
        by_patch = Dense.point_gradients(self, at.patches)
        return by_patch.reshape(*at.W.shape, self.map_side**2, -1).sum(axis=2)

    def _overlaps(self, patches: Array, images: Array) -> Iterator[tuple[Array, Array]]:
        """Pixel (i, j) of every patch, and the part of the images where those pixels lie."""
        n = self.map_side
        patches = patches.reshape(self.channels, self.size, self.size, n, n, -1)
        images = images.reshape(self.channels, self.side, self.side, images.shape[1])
        for i, j in product(range(self.size), repeat=2):
            yield patches[:, i, j], images[:, i : i + n, j : j + n]


class Maps(Workspace):
    """The shared layer takes each patch of each image as a point of its own."""

    def __init__(self, layer: Convolution, W: Array, dW: Array, points: int) -> None:
        super().__init__(W, dW, points)
        self.V_b = np.ones((layer.outputs + 1, points), W.dtype)
        self.V = self.V_b[:-1]
        self.delta = np.empty_like(self.V)
        side, pool, blocks = layer.map_side, layer.pool, layer.map_side // layer.pool
        self.patches = Use(W, dW, side * side * points)
        # The same numbers again, seen as images.
        self.maps = self.patches.V.reshape(layer.units, side, side, points)
        self.blocks = self.patches.V.reshape(layer.units, blocks, pool, blocks, pool, points)
        self.pooled = self.V.reshape(layer.units, blocks, 1, blocks, 1, points)
