"""Cost surfaces over two weights. Each is J = ½ Σ e², so that Levenberg-Marquardt can race too."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from threading import Lock

import numpy as np

from playground.engine.arrays import Array
from playground.engine.curvature import EPSILON
from playground.engine.network import Pass
from playground.experiment.presets import preset
from playground.experiment.problem import Problem

NUDGES = 1j * EPSILON * np.eye(2)


@dataclass(frozen=True, slots=True)
class Surface:
    label: str
    errors: Callable[[Array, Array], Array]  # e (errors × places) from w₁ and w₂ at each place
    start: tuple[float, float] = (0.0, 0.0)
    across: tuple[float, float] = (-3.0, 3.0)
    up: tuple[float, float] = (-2.0, 2.0)

    def shows(self, w: Array) -> bool:
        return bool(self.across[0] <= w[0] <= self.across[1] and self.up[0] <= w[1] <= self.up[1])

    def cost(self, w: Array) -> Array:
        """w is 2 × places."""
        return (self.errors(w[0], w[1]) ** 2).sum(axis=0) / 2

    def linearised(self, w: Array) -> tuple[Array, Array]:
        """e and ∂e/∂w (errors × 2), by a complex step: see `engine.curvature.hessian`."""
        nudged = self.errors(*(w[:, None] + NUDGES))
        return nudged[:, 0].real, nudged.imag / EPSILON

    def gradient(self, w: Array) -> Array:
        e, slopes = self.linearised(w)
        return e @ slopes

    def gauss_newton(self, w: Array) -> Array:
        _, slopes = self.linearised(w)
        return slopes.T @ slopes

    def hessian(self, w: Array, h: float = 1e-5) -> Array:
        H = np.array([self.gradient(w + d) - self.gradient(w - d) for d in h * np.eye(2)]) / (2 * h)
        return (H + H.T) / 2


class NetworkSlice:
    """The playground's XOR network, trained, with two of its nine parameters set free."""

    FREE = (0, 6)  # the weight from x₁ into the first hidden unit, and that unit's weight out

    def __init__(self) -> None:
        self.experiment = preset("xor")
        problem = Problem(self.experiment)
        problem.start().train(300)
        X, self.T = problem.training_points
        self.trained, self.X = problem.network, X.astype(complex)
        self._passes = Pass(self.trained.astype(complex), X.shape[1])
        self._lock = Lock()  # the whole class shares this one pass

    def weights(self, w: tuple[float, float]) -> list[Array]:
        """Every layer's W, with these values for the free two."""
        whole = self.trained.w.astype(float)
        whole.put(self.FREE, w)
        return self.trained.split(whole)

    def errors(self, w1: Array, w2: Array) -> Array:
        Y = np.empty((self.T.size, len(w1)), complex)
        with self._lock:
            for place, free in enumerate(zip(w1, w2, strict=True)):
                self._passes.network.w.put(self.FREE, free)
                Y[:, place] = self._passes.forward(self.X)[0]
        e = (Y - self.T.T) / np.sqrt(self.T.size)  # so that J is the engine's mean loss
        return e if np.iscomplexobj(w1) else e.real


@cache
def network_slice() -> NetworkSlice:
    return NetworkSlice()


def ravine(w1: Array, w2: Array) -> Array:
    return np.array([0.5 * w1, 4.25 * w2])


def saddle(w1: Array, w2: Array) -> Array:
    return np.array([w1, w2 * w2 - 1]) / np.sqrt(2)


def rosenbrock(w1: Array, w2: Array) -> Array:
    return np.array([(1 - w1) / 10, w2 - w1 * w1])


def many_minima(w1: Array, w2: Array) -> Array:
    return np.array([w1 / 2, w2 / 2, np.sin(2.5 * w1), np.sin(2.5 * w2)])


SURFACES = {
    "ravine": Surface("A ravine", ravine, (-2.6, 1.2)),
    "saddle": Surface(
        "A saddle",
        saddle,
        start=(-1.6, 0.01),
        across=(-1.8, 1.8),
        up=(-1.5, 1.5),
    ),
    "rosenbrock": Surface(
        "Rosenbrock's valley",
        rosenbrock,
        start=(-1.2, 1.0),
        across=(-2.25, 2.25),
        up=(-1.0, 2.0),
    ),
    "minima": Surface(
        "Many minima",
        many_minima,
        start=(-2.9, 1.8),
        across=(-4.2, 4.2),
        up=(-2.8, 2.8),
    ),
    "network": Surface(
        "A network's cost",
        lambda w1, w2: network_slice().errors(w1, w2),
        start=(-0.5, 1.0),
        across=(-3.0, 4.5),
        up=(-3.5, 1.5),
    ),
}


def bowl(curvature: float) -> Surface:
    """J = ½ c w₁², whatever w₂ is."""
    return Surface("A bowl", lambda w1, w2: np.array([np.sqrt(curvature) * w1]), (-1.0, 0.0))
