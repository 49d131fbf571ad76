"""The L1 and L2 penalties on the weights: R = λ₁ Σ|w| + ½ λ₂ Σw²."""

import numpy as np

from playground.engine.arrays import Array


class Penalty:
    def __init__(self, weight_mask: Array, l1: float = 0, l2: float = 0) -> None:
        self.is_on, self.has_l1 = bool(l1 or l2), bool(l1)
        # One strength a parameter, zero for those that are not weights.
        self.l1, self.l2 = l1 * weight_mask, l2 * weight_mask

    def value(self, w: Array) -> float:
        return float(self.l1.dot(abs(w)) + (self.l2 * w).dot(w) / 2) if self.is_on else 0.0

    def add_gradient(self, w: Array, gradient: Array) -> None:
        gradient += self.l2 * w
        if self.has_l1:
            # At w = 0, |w| has every slope from -1 to 1: take the one that cancels the most.
            at_zero = -np.clip(gradient, -self.l1, self.l1)
            gradient += np.where(w == 0, at_zero, self.l1 * np.sign(w))

    def held_at_zero(self, w: Array, gradient: Array) -> Array:
        """The weights at zero whose loss gradient is too small to outweigh the L1 penalty."""
        return (self.l1 > 0) & (w == 0) & (gradient == 0)

    def stop_at_zero(self, w: Array, before: Array, gradient: Array) -> None:
        """A step that would change a weight's sign ends at zero, so that L1 gives exact zeros."""
        crossed = (self.l1 > 0) & (np.sign(w) * np.sign(before) < 0)
        w[crossed | self.held_at_zero(before, gradient)] = 0
