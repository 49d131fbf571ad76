"""The functions to approximate on the cube [-1, 1]^p, each with its Barron constant.

Write f as a sum of waves exp(iω·x). The constant C adds up |amplitude| · ‖ω‖₁ over them.
"""

from collections.abc import Callable
from dataclasses import dataclass
from math import erf

import numpy as np
from numpy.random import Generator

from playground.engine.arrays import Array


@dataclass(frozen=True, slots=True)
class Target:
    function: Callable[[Array], Array]
    barron_constant: float
    variance: Callable[[], float]  # on the cube, exactly. A sample can be far off when p is large.


@dataclass(frozen=True, slots=True)
class Family:
    label: str
    formula: str  # LaTeX
    constant_formula: str
    description: str
    draw: Callable[[int, Generator], Target]
    # Where the error axis ends. It is chosen in advance, so that it stays still as curves arrive.
    plotted_down_to: float = 1e-8


def direction(p: int, rng: Generator) -> Array:
    """A vector u with ‖u‖₁ = 1 that mixes three of the inputs, or all if there are fewer."""
    mixed = min(p, 3)
    u = np.zeros(p)
    u[rng.choice(p, mixed, replace=False)] = rng.uniform(1, 2, mixed) * rng.choice([-1, 1], mixed)
    return u / abs(u).sum()


def cosine_sum(amplitudes: Array, frequencies: Array, rng: Generator) -> Target:
    """Σ amplitude · cos(ω·x + φ), with one ω a row of `frequencies` and random phases φ."""
    phases = rng.uniform(0, 2 * np.pi, (len(amplitudes), 1))

    def variance() -> float:
        def mean_cosine(omega: Array, phi: Array) -> Array:
            return np.cos(phi) * np.sinc(omega / np.pi).prod(axis=-1)

        # cos a cos b = (cos(a + b) + cos(a - b)) / 2
        products = [
            mean_cosine(frequencies[:, None] + sign * frequencies, phases + sign * phases.T)
            for sign in (1, -1)
        ]
        mean = amplitudes @ mean_cosine(frequencies, phases[:, 0])
        return float(amplitudes @ np.mean(products, axis=0) @ amplitudes - mean**2)

    return Target(
        lambda X: amplitudes @ np.cos(frequencies @ X + phases),
        float(abs(amplitudes) @ abs(frequencies).sum(axis=1)),
        variance,
    )


def rough_ridge(p: int, rng: Generator) -> Target:
    L = np.pi * 2.0 ** np.arange(8)
    return cosine_sum(1 / (8 * L), np.outer(L, direction(p, rng)), rng)


def many_ridges(p: int, rng: Generator) -> Target:
    j = np.arange(1, 129)
    L = rng.uniform(np.pi, 2 * np.pi, len(j))
    U = np.array([direction(p, rng) for _ in j])
    return cosine_sum(1 / (j * L * (1 / j).sum()), L[:, None] * U, rng)


def gaussian_bump(p: int, rng: Generator) -> Target:
    def mean_of_power(power: int) -> float:
        a = (2 * power / p) ** 0.5
        return (np.pi**0.5 * erf(a) / (2 * a)) ** p

    return Target(
        lambda X: np.exp(-2 * (X * X).mean(axis=0)),
        2 * (2 * p / np.pi) ** 0.5,
        lambda: mean_of_power(2) - mean_of_power(1) ** 2,
    )


def product_of_sines(p: int, rng: Generator) -> Target:
    height = 2 ** (p / 2)
    return Target(
        lambda X: height * np.sin(np.pi / 2 * X).prod(axis=0), height * p * np.pi / 2, lambda: 1.0
    )


TARGETS = {
    "rough-ridge": Family(
        "Rough ridge",
        r"\sum_{m=0}^{7} \cos(2^m \pi\, u \cdot x + \varphi_m) \,/\, {(8 \cdot 2^m \pi)}",
        "1",
        "Ever finer ripples along one hidden direction u. Made to suit a network.",
        rough_ridge,
        plotted_down_to=1e-5,
    ),
    "many-ridges": Family(
        "Many ridges",
        r"\sum_{j=1}^{128} \cos(L_j\, u_j \cdot x + \varphi_j) \,/\, {(j L_j \sum_i 1/i)}",
        "1",
        "Smooth waves along 128 hidden directions. Smoothness helps polynomials when p is small.",
        many_ridges,
    ),
    "gaussian-bump": Family(
        "Gaussian bump",
        r"\exp(-2 \|x\|^2 / p)",
        "2√(2p/π)",
        "Smooth, with no direction to discover.",
        gaussian_bump,
    ),
    "product-of-sines": Family(
        "Product of sines",
        r"\prod_{i=1}^{p} \sqrt{2} \sin(\pi x_i / 2)",
        "2^(p/2) pπ/2",
        "C explodes with p, so the theorem promises nothing useful when p is large.",
        product_of_sines,
    ),
}
