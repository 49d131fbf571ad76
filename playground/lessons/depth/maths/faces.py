"""Small pictures of faces that differ in two ways only: a surface in the space of all pictures."""

from functools import cache
from typing import NamedTuple

import numpy as np

from playground.engine.arrays import Array

SIDE = 16
PIXELS = SIDE * SIDE


def faces(turn: Array, smile: Array) -> Array:
    """Pixels × faces, top row first, from 0 to 1. `turn` and `smile` run from -1 to 1."""
    x, y = np.reshape(np.meshgrid(np.linspace(-1, 1, SIDE), np.linspace(1, -1, SIDE)), (2, -1, 1))
    u = x - 0.17 * turn  # measured from the nose
    eyes = np.exp(-((abs(u) - 0.33) ** 2 + (y - 0.3) ** 2) / 0.03)
    lips = smile * (1.32 * u * u - 0.156) - 0.38
    mouth = np.exp(-((y - lips) ** 2) / 0.02 - ((u / 0.52) ** 2) ** 3)
    outline = 0.5 * np.exp(-((np.hypot(x, y) - 1) ** 2) / 0.012)
    return np.maximum(np.maximum(eyes, mouth), outline)


@cache
def lattice(side: int) -> tuple[Array, Array]:
    """Every pair of `side` turns and smiles, and their faces. The turn changes fastest."""
    factors = np.reshape(np.meshgrid(*[np.linspace(-1, 1, side)] * 2), (2, -1))
    return factors, faces(*factors)


class Match(NamedTuple):
    turn: float
    smile: float
    picture: Array
    distance: float  # the root mean square over the pixels


def nearest_face(picture: Array) -> Match:
    factors, pictures = lattice(41)
    distances = np.sqrt(np.mean((pictures - picture[:, None]) ** 2, axis=0))
    best = distances.argmin()
    return Match(factors[0, best], factors[1, best], pictures[:, best], distances[best])


@cache
def distance_of_noise() -> float:
    """How far a picture of random pixels is from the nearest face."""
    return nearest_face(np.random.default_rng(0).random(PIXELS)).distance
