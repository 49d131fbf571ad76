"""Levenberg-Marquardt for a network whose last layer can be solved exactly after every step."""

from collections.abc import Iterator
from functools import cache, partial

import numpy as np

from playground.engine.arrays import Array
from playground.engine.network import Network, Pass
from playground.engine.optimizers import FIRST_DAMPING, MOST_DAMPING
from playground.lessons.barron.maths.least_squares import blocks, solve_normal_equations
from playground.lessons.barron.maths.samples import Sample

RIDGE = 1e-8


def refinements(network: Network, sample: Sample, steps: int) -> Iterator[Network]:
    """Improves the network in place, and yields a copy at the start and after each step."""
    passes, X = Pass(network, len(sample)), sample.X.astype(network.w.dtype)
    w, damping = network.w, FIRST_DAMPING
    error, dY = solve_last_layer(passes, X, sample.t)
    yield network.astype(w.dtype)
    for _ in range(steps):
        G, g = curvature(network, X), passes.backward(dY)
        before, error_before, stiffness = w.copy(), error, stiffness_of(network)
        # The last term is as large as float32's rounding in G, which it keeps from steering.
        diagonal = G.diagonal() * (1 + 1e-6) + RIDGE
        while error >= error_before:
            if damping > MOST_DAMPING:
                w[:] = before
                return
            np.fill_diagonal(G, diagonal + damping * error_before * stiffness)
            w[:] = before - np.linalg.solve(G, g)
            error, dY = solve_last_layer(passes, X, sample.t)
            damping *= 1 / 3 if error < error_before else 5
        yield network.astype(w.dtype)


def solve_last_layer(passes: Pass, X: Array, t: Array) -> tuple[float, Array]:
    """Give the output the best weights for the hidden units as they are.

    Returns the error, and the dY from which `passes` can go backward with no new forward pass.
    """
    passes.forward(X)
    # Units that nearly repeat each other would be lost in float32's rounding.
    V_b, c = passes.values[-1].X_b.astype(np.float64), passes.values[-1].W[:, 0]
    c[:] = solve_normal_equations(V_b @ V_b.T, V_b @ t, RIDGE)
    residual = c @ V_b - t
    dY = residual[None] / len(t)
    return float(np.mean(residual**2)), dY.astype(c.dtype)


def curvature(network: Network, X: Array) -> Array:
    """The mean of ∇y ∇yᵀ, as in the engine's `gauss_newton`, but by blocks to bound the memory.

    Most of the fitter's time goes here.
    """
    pass_over = cache(partial(Pass, network))
    G = np.zeros((network.w.size, network.w.size), network.w.dtype)
    for block in blocks(X.shape[1]):
        inputs = X[:, block]
        passes = pass_over(inputs.shape[1])
        Y = passes.forward(inputs)
        passes.backward(np.ones_like(Y))  # ∂y/∂y, so the backward pass gives ∇y
        jacobian = passes.point_gradients()
        G += jacobian @ jacobian.T
    return G.astype(np.float64) / X.shape[1]


def stiffness_of(network: Network) -> Array:
    """How hard each parameter is damped. A sharp unit has large weights, so it may move further."""
    stiffness = np.zeros_like(network.w)
    for W, part in zip(network.W[:-1], network.split(stiffness), strict=False):
        part[...] = 1 / (1 + (W[:-1] ** 2).sum(axis=0))
    return stiffness
