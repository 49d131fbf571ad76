"""Newton's steps, and the quadratic model of J behind each of them."""

from dataclasses import dataclass

import numpy as np

from playground.engine.arrays import Array
from playground.engine.settings import Settings
from playground.lessons.optimizers.maths.surfaces import Surface
from playground.lessons.optimizers.maths.tracks import descend

MOST_STEPS = 30
ARRIVED = 1e-3  # a step shorter than this does not count


@dataclass(frozen=True, slots=True)
class Cut:
    """J and its model along the line of one step, against the distance from where it began."""

    length: float
    distance: Array
    cost: Array
    model: Array


def newton_path(surface: Surface, start: tuple[float, float], damped: bool) -> Array:
    """(steps + 1) × 2, up to the last step that can be seen."""
    track = descend(surface, Settings("newton", damped=damped), start, MOST_STEPS)
    visible = np.flatnonzero(np.hypot(*track.moves.T) > ARRIVED)
    return track.w[: 1 + visible.max(initial=0)]


def model(surface: Surface, around: Array, w: Array, damping: float = 0) -> Array:
    """J(w₀) + ∇Jᵀ(w - w₀) + ½ (w - w₀)ᵀ (H + λI) (w - w₀), for w of 2 × places."""
    d, H = w - around[:, None], surface.hessian(around) + damping * np.eye(2)
    return surface.cost(around[:, None]) + surface.gradient(around) @ d + (d * (H @ d)).sum(0) / 2


def damping_of(surface: Surface, before: Array, after: Array) -> float:
    """The λ of a step d, which solved (H + λI) d = -∇J."""
    d = after - before
    return float(-(surface.gradient(before) + surface.hessian(before) @ d) @ d / (d @ d))


def cut(surface: Surface, before: Array, after: Array, reach: float, damped: bool) -> Cut:
    length = float(np.hypot(*(after - before)))
    direction = (after - before) / length if length else np.array([1.0, 0.0])
    distance = np.linspace(-reach / 2, reach, 90)
    w = before[:, None] + direction[:, None] * distance
    damping = damping_of(surface, before, after) if damped and length else 0
    return Cut(length, distance, surface.cost(w), model(surface, before, w, damping))


def kind_of_place(surface: Surface, w: Array) -> str:
    if np.hypot(*surface.gradient(w)) > 0.01:
        return "a slope"
    least, most = np.linalg.eigvalsh(surface.hessian(w))
    return "a minimum" if least > 0 else "a saddle" if most > 0 else "a maximum"
