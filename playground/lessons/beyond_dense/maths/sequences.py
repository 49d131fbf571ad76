"""Yes-or-no questions about a sequence of +1 and -1, for one recurrent layer to answer."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from playground.engine.activations import ACTIVATIONS
from playground.engine.arrays import Array
from playground.engine.layers import Affine
from playground.engine.network import Network
from playground.engine.outputs import SIGMOID, decide
from playground.engine.recurrence import Recurrent
from playground.engine.settings import Settings
from playground.lessons.common.maths.by_hand import layer_values
from playground.lessons.common.maths.trainers import new_trainer


class Task(NamedTuple):
    label: str
    question: str
    answer: Callable[[Array], Array]  # from steps × sequences, which may start with blanks: zeros


def first_symbol(X: Array) -> Array:
    return X[(X != 0).argmax(axis=0), np.arange(X.shape[1])]


TASKS = {
    "first": Task("Memory", "Was the first symbol +1?", lambda X: first_symbol(X) > 0),
    "majority": Task("Majority", "Are there more +1s than −1s?", lambda X: X.sum(axis=0) > 0),
    "parity": Task("Parity", "Is the number of +1s odd?", lambda X: (X > 0).sum(axis=0) % 2 == 1),
}
LONGEST_TRAINED, UNITS = 6, 8
LENGTHS = (LONGEST_TRAINED, 8, 12, 16, 24, 32, 48, 64)
STEPS, SETTINGS = 1000, Settings(learning_rate=0.02, batch_size=64)
TEST_SEQUENCES = 1000
TANH = ACTIVATIONS["tanh"]


def training_set() -> Array:
    """Every sequence up to the longest, with blanks in front of the short ones.

    The short ones come several times, so that each length counts alike.
    """
    longest = np.array(list(product([-1.0, 1.0], repeat=LONGEST_TRAINED))).T
    steps = np.arange(LONGEST_TRAINED)[:, None]
    return np.hstack([longest * (steps >= blanks) for blanks in range(LONGEST_TRAINED)])


@lru_cache(maxsize=64)
def trained(task: str, units: int, seed: int) -> Network:
    X = training_set()
    layers = [Recurrent(units, TANH, LONGEST_TRAINED), Affine(1)]
    T = SIGMOID.targets(TASKS[task].answer(X), 2)
    trainer = new_trainer(layers, SIGMOID, "cross-entropy", X, T, SETTINGS, seed)
    trainer.train(STEPS)
    return trainer.network


def for_length(network: Network, steps: int) -> Network:
    """The same weights, unrolled for another number of steps."""
    recurrent, last = network.layers
    assert isinstance(recurrent, Recurrent)
    twin = Network(steps, [replace(recurrent, steps=steps), last], network.output)
    twin.w[:] = network.w
    return twin


class Reading(NamedTuple):
    """After each step of one sequence."""

    states: Array  # units × steps
    outputs: Array  # y, had the sequence ended there
    answers: Array  # the right ones


def read(network: Network, task: str, sequence: Array) -> Reading:
    X = sequence[:, None]
    at = layer_values(for_length(network, len(X)), X)[0]
    beginnings = [X[:end] for end in range(1, len(X) + 1)]
    return Reading(
        TANH.function(at.Z),
        np.array([for_length(network, len(part)).predict(part).item() for part in beginnings]),
        np.concatenate([TASKS[task].answer(part) for part in beginnings]),
    )


@dataclass(frozen=True, slots=True)
class Trial:
    task: str
    units: int
    seed: int

    def run(self) -> list[float]:
        """The accuracy on random sequences of each of LENGTHS."""
        network, rng = trained(self.task, self.units, self.seed), np.random.default_rng([0, 2])
        accuracies = []
        for length in LENGTHS:
            X = rng.choice([-1.0, 1.0], (length, TEST_SEQUENCES))
            said = decide(for_length(network, length).sums(X))
            accuracies.append(float(np.mean(said == TASKS[self.task].answer(X))))
        return accuracies
