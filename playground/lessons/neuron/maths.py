"""One unit: a weighted sum z = w·x + b, then an activation v = σ(z)."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from playground.engine.activations import ACTIVATIONS
from playground.engine.arrays import Array
from playground.engine.layers import Radial
from playground.engine.network import Network
from playground.engine.outputs import LINEAR
from playground.experiment.data.points import Points
from playground.experiment.sources import GeneratedData
from playground.experiment.spec import DenseLayer, Experiment
from playground.lessons.common.maths.by_hand import answers, as_edits, layer_values, network_of
from playground.runs.changes import Edit

# Where an activation has a corner or a jump, and so no derivative.
BREAKS = {"relu": (0,), "leaky-relu": (0,), "piecewise-linear": (-1, 1), "step": (0,), "sign": (0,)}
DATA = {name: GeneratedData(name=name, size=200, classes=2) for name in ("circles", "blobs")}
STEEPNESS = 4  # of the projection unit that is set beside a radial one
SYNAPSES = (5.0, -4.0)  # one excites and one inhibits


def response(activation: str, z: Array) -> tuple[Array, Array]:
    """σ(z) and σ′(z)."""
    sigma = ACTIVATIONS[activation]
    v = sigma.function(z)
    return v, np.broadcast_to(sigma.derivative(z, v), z.shape)


@dataclass(frozen=True, slots=True)
class Neuron:
    w: tuple[float, float]
    b: float
    activation: str

    @property
    def W(self) -> Array:
        return np.c_[[*self.w, self.b]]

    def fire(self, X: Array) -> tuple[Array, Array]:
        """z and v at each point. Rounding lets 0.3 - 3 × 0.1 trip a step, as it does on paper."""
        z = layer_values(network_of([self.W], ["linear"]), X)[0].Z[0].round(12)
        return z, response(self.activation, z)[0]

    def at(self, x: tuple[float, float]) -> tuple[float, float]:
        z, v = self.fire(np.c_[list(x)])
        return z.item(), v.item()

    def in_playground(self) -> tuple[Experiment, tuple[Edit, ...]]:
        """As the only hidden unit, under an output that passes from class 0 to 1 where z = 0."""
        layer = DenseLayer(units=1, activation=self.activation)
        experiment = Experiment(data=GeneratedData(name="moons"), layers=(layer,))
        low, high = response(self.activation, np.array([-0.01, 0.01]))[0]
        return experiment, as_edits([self.W, np.c_[[4, -2 * (low + high)]]], experiment)


def projection_unit(through: tuple[float, float], degrees: float) -> Neuron:
    """A sigmoid unit whose boundary passes through this point, with w in this direction."""
    w = STEEPNESS * np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])
    return Neuron((w[0], w[1]), -w @ through, "sigmoid")


def radial_response(centre: tuple[float, float], width: float, X: Array) -> Array:
    network = Network(2, [Radial(1)], LINEAR, np.float64)
    network.w[:] = (*centre, width)
    return answers(network, X)


def half_radius(width: float) -> float:
    """The distance from its centre at which a radial unit gives ½."""
    return width * np.sqrt(np.log(2))


def share_right(v: Array, points: Points) -> float:
    """A unit says class 1 where v ≥ ½."""
    return float(np.mean((v >= 0.5) == points.targets))


@cache
def best_line_share(data: str) -> float:
    """The most points that a line gets right: every cut across each of 720 directions is tried."""
    points = DATA[data].points()
    angles = np.linspace(0, 2 * np.pi, 720, endpoint=False)
    along = points.inputs @ [np.cos(angles), np.sin(angles)]
    # Moving the cut past a point puts it in class 0, which gains one point or loses one.
    gains = np.cumsum(1 - 2 * points.targets[along.argsort(axis=0)], axis=0)
    return float(points.targets.sum() + max(gains.max(), 0)) / len(points.targets)
