"""Back-propagation for one data point, with lecture A's cost: J = ½ Σ e², where e = t - y."""

from dataclasses import dataclass
from itertools import product
from math import prod
from typing import NamedTuple

import numpy as np

from playground.engine.activations import ACTIVATIONS
from playground.engine.arrays import Array
from playground.engine.network import Network, Pass
from playground.engine.objective import Objective
from playground.engine.penalty import Penalty
from playground.engine.settings import Settings
from playground.engine.training import Trainer
from playground.experiment.problem import Problem
from playground.experiment.sources import GeneratedData
from playground.experiment.spec import DenseLayer, Experiment, Training
from playground.lessons.common.maths.by_hand import round_weights
from playground.lessons.common.maths.replay import Replay, replay

POINTS = 24
EPOCHS = 80
TANH = ACTIVATIONS["tanh"]
# The hidden layers' widths, and the classes. Three classes need three outputs.
NETWORKS = {"plain": ((2,), 2), "outputs": ((2,), 3), "deeper": ((2, 2), 2)}


class Wire(NamedTuple):
    """W[layer][row, unit]. A layer's last row holds its biases."""

    layer: int
    row: int
    unit: int


class Factor(NamedTuple):
    """∂of/∂by. Each is named by a letter, and by the layer and the unit that it belongs to."""

    of: tuple[str, int, int]
    by: tuple[str, int, int]
    value: float


@dataclass(frozen=True, slots=True)
class Chain:
    """∂J/∂w = (the sum over `paths` of each one's product) × the product of `shared`."""

    paths: list[list[Factor]]
    shared: list[Factor]
    wires: set[Wire]  # the weight's own, and all between it and the outputs

    @property
    def value(self) -> float:
        over_paths = sum(prod(factor.value for factor in path) for path in self.paths)
        return over_paths * prod(factor.value for factor in self.shared)


def experiment(shape: str, rate: float, initializer: str = "small", seed: int = 0) -> Experiment:
    widths, classes = NETWORKS[shape]
    return Experiment(
        data=GeneratedData(name="blobs", size=POINTS, classes=classes, noise=0.15),
        holdout=0,
        layers=tuple(DenseLayer(units=units) for units in widths),
        loss="squared",
        output="linear",
        initializer=initializer,
        training=Training(optimizer="sgd", learning_rate=rate, batch_size=1),
        seed=seed,
    )


def repeated(initializer: str, rate: float, seed: int) -> Replay:
    """The four stages again and again, with a frame after each pass through the data."""
    rings = GeneratedData(name="circles", size=POINTS)
    fields = {"data": rings, "layers": (DenseLayer(units=4),)}
    wider = experiment("plain", rate, initializer, seed).model_copy(update=fields)
    return replay(wider, tuple(range(0, EPOCHS * POINTS + 1, POINTS)))


class Example:
    """One point on a small network, after the engine's forward and backward pass."""

    def __init__(self, problem: Problem, network: Network, point: int) -> None:
        self.problem, self.network, self.point = problem, network, point
        self.x, self.t = problem.X[:, point], problem.T[:, point]
        objective = self._objective(network)
        self.cost, self.gradient = objective.cost(), objective.gradient()
        self.layers = objective.passes.values
        self.y = self.layers[-1].Z[:, 0]
        self.e = self.t - self.y
        self.wires = [
            Wire(layer, *place)
            for layer, shape in enumerate(network.shapes)
            for place in np.ndindex(shape)
        ]

    def _objective(self, network: Network) -> Objective:
        no_penalty = Penalty(network.weight_mask(), 0, 0)
        X, T = self.x[:, None], self.t[:, None]
        return Objective(Pass(network, 1), self.problem.loss, no_penalty, X, T)

    def slope(self, layer: int, unit: int) -> float:
        """σ′(z) of a hidden unit."""
        at = self.layers[layer]
        return float(TANH.derivative(at.Z, at.V)[unit, 0])

    def updated(self, rate: float) -> Example:
        """The same point after one step of gradient descent on it."""
        network, settings = self.network.astype(np.float64), Settings("sgd", rate)
        Trainer(network, self.problem.loss, self.x[:, None], self.t[:, None], settings, 0).train(1)
        return Example(self.problem, network, self.point)

    def costs(self, wire: Wire, nudges: Array) -> Array:
        """J with each of these added to one weight. It takes forward passes only."""
        network = self.network.astype(np.float64)
        objective, costs = self._objective(network), []
        for value in self.weight(wire) + nudges:
            network.W[wire.layer][wire.row, wire.unit] = value
            costs.append(objective.cost())
        return np.array(costs)

    def weight(self, wire: Wire) -> float:
        return float(self.network.W[wire.layer][wire.row, wire.unit])

    def finite_difference(self, wire: Wire, nudge: float) -> float:
        below, above = self.costs(wire, np.array([-nudge, nudge]))
        return (above - below) / (2 * nudge)

    def chain(self, wire: Wire) -> Chain:
        """Written out path by path, as on paper. The engine's backward pass shares the sums."""
        last, W = len(self.layers) - 1, self.network.W
        paths, wires = [], {wire}
        for onward in product(*(range(layer.shape[1]) for layer in W[wire.layer + 1 :])):
            units = dict(enumerate((wire.unit, *onward), start=wire.layer))
            path = [Factor(("J", 0, 0), ("y", last, units[last]), -self.e[units[last]])]
            for layer in range(last, wire.layer, -1):
                link = Wire(layer, units[layer - 1], units[layer])
                wires.add(link)
                path += self._back_through(link, ("v", layer - 1, link.row), self.weight(link))
            paths.append(path)
        its_input = self.layers[wire.layer].X_b[wire.row, 0]
        return Chain(paths, self._back_through(wire, ("w", 0, 0), its_input), wires)

    def _back_through(self, wire: Wire, by: tuple[str, int, int], value: float) -> list[Factor]:
        """From what the wire's unit gives, back to one term of its sum. An output is its sum."""
        place = (wire.layer, wire.unit)
        if wire.layer == len(self.layers) - 1:
            return [Factor(("y", *place), by, value)]
        v, z = ("v", *place), ("z", *place)
        return [Factor(v, z, self.slope(*place)), Factor(z, by, value)]


def example(shape: str, point: int, seed: int = 0) -> Example:
    problem = Problem(experiment(shape, 0.1))
    network = problem.network.astype(np.float64)
    widths = [2, *(layer.units for layer in network.layers)]
    for W, values in zip(network.W, round_weights(widths, 0.9, seed), strict=True):
        W[:] = values
    return Example(problem, network, point)
