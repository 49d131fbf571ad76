"""Fixed bases: functions chosen before the target is seen. Only their mixture is fitted.

Each function here takes the most terms allowed, and returns None if no basis of its kind is as
small as that.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import combinations_with_replacement, count, islice

import numpy as np
from numpy.polynomial.chebyshev import chebvander
from numpy.polynomial.legendre import legvander
from numpy.random import Generator

from playground.engine.arrays import Array
from playground.lessons.barron.maths.least_squares import Basis
from playground.lessons.barron.maths.shallow import (
    random_directions,
    units_and_constant,
    units_through,
)


def polynomial(p: int, terms: int, rng: Generator) -> Basis:
    """Legendre polynomials span what 1, x, x², … span, but do not resemble one another."""
    return lowest_products(p, terms, legvander)


def trigonometric(p: int, terms: int, rng: Generator) -> Basis:
    """cos(πk(x + 1)/2) for k = 0, 1, …: the Fourier series that needs no periodic target."""
    return lowest_products(p, terms, cosines)


def fuzzy(p: int, terms: int, rng: Generator) -> Basis | None:
    """A singleton fuzzy model: triangular memberships, with one rule at each node of a grid."""
    return grid(p, terms, lambda distance: np.maximum(1 - abs(distance), 0))


def radial(p: int, terms: int, rng: Generator) -> Basis | None:
    return grid(p, terms, lambda distance: np.exp(-(distance**2)))


def frozen_layer(p: int, terms: int, rng: Generator) -> Basis:
    """A constant and the network's own tanh units, but left where chance put them."""
    units = terms - 1
    weights = random_directions(p, units, rng) * rng.uniform(1, 8, units)
    W = units_through(rng.uniform(-1, 1, (p, units)), weights)
    return lambda X: units_and_constant(W, X)


def cosines(X: Array, top: int) -> Array:
    """cos(kθ) is Chebyshev's polynomial of degree k in cos θ, so one cosine serves for all k."""
    return chebvander(np.cos(np.pi / 2 * (X + 1)), top)


def by_total_degree(p: int) -> Iterator[Counter[int]]:
    """1; x₁, x₂, …; x₁², x₁x₂, …; each as the degree of every input that it uses."""
    for total in count():
        yield from map(Counter, combinations_with_replacement(range(p), total))


def lowest_products(p: int, terms: int, family: Callable[[Array, int], Array]) -> Basis:
    """Products of one function an input. `family` gives degrees 0 to top: p × points × degree."""
    products = list(islice(by_total_degree(p), terms))
    top = products[-1].total()

    def basis(X: Array) -> Array:
        factors = family(X, top)
        values = np.ones((terms, X.shape[1]))
        for row, degrees in zip(values, products, strict=True):
            for i, degree in degrees.items():
                row *= factors[i, :, degree]
        return values

    return basis


def grid(p: int, terms: int, membership: Callable[[Array], Array]) -> Basis | None:
    """One bump at each node of the finest m × … × m grid allowed. At every x they add up to 1."""
    m = next(m for m in count(1) if (m + 1) ** p > terms)
    if m < 2:
        return None

    def basis(X: Array) -> Array:
        values = np.ones((1, X.shape[1]))
        for x in X:
            bumps = membership((x + 1) * (m - 1) / 2 - np.arange(m)[:, None])
            values = (values[:, None] * (bumps / bumps.sum(axis=0))).reshape(-1, len(x))
        return values

    return basis
