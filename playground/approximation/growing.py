"""The growing fitter: add the units that help most, refine them all, and repeat.

It is given points and values, and nothing else about the target.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.random import Generator

from playground.approximation.refining import refinements
from playground.approximation.samples import Sample
from playground.approximation.shallow import (
    predictor,
    random_directions,
    tanh_network,
    unit_length,
    unit_outputs,
    units_through,
)
from playground.engine.arrays import Array, with_ones
from playground.engine.network import Network

CANDIDATES = 192
POINTS_TO_CHOOSE_ON = 2048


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
    return 16 if h < 16 else 10


def draw_candidates(W: Array, h: int, sample: Sample, rng: Generator) -> Array:
    """Gentle units in new directions, and ever sharper ones in the directions learned so far."""
    weights = random_directions(sample.p, CANDIDATES, rng) * rng.uniform(1, 4, CANDIDATES)
    if W.size:
        reused = CANDIDATES * 2 // 3
        slopes = (2 * h + 2) ** rng.random(reused)
        weights[:, :reused] = unit_length(rng.choice(W[:-1], reused, axis=1)) * slopes
    return units_through(rng.choice(sample.X, CANDIDATES, axis=1), weights)


def add_greedily(W: Array, candidates: Array, h: int, sample: Sample) -> Array:
    """W with more units, h in all: each the candidate that then lowers the error most."""
    kept = W.shape[1]
    units = np.hstack([W, candidates])
    V = unit_outputs(units, sample.X)
    # Keep of each candidate only what the units already there cannot express.
    span = np.linalg.qr(with_ones(V[:kept]).T).Q
    news = V[kept:] - V[kept:] @ span @ span.T
    overlaps, matches = news @ news.T, news @ sample.t
    chosen: list[int] = []
    for _ in range(h - kept):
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
