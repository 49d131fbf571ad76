"""The cost over a flat slice of the space of weights, with the run's path on it."""

from time import perf_counter

import numpy as np

from playground.engine.arrays import Array
from playground.engine.network import Pass, PassCache
from playground.engine.objective import Objective
from playground.live.common.color_codes import as_bytes
from playground.live.common.views.path import Path, kept_steps
from playground.live.common.wire import Json
from playground.runs.run import Run

SIDE = 21
BEFORE, AFTER = 0.15, 0.4  # margins around the path, which will go on past its end
COPIES_IN_A_SLICE = 8  # of the weights: its origin and axes in float64, and a network
LEAST_COST = 1e-9  # zero has no logarithm
HURRY = 3  # times the usual time, while the run has left the slice that is shown
LONGEST_HURRY = 0.002  # seconds


def most_bytes(run: Run) -> int:
    """Roughly what the view holds: the path so far, and the axes of two slices."""
    w = run.problem.network.w
    return (len(kept_steps(run.end, w.size)) + 2 * COPIES_IN_A_SLICE) * w.nbytes


class Slice:
    """Through the path's last point, along the path's two principal directions."""

    def __init__(self, run: Run, path: dict[int, Array], before: Slice | None) -> None:
        weights = np.array(list(path.values()), float)
        self.end, self.origin = max(path), weights[-1].copy()
        _, sizes, directions = np.linalg.svd(weights - weights.mean(axis=0), full_matrices=False)
        self.share = float((sizes[:2] ** 2).sum() / (sizes**2).sum())
        # The path runs to the right and bows downwards, in every slice, so that none flips.
        flat = (weights - self.origin) @ directions[:2].T
        signs = np.where([flat[0, 0] > 0, flat[:, 1].mean() > 0], -1, 1)
        if before and abs(turn := directions[1] @ before.axes[1]) > 0.3:
            signs[1] = np.sign(turn)
        self.axes: Array = signs[:, None] * directions[:2]
        flat *= signs

        low, high = flat.min(axis=0), flat.max(axis=0)
        reach = np.maximum(high - low, (high - low).max() / 3)
        low, high = (
            (low + high - reach) / 2 - BEFORE * reach,
            (low + high + reach) / 2 + AFTER * reach,
        )
        # One node lies on the path's end, where the slice's cost is the run's own.
        gap = (high - low) / (SIDE - 1)
        self.corner, self.size = np.rint(low / gap) * gap, high - low
        self.places: dict[int, tuple[float, ...]] = {}
        self.costs: list[float] = []

        trainer, self.network = run.trainer, run.problem.network.astype(np.float32)
        self.stride = -(-trainer.points // PassCache(self.network).block)
        X, T = (part[:, :: self.stride].copy() for part in (trainer.X, trainer.T))
        self._J = Objective(Pass(self.network, X.shape[1]), trainer.loss, trainer.penalty, X, T)

    def weights_at(self, node: int) -> Array:
        """Nodes go row by row from the top left."""
        row, column = divmod(node, SIDE)
        shares = np.array([column, SIDE - 1 - row]) / (SIDE - 1)
        return self.origin + (self.corner + self.size * shares) @ self.axes

    def compute(self, deadline: float) -> bool:
        """False: out of time, so call again."""
        while len(self.costs) < SIDE**2:
            self.network.w[:] = self.weights_at(len(self.costs))
            self.costs.append(self._J.cost())
            if perf_counter() > deadline:
                break
        if len(self.costs) < SIDE**2:
            return False
        del self._J  # its pass is far larger than the rest
        return True

    def place(self, w: Array) -> tuple[float, ...]:
        """As shares of the slice's width and height, from its bottom left."""
        return tuple(((self.axes @ (w - self.origin) - self.corner) / self.size).tolist())

    def picture(self) -> Json:
        levels = np.log10(np.maximum(np.nan_to_num(self.costs, nan=1e38, posinf=1e38), LEAST_COST))
        low, high = float(levels.min()), float(max(levels.max(), levels.min() + 1e-3))
        return {
            "codes": as_bytes((levels - low) * (254 / (high - low)) - 127),
            "levels": [low, high],
            "size": self.size.tolist(),
            "share": self.share,
            "end": self.end,
            "stride": self.stride,
        }


class SurfaceView:
    """A slice costs as much as a hundred frames, so each frame computes a part of the next one."""

    def __init__(self, run: Run) -> None:
        self.run, self.path = run, Path(run)
        self.shown: Slice | None = None
        self._next: Slice | None = None
        self._picture: Json | None = None
        self._is_outdated = False
        self._cost = self._what_defines_the_cost()

    def __call__(self, seconds: float) -> Json:
        run, path = self.run, self.path
        cost = self._what_defines_the_cost()
        if path.forget_outdated() or cost != self._cost:
            self._next, self._is_outdated, self._cost = None, True, cost
            if self.shown:
                self.shown.places.clear()
        now = self.shown.place(run.snapshot.w) if self.shown else None
        has_left = run.step == run.end and not (now and 0 < min(now) <= max(now) < 1)
        if has_left:
            seconds = max(seconds, min(HURRY * seconds, LONGEST_HURRY))
        is_final = self._work(perf_counter() + seconds)
        if not (shown := self.shown):
            return {"is_final": is_final}
        shown.places = {
            step: shown.places.get(step) or shown.place(w) for step, w in path.weights.items()
        }
        places = shown.places | {run.step: shown.place(run.snapshot.w)}
        rows = [(step, *places[step]) for step in sorted(places)]
        return {"is_final": is_final, "slice": self._picture, "path": np.array(rows)}

    def _what_defines_the_cost(self) -> object:
        settings = self.run.trainer.settings
        return settings.l1, settings.l2, self.run.problem.drawing

    def _work(self, deadline: float) -> bool:
        """True once the slice that is shown is that of the whole path."""
        if not self.path.complete(deadline):
            return False
        weights = self.path.weights
        if not self._next:
            if self.shown and self.shown.end == self.run.end and not self._is_outdated:
                return True
            if len(weights) < 3 or all(np.array_equal(w, weights[0]) for w in weights.values()):
                self.shown = None
                return True
            self._next = Slice(self.run, weights, self.shown)
        if not self._next.compute(deadline):
            return False
        self.shown, self._picture = self._next, self._next.picture()
        self._next, self._is_outdated = None, False
        return self.shown.end == self.run.end
