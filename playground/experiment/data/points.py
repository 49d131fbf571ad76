"""A data set, and its split into training and held-out points."""

from dataclasses import dataclass

import numpy as np

from playground.engine.arrays import Array


@dataclass(frozen=True, slots=True)
class Points:
    inputs: Array  # points × 2 (or × 1, for a curve), in the data's own units
    targets: Array  # one a point: the index of its class, or the value to predict
    classes: tuple[str, ...] = ()  # empty for regression
    input_names: tuple[str, ...] = ("x1", "x2")
    target_name: str = "t"


def held_out(points: Points, share: float, rng: np.random.Generator) -> Array:
    """Which points to keep from training: this share of each class, but never all of one."""
    groups = points.targets if points.classes else np.zeros(len(points.targets))
    chosen = np.zeros(len(groups), bool)
    for group in np.unique(groups):
        members = rng.permutation(np.flatnonzero(groups == group))
        chosen[members[: min(round(share * len(members)), len(members) - 1)]] = True
    return chosen
