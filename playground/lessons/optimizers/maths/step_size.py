"""Gradient descent on a parabola, where the right rate can be worked out."""

from functools import lru_cache

import numpy as np

from playground.engine.arrays import Array
from playground.engine.settings import Settings
from playground.lessons.optimizers.maths.surfaces import bowl
from playground.lessons.optimizers.maths.tracks import Track, descend

HOPS = 10
RATES = (
    0.01,
    0.02,
    0.05,
    0.1,
    0.15,
    0.2,
    0.22,
    0.25,
    0.3,
    0.4,
    0.45,
    0.5,
    0.55,
    1.0,
    1.1,
    2.0,
    2.2,
)


def hop(curvature: float, rate: float) -> Track:
    surface = bowl(curvature)
    return descend.__wrapped__(surface, Settings("sgd", rate), surface.start, HOPS)


@lru_cache(8)
def distances_left(curvature: float) -> tuple[Array, Array]:
    """Many rates, and |w| after the last hop at each. NaN where it diverged."""
    rates = np.union1d(np.geomspace(RATES[0], RATES[-1], 60), [*RATES, 1 / curvature])
    return rates, np.array([abs(hop(curvature, rate).w[-1, 0]) for rate in rates])


def verdict(factor: float) -> str:
    """What becomes of w, if each step multiplies it by this factor."""
    factor = round(factor, 6)
    if factor > 0:
        return "creeps towards the minimum" if factor > 0.75 else "closes in from one side"
    if factor == 0:
        return "lands on the minimum in one step"
    if factor > -1:
        return "overshoots, but still closes in"
    return "bounces between two places for ever" if factor == -1 else "diverges"


def nearest_rate(wanted: float) -> float:
    return min(RATES, key=lambda rate: abs(rate - wanted))
