"""The convolutional layer: one small dense layer that looks at every patch of an image.

An image is a column of X like any other point: channel after channel, each row after row.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

import numpy as np

from playground.engine.arrays import Array
from playground.engine.layers import Dense, Pair
from playground.engine.sharing import Shared

WITHIN_A_BLOCK = (2, 4)  # the axes of `_blocks` that pooling removes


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

    def forward(self, W: Array, X_b: Array) -> Pair:
        Z, maps = Dense.forward(self, W, self.patches(X_b))
        V = self._blocks(maps).max(axis=WITHIN_A_BLOCK)
        return Z, V.reshape(self.outputs, -1)

    def backward(self, W: Array, X_b: Array, Z: Array, V: Array, dV: Array) -> Pair:
        maps = self.activation.function(Z)
        blocks = self._blocks(maps)
        # Only the largest value of a block reached the output. Ties share its gradient equally.
        is_largest = (blocks == self._blocks(V, pooled=True)).astype(V.dtype)
        ties = is_largest.sum(axis=WITHIN_A_BLOCK, keepdims=True)
        d_maps = (is_largest * (self._blocks(dV, pooled=True) / ties)).reshape(maps.shape)
        return Dense.backward(self, W, self.patches(X_b), Z, maps, d_maps)

    def input_gradient(self, W: Array, X_b: Array, dZ: Array) -> Array:
        d_patches = W[:-1].dot(dZ)
        dX = np.zeros_like(X_b[:-1])
        for in_patches, in_images in self._overlaps(d_patches, dX):
            in_images += in_patches  # a pixel's gradient is the sum over the patches that hold it
        return dX

    def patches(self, X_b: Array) -> Array:
        """Each patch of each image as a column, above a row of ones."""
        patches = np.ones((self.fan_in + 1, self.map_side**2 * X_b.shape[1]), X_b.dtype)
        for in_patches, in_images in self._overlaps(patches[:-1], X_b[:-1]):
            in_patches[...] = in_images
        return patches

    def inputs_by_use(self, X_b: Array, Z: Array) -> Array:
        return self.patches(X_b)

    def _blocks(self, maps: Array, pooled: bool = False) -> Array:
        """Filters × blocks down × pool × blocks across × pool × points."""
        blocks, pool = self.map_side // self.pool, 1 if pooled else self.pool
        return maps.reshape(self.units, blocks, pool, blocks, pool, -1)

    def _overlaps(self, patches: Array, images: Array) -> Iterator[tuple[Array, Array]]:
        """Views of pixel (i, j) of every patch, and of the part of the images where those lie."""
        n = self.map_side
        patches = patches.reshape(self.channels, self.size, self.size, n, n, -1)
        images = images.reshape(self.channels, self.side, self.side, images.shape[1])
        for i, j in product(range(self.size), repeat=2):
            yield patches[:, i, j], images[:, i : i + n, j : j + n]
