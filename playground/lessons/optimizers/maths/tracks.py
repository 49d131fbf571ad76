"""One optimizer's way down a surface, with all that it remembered at each step."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from playground.engine.arrays import Array
from playground.engine.optimizers import OPTIMIZERS
from playground.engine.penalty import Penalty
from playground.engine.settings import Settings
from playground.lessons.optimizers.maths.surfaces import Surface

STEPS = 200
GOAL = 1e-3  # of J, whose least value is 0 on every surface
FAR_AWAY = 1e6  # a weight beyond this has diverged
LEVEL = 1e-7  # a gradient below this leaves a second-order method nothing to do


class Place:
    """A surface at the weights w, as the optimizers' `CostFunction`."""

    def __init__(self, surface: Surface, w: Array) -> None:
        self.surface, self.w, self.penalty = surface, w, Penalty(np.zeros(2))

    def cost(self) -> float:
        return float(self.surface.cost(self.w[:, None])[0])

    def hessian(self) -> Array:
        return self.surface.hessian(self.w)

    def gauss_newton(self) -> Array:
        return self.surface.gauss_newton(self.w)


@dataclass(frozen=True, slots=True)
class Track:
    """Row n is the state after n steps. From a divergence on, the rows are NaN."""

    w: Array  # rows × 2
    cost: Array
    gradient: Array  # rows × 2: the one that step n used
    memory: Array  # rows × remembered vectors × 2
    damping: Array

    @property
    def has_diverged(self) -> bool:
        return bool(np.isnan(self.cost[-1]))

    @property
    def moves(self) -> Array:
        return np.diff(self.w, axis=0, prepend=np.nan)


@lru_cache(256)
def descend(
    surface: Surface, settings: Settings, start: tuple[float, float], steps: int = STEPS
) -> Track:
    w = np.array(start, float)
    optimizer, place = OPTIMIZERS[settings.optimizer](w, settings), Place(surface, w)
    path, gradients = np.full((2, steps + 1, 2), np.nan)
    memory = np.full((steps + 1, len(optimizer.vectors), 2), np.nan)
    damping = np.full(steps + 1, np.nan)
    path[0], memory[0], damping[0] = w, 0, optimizer.damping
    for n in range(1, steps + 1):
        g = surface.gradient(w)
        optimizer.step(g, settings.learning_rate, place)
        if not abs(w).max() < FAR_AWAY:
            break
        path[n], gradients[n], damping[n] = w, g, optimizer.damping
        if optimizer.vectors:
            memory[n] = optimizer.vectors
        if not optimizer.uses_rate and (abs(g).max() < LEVEL or (w == path[n - 1]).all()):
            path[n:], gradients[n:], damping[n:] = w, g, optimizer.damping
            break
    return Track(path, surface.cost(path.T), gradients, memory, damping)


def slow_motion(steps: int = STEPS) -> Array:
    """Times for the frames: every whole step, and moments between the early ones."""
    frames = [n + np.linspace(0, 1, 1 + 24 // (n + 2), endpoint=False) for n in range(steps)]
    return np.concatenate([*frames, [steps]])


def between_steps(rows: Array, times: Array) -> Array:
    """Straight from each row to the next."""
    before, after = rows[np.floor(times).astype(int)], rows[np.ceil(times).astype(int)]
    return before + ((after - before).T * (times % 1)).T
