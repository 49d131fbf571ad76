"""The best linear combination of given functions."""

from collections.abc import Callable, Iterator

import numpy as np

from playground.engine.arrays import Array
from playground.lessons.barron.maths.samples import Predictor, Sample

POINTS_AT_ONCE = 1024  # bounds the memory, and keeps a block in the processor's cache

Basis = Callable[[Array], Array]  # from X to the value of each term, terms × points


def blocks(points: int) -> Iterator[slice]:
    return (slice(start, start + POINTS_AT_ONCE) for start in range(0, points, POINTS_AT_ONCE))


def solve_normal_equations(gram: Array, moments: Array, ridge: float) -> Array:
    """The c of (Φ Φᵀ + ridge) c = Φ t. The ridge, relative to Φ Φᵀ, copes with redundant terms."""
    return np.linalg.solve(gram + ridge * gram.diagonal().mean() * np.eye(len(gram)), moments)


def fit_basis(basis: Basis, sample: Sample) -> Predictor:
    gram, moments = np.zeros(()), np.zeros(())
    for block in blocks(len(sample)):
        terms = basis(sample.X[:, block])
        gram, moments = gram + terms @ terms.T, moments + terms @ sample.t[block]
    c = solve_normal_equations(gram, moments, ridge=1e-12)
    return lambda X: np.concatenate([c @ basis(X[:, block]) for block in blocks(X.shape[1])])
