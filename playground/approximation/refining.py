"""Levenberg-Marquardt for a network whose last layer can be solved exactly after every step."""

from collections.abc import Iterator

import numpy as np

from playground.approximation.least_squares import blocks, solve_normal_equations
from playground.approximation.samples import Sample
from playground.engine.arrays import Array, with_ones
from playground.engine.losses import LOSSES
from playground.engine.network import Network, Pass
from playground.engine.objective import Objective
from playground.engine.optimizers import FIRST_DAMPING, MOST_DAMPING
from playground.engine.penalty import Penalty

STEPS = 16
RIDGE = 1e-8


def refinements(network: Network, sample: Sample, steps: int = STEPS) -> Iterator[Network]:
    """Improves the network in place, and yields a copy at the start and after each step."""
    passes, no_penalty = Pass(network, len(sample)), Penalty(network.weight_mask())
    objective = Objective(passes, LOSSES["squared"], no_penalty, with_ones(sample.X), sample.t)
    w, damping = network.w, FIRST_DAMPING
    error = solve_last_layer(objective)
    yield network.astype(w.dtype)
    for _ in range(steps):
        G, g = curvature(network, objective.X_b), objective.gradient()
        before, error_before, stiffness = w.copy(), error, stiffness_of(network)
        # The last term is as large as float32's rounding in G, which it keeps from steering.
        diagonal = G.diagonal() * (1 + 1e-6) + RIDGE
        while error >= error_before:
            if damping > MOST_DAMPING:
                w[:] = before
                return
            np.fill_diagonal(G, diagonal + damping * error_before * stiffness)
            w[:] = before - np.linalg.solve(G, g)
            error = solve_last_layer(objective)
            damping *= 1 / 3 if error < error_before else 5
        yield network.astype(w.dtype)


def solve_last_layer(objective: Objective) -> float:
    """Give the output the best weights for the hidden units as they are. Returns the error."""
    objective.passes.forward(objective.X_b)
    V_b, c, t = objective.passes.last.X_b, objective.passes.last.W[:, 0], objective.T
    c[:] = solve_normal_equations(V_b @ V_b.T, V_b @ t, RIDGE)
    return float(np.mean((c @ V_b - t) ** 2))


def curvature(network: Network, X_b: Array) -> Array:
    """The mean of ∇y ∇yᵀ, as in the engine's `gauss_newton`, but in float32 and by blocks.

    Most of the fitter's time goes here. G only shapes a step; float64 judges it.
    """
    twin = network.astype(np.float32)
    G = np.zeros((twin.w.size, twin.w.size), np.float32)
    for block in blocks(X_b.shape[1]):
        inputs = X_b[:, block].astype(np.float32)
        passes = Pass(twin, inputs.shape[1])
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
