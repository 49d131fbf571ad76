"""The growing fitter: add the units that help most, refine them all, and repeat.

It is given points and values, and nothing else about the target.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.random import Generator

from playground.engine.arrays import Array
from playground.engine.network import Network
from playground.lessons.barron.maths.least_squares import solve_normal_equations
from playground.lessons.barron.maths.refining import RIDGE, refinements
from playground.lessons.barron.maths.samples import Sample
from playground.lessons.barron.maths.shallow import (
    predictor,
    random_directions,
    tanh_network,
    unit_length,
    unit_outputs,
    units_and_constant,
    units_through,
)

CANDIDATES = 192
POINTS_TO_CHOOSE_ON = 4096


def grow(
    sample: Sample, sizes: Sequence[int], rng: Generator, validate: bool = True
) -> Iterator[Network]:
    """A network of each size, every one grown out of the one before.

    To `validate` is to hold some points back, and keep the refinement that does best on them.
    """
    training, validation = sample.split() if validate else (sample, None)
    W = np.empty((sample.p + 1, 0))
    for h in sizes:
        candidates = draw_candidates(W, h, training, rng)
        network = tanh_network(sample.p, h)
        network.W[0][...] = add_greedily(W, candidates, h, training[:POINTS_TO_CHOOSE_ON])
        steps = list(refinements(network, training, refining_steps(h)))
        if validation:
            network = min(steps, key=lambda step: validation.error_of(predictor(step)))
        W = network.W[0]
        yield network


def refining_steps(h: int) -> int:
    """A small network's steps are cheap, and it has the directions still to find."""
    return 16 if h < 16 else 12


def draw_candidates(W: Array, h: int, sample: Sample, rng: Generator) -> Array:
    """Gentle units in new directions, and ever sharper ones in the directions learned so far."""
    directions, aimed = random_directions(sample.p, CANDIDATES, rng), CANDIDATES // 4
    directions[:, -aimed:] = turned_to_bends(directions[:, -aimed:], W, sample)
    weights = directions * rng.uniform(1, 4, CANDIDATES)
    if W.size:
        reused = CANDIDATES * 2 // 3
        slopes = (2 * h + 2) ** rng.random(reused)
        weights[:, :reused] = unit_length(rng.choice(W[:-1], reused, axis=1)) * slopes
    return units_through(rng.choice(sample.X, CANDIDATES, axis=1), weights)


def turned_to_bends(directions: Array, W: Array, sample: Sample) -> Array:
    """Each turned towards where the residual r bends most: among many inputs, chance seldom is.

    Σ r x xᵀ is large along those directions, so multiplying by it draws any other towards them.
    """
    V_b = units_and_constant(W, sample.X)
    r = sample.t - solve_normal_equations(V_b @ V_b.T, V_b @ sample.t, RIDGE) @ V_b
    bending = (sample.X * r) @ sample.X.T
    return unit_length(np.linalg.matrix_power(bending, 3) @ directions)


def add_greedily(W: Array, candidates: Array, h: int, sample: Sample) -> Array:
    """W with more units, h in all: each the candidate that then lowers the error most."""
    V = unit_outputs(candidates, sample.X)
    # Keep of each candidate only what the units already there cannot express.
    span = np.linalg.qr(units_and_constant(W, sample.X).T).Q
    news = V - V @ span @ span.T
    overlaps, matches = news @ news.T, news @ sample.t
    chosen: list[int] = []
    for _ in range(h - W.shape[1]):
        squared_lengths = overlaps.diagonal() + 1e-9
        gains = matches**2 / squared_lengths
        gains[chosen] = -1
        best = int(gains.argmax())
        # Take the chosen unit's share out of every candidate.
        shares = overlaps[best] / squared_lengths[best]
        matches -= shares * matches[best]
        overlaps -= np.outer(shares, overlaps[best])
        chosen.append(best)
    return np.hstack([W, candidates[:, chosen]])
