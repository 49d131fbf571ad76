"""Levenberg-Marquardt for a network whose last layer can be solved exactly after every step."""

from collections.abc import Iterator
from functools import cache, partial

import numpy as np

from playground.approximation.least_squares import blocks, solve_normal_equations
from playground.approximation.samples import Sample
from playground.engine.arrays import Array, with_ones
from playground.engine.network import Network, Pass
from playground.engine.optimizers import FIRST_DAMPING, MOST_DAMPING

RIDGE = 1e-8


def refinements(network: Network, sample: Sample, steps: int) -> Iterator[Network]:
    """Improves the network in place, and yields a copy at the start and after each step."""
    passes, X_b = Pass(network, len(sample)), with_ones(sample.X.astype(network.w.dtype))
    w, damping = network.w, FIRST_DAMPING
    error = solve_last_layer(passes, X_b, sample.t)
    yield network.astype(w.dtype)
    for _ in range(steps):
        G, g = curvature(network, X_b), passes.backward()
        before, error_before, stiffness = w.copy(), error, stiffness_of(network)
        # The last term is as large as float32's rounding in G, which it keeps from steering.
        diagonal = G.diagonal() * (1 + 1e-6) + RIDGE
        while error >= error_before:
            if damping > MOST_DAMPING:
                w[:] = before
                return
            np.fill_diagonal(G, diagonal + damping * error_before * stiffness)
            w[:] = before - np.linalg.solve(G, g)
            error = solve_last_layer(passes, X_b, sample.t)
            damping *= 1 / 3 if error < error_before else 5
        yield network.astype(w.dtype)


def solve_last_layer(passes: Pass, X_b: Array, t: Array) -> float:
    """Give the output the best weights for the hidden units as they are. Returns the error.

    It leaves the pass ready to go backward, so the gradient needs no forward pass of its own.
    """
    passes.forward(X_b)
    # Units that nearly repeat each other would be lost in float32's rounding.
    V_b, c = passes.last.X_b.astype(np.float64), passes.last.W[:, 0]
    c[:] = solve_normal_equations(V_b @ V_b.T, V_b @ t, RIDGE)
    residual = c @ V_b - t
    passes.last.delta[0] = residual / len(t)
    return float(np.mean(residual**2))


def curvature(network: Network, X_b: Array) -> Array:
    """The mean of ∇y ∇yᵀ, as in the engine's `gauss_newton`, but by blocks to bound the memory.

    Most of the fitter's time goes here.
    """
    pass_over = cache(partial(Pass, network))
    G = np.zeros((network.w.size, network.w.size), network.w.dtype)
    for block in blocks(X_b.shape[1]):
        inputs = X_b[:, block]
        passes = pass_over(inputs.shape[1])
        passes.forward(inputs)
        passes.last.delta.fill(1)  # ∂y/∂y, so the backward pass gives ∇y
        passes.backward()
        jacobian = passes.point_gradients()
        G += jacobian @ jacobian.T
    return G.astype(np.float64) / X_b.shape[1]


def stiffness_of(network: Network) -> Array:
    """How hard each parameter is damped. A sharp unit has large weights, so it may move further."""
    stiffness = np.zeros_like(network.w)
    for W, part in zip(network.W[:-1], network.split(stiffness), strict=False):
        part[...] = 1 / (1 + (W[:-1] ** 2).sum(axis=0))
    return stiffness
