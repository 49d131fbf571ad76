"""A student's own activation or loss, from a function and its derivative."""

from collections.abc import Callable
from functools import partial

import numpy as np

from playground.engine.activations import Activation
from playground.engine.arrays import Array
from playground.engine.losses import Loss
from playground.engine.outputs import LINEAR, OUTPUTS, Output

OfSums = Callable[[Array], Array]
OfOutputs = Callable[[Array, Array], Array]
LEAST_PROBABILITY = 1e-7  # in float32, y would round to 0 or 1, where ln y or ln(1 − y) is infinite


def custom_activation(function: OfSums, derivative: OfSums, name: str = "") -> Activation:
    """σ(z) and σ′(z). Each takes an array of sums z, and returns an array of the same shape."""
    return Activation(_name(function, name), "", function, partial(_of_sums_alone, derivative))


def custom_loss(function: OfOutputs, derivative: OfOutputs, name: str = "") -> Loss:
    """The loss of an output y for a target t, and ∂loss/∂y. Each takes the arrays (y, t)."""
    value, gradient = partial(_value, function), partial(_gradient, derivative)
    return Loss(_name(function, name), "", value, gradient, tuple(OUTPUTS), negligible=-np.inf)


def _name(function: Callable[..., Array], given: str) -> str:
    name = getattr(function, "__name__", "")
    return given or (name if name.isidentifier() else "your function")


def _of_sums_alone(derivative: OfSums, z: Array, v: Array) -> Array:
    return derivative(z)


def _outputs(output: Output, Z: Array) -> Array:
    Y = output.function(Z)
    return Y if output is LINEAR else Y.clip(LEAST_PROBABILITY, 1 - LEAST_PROBABILITY)


def _value(function: OfOutputs, output: Output, Z: Array, T: Array) -> Array:
    value = function(_outputs(output, Z), T)
    if np.shape(value) != Z.shape:
        raise ValueError("A loss must return a value for each y. Leave out its sum or mean.")
    return value


def _gradient(derivative: OfOutputs, output: Output, Z: Array, T: Array) -> Array:
    Y = _outputs(output, Z)
    return output.backward(Y, derivative(Y, T))
