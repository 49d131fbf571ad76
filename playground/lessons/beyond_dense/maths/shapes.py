"""Four shapes in noisy pictures, for a convolutional network and a dense one to tell apart."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from playground.engine.activations import ACTIVATIONS
from playground.engine.arrays import Array
from playground.engine.convolution import Convolution
from playground.engine.layers import Affine, Dense
from playground.engine.network import Network, Pass
from playground.engine.outputs import SOFTMAX, decide
from playground.engine.settings import Settings
from playground.lessons.common.maths.by_hand import layer_values
from playground.lessons.common.maths.snapshots import log_spaced_steps, stopping_at
from playground.lessons.common.maths.trainers import new_trainer

SHAPES = {
    "square": "##### #...# #...# #...# #####",
    "plus": "..#.. ..#.. ##### ..#.. ..#..",
    "cross": "#...# .#.#. ..#.. .#.#. #...#",
    "diamond": "..#.. .#.#. #...# .#.#. ..#..",
}
STAMPS = np.array([[list(row) for row in rows.split()] for rows in SHAPES.values()]) == "#"
SIDE, SHIFT, NOISE = 15, 3, 0.1  # a shape moves up to SHIFT pixels each way from the middle
PLACES = 2 * SHIFT + 1
# Where the training shapes lie: the least and the most of their shift across, and of that up.
REGIONS = {
    "middle": ((0, 0), (0, 0)),
    "left": ((-SHIFT, -1), (-SHIFT, SHIFT)),
    "anywhere": ((-SHIFT, SHIFT), (-SHIFT, SHIFT)),
}
FILTERS = Convolution(8, ACTIVATIONS["relu"], SIDE, size=3, pool=SIDE - 2)
HIDDEN = {"dense": Dense(32, ACTIVATIONS["relu"]), "convolutional": FILTERS}
STEPS, SETTINGS = 200, Settings(learning_rate=0.02, batch_size=16)
COPIES = 2  # fresh pictures of each shape at each place


def pictures(labels: Array, across: Array, up: Array) -> Array:
    """Pixels × pictures, top row first: 1 on the shape and 0 around it."""
    images, size = np.zeros((len(labels), SIDE, SIDE)), STAMPS.shape[-1]
    corner = (SIDE - size) // 2
    for image, label, x, y in zip(images, labels, corner + across, corner - up, strict=True):
        image[y : y + size, x : x + size] = STAMPS[label]
    return images.reshape(len(labels), -1).T


def training_set(region: str, count: int, seed: int) -> tuple[Array, Array]:
    rng, labels = np.random.default_rng([seed, 1]), np.arange(count) % len(SHAPES)
    across, up = (rng.integers(*span, count, endpoint=True) for span in REGIONS[region])
    return rng.normal(pictures(labels, across, up), NOISE), labels


@lru_cache(maxsize=1)
def fresh_set() -> tuple[Array, Array]:
    """Every shape at every place, from the bottom row up, with new noise."""
    up, across, labels, _ = np.indices((PLACES, PLACES, len(SHAPES), COPIES)).reshape(4, -1)
    clean = pictures(labels, across - SHIFT, up - SHIFT)
    return np.random.default_rng([0, 2]).normal(clean, NOISE), labels


class Outcome(NamedTuple):
    network: Network
    training_accuracy: float
    steps: list[int]
    by_place: Array  # the accuracy on fresh pictures: steps × up × across

    @property
    def fresh_accuracy(self) -> float:
        return float(self.by_place[-1].mean())


@lru_cache(maxsize=64)
def trained(kind: str, region: str, count: int, seed: int, frames: int = 2) -> Outcome:
    (X, labels), (fresh, fresh_labels) = training_set(region, count, seed), fresh_set()
    layers, T = [HIDDEN[kind], Affine(len(SHAPES))], SOFTMAX.targets(labels, len(SHAPES))
    trainer = new_trainer(layers, SOFTMAX, "cross-entropy", X, T, SETTINGS, seed)
    network, steps, by_place = trainer.network, log_spaced_steps(STEPS, frames).tolist(), []
    passes, fresh = Pass(network, len(fresh_labels)), fresh.astype(network.w.dtype, "C")
    for _ in stopping_at(trainer, steps):
        is_right = decide(passes.forward(fresh)) == fresh_labels
        by_place.append(is_right.reshape(PLACES, PLACES, -1).mean(axis=-1))
    accuracy = float(np.mean(decide(network.sums(X)) == labels))
    return Outcome(network, accuracy, steps, np.array(by_place))


def one_picture(shape: str, across: int, up: int) -> Array:
    """With no noise, as a column."""
    return pictures(*np.array([[list(SHAPES).index(shape)], [across], [up]]))


def filters_and_maps(network: Network, picture: Array) -> tuple[Array, Array]:
    at = layer_values(network, picture)[0]
    filters = at.W[:-1].T.reshape(-1, FILTERS.size, FILTERS.size)
    return filters, FILTERS.activation.function(at.Z).reshape(FILTERS.units, FILTERS.map_side, -1)
