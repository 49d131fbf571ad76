"""What convolutional and recurrent layers have in common: one dense layer, used many times.

One uses it at every place of an image, the other at every step of a sequence. A weight that is
used many times reaches J along many paths, so its gradient is the sum over its uses.
Z and dZ have a column for each use at each point: units × (uses · points).
"""

from dataclasses import dataclass

from playground.engine.arrays import Array
from playground.engine.layers import Dense


@dataclass(frozen=True, slots=True)
class Shared(Dense):
    """`units` and `activation` describe the dense layer that is shared."""

    @property
    def fan_in(self) -> int:
        """How many values one use reads."""
        raise NotImplementedError

    @property
    def outputs(self) -> int:
        """How many values the next layer gets for each point."""
        raise NotImplementedError

    def inputs_by_use(self, X_b: Array, Z: Array) -> Array:
        """The X_b of the dense layer: (fan_in + 1) × (uses · points)."""
        raise NotImplementedError

    def point_gradients(self, W: Array, X_b: Array, Z: Array, dZ: Array) -> Array:
        by_use = Dense.point_gradients(self, W, self.inputs_by_use(X_b, Z), Z, dZ)
        return by_use.reshape(*W.shape, -1, X_b.shape[1]).sum(axis=2)
