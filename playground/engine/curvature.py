"""Second derivatives of J, for Newton's method and for Levenberg-Marquardt."""

from dataclasses import replace

import numpy as np

from playground.engine.arrays import Array
from playground.engine.layers import Dense, Layer
from playground.engine.network import Network
from playground.engine.objective import Objective
from playground.engine.penalty import Penalty

NUDGE = 1e-20


def hessian(objective: Objective) -> Array:
    """The true Hessian H, by differentiating the backward pass with a complex step.

    Nudge one weight by iε. Taylor's series gives ∇J(w + iε eⱼ) = ∇J(w) + iε H eⱼ + O(ε²), so the
    imaginary part holds a column of H. Unlike a finite difference this subtracts nothing, so ε can
    be so small that the result is exact to rounding.
    """
    real = objective.passes.network
    network = Network(real.inputs, list(map(for_nudges, real.layers)), real.output, np.complex128)
    twin, w = objective.twin(network, Penalty(real.weight_mask())), network.w
    w[:] = real.w
    H = np.empty((w.size, w.size))
    for j in range(w.size):
        w.imag[j] = NUDGE
        H[j] = twin.gradient().imag / NUDGE
        w.imag[j] = 0
    return (H + H.T) / 2 + np.diag(objective.penalty.l2)


def for_nudges(layer: Layer) -> Layer:
    """σ(z + iε) = σ(z) + iε σ′(z), which is far quicker than numpy's complex tanh or sine."""
    if type(layer) is not Dense:
        return layer
    sigma = layer.activation

    def function(z: Array) -> Array:
        x = z.real.copy()
        v = sigma.function(x)
        return v + 1j * (z.imag * sigma.derivative(x, v))

    return replace(layer, activation=replace(sigma, function=function))


def gauss_newton(objective: Objective) -> Array:
    """The Hessian of J if the outputs were linear in w: the mean of ∇y ∇yᵀ ∂²loss/∂y².

    It never curves downwards, and it costs one backward pass an output, not one a parameter.
    """
    twin = objective.twin(objective.passes.network.astype(np.float64), objective.penalty)
    passes, output, curvature = twin.passes, twin.output, twin.loss.curvature
    if curvature is None:
        raise ValueError(f"The {twin.loss.label} loss has no curvature.")
    Y = output.function(passes.forward(twin.X_b))
    weight = np.sqrt(curvature(output, Y) / passes.points)
    H = np.diag(objective.penalty.l2).astype(np.float64)
    for only_this_output in np.eye(len(Y))[:, :, None]:
        passes.last.delta[...] = output.backward(Y, only_this_output * weight)
        passes.backward()
        jacobian = passes.point_gradients()
        H += jacobian @ jacobian.T
    return H
