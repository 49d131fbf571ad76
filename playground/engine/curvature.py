"""Second derivatives of the mean loss, for Newton's method and for Levenberg-Marquardt."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from playground.engine.arrays import Array
from playground.engine.layers import Dense, Layer
from playground.engine.losses import Loss
from playground.engine.network import Network, Pass
from playground.engine.sharing import Shared

EPSILON = 1e-20


def hessian(gradient: Callable[[], Array], w: Array) -> Array:
    """The true Hessian H, by differentiating the backward pass with a complex step.

    Add iε to one weight. Taylor's series gives ∇J(w + iε eⱼ) = ∇J(w) + iε H eⱼ + O(ε²), so the
    imaginary part holds a column of H. Unlike a finite difference this subtracts nothing, so ε can
    be so small that the result is exact to rounding. `gradient` reads the complex vector `w`.
    """
    H = np.empty((w.size, w.size))
    for j in range(w.size):
        w.imag[j] = EPSILON
        H[j] = gradient().imag / EPSILON
        w.imag[j] = 0
    return (H + H.T) / 2


def with_complex_step(layer: Layer) -> Layer:
    """σ(z + iε) = σ(z) + iε σ′(z), which is far quicker than numpy's complex tanh or sine."""
    if not isinstance(layer, Dense) or isinstance(layer, Shared):
        return layer
    sigma = layer.activation

    def function(z: Array) -> Array:
        x = z.real.copy()
        v = sigma.function(x)
        return v + 1j * (z.imag * sigma.derivative(x, v))

    return replace(layer, activation=replace(sigma, function=function))


def gauss_newton(network: Network, loss: Loss, X: Array) -> Array:
    """The Hessian if the outputs were linear in w: the mean of ∇y ∇yᵀ ∂²loss/∂y².

    It has no negative curvature, and takes a backward pass for each output, not for each weight.
    """
    if loss.curvature is None:
        raise ValueError(f"The {loss.label} loss has no curvature.")
    passes, output = Pass(network, X.shape[1]), network.output
    Y = output.function(passes.forward(X))
    scale = np.sqrt(loss.curvature(output, Y) / X.shape[1])
    H = np.zeros((network.w.size, network.w.size))
    for one_output in np.eye(len(Y))[:, :, None]:
        passes.backward(output.backward(Y, one_output * scale))
        jacobian = passes.point_gradients()
        H += jacobian @ jacobian.T
    return H
