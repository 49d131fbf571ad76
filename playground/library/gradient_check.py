"""Is a derivative right? It is held against the slope of its function, by finite differences."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from playground.engine.activations import ACTIVATIONS, Activation
from playground.engine.arrays import Array
from playground.engine.losses import LOSSES, Loss
from playground.engine.outputs import OUTPUTS
from playground.experiment.validation import known_name

Range = tuple[float, float]
SUMS, OUTPUT_VALUES, PROBABILITIES = (-8.0, 8.0), (-3.0, 3.0), (0.005, 0.995)
TARGETS = 0.0, 1.0, 0.3
PLACES, H, TOLERANCE = 1601, 1e-6, 1e-3


@dataclass(frozen=True, slots=True)
class GradientCheck:
    """True if the derivative is right."""

    message: str
    wrong_at: tuple[float, ...] = ()

    def __bool__(self) -> bool:
        return not self.wrong_at

    def __repr__(self) -> str:
        return self.message


def check_gradients(part: Activation | Loss | str, between: Range | None = None) -> GradientCheck:
    """Checks an activation or a loss, or one that is built in, by its name.

    `between` gives the range to try: of the sum z for an activation, of the output y for a loss.
    """
    if isinstance(part, str):
        built_in: dict[str, Activation | Loss] = {**ACTIVATIONS, **LOSSES}
        part = built_in[known_name("activation or loss", list(built_in), part)]
    if isinstance(part, Activation):
        derivative = partial(_activation_derivative, part)
        return _check(part.label, "z", between or SUMS, part.function, derivative)
    if not isinstance(part, Loss):
        raise TypeError("Pass what custom_activation or custom_loss returned, or a name.")
    # With a linear output, the loss's gradient with respect to z is that with respect to y.
    kind, variable = ("linear", "y") if "linear" in part.outputs else (part.outputs[0], "z")

    def at_target(t: float, of: Callable[..., Array], z: Array) -> Array:
        return of(OUTPUTS[kind], z, np.full_like(z, t))

    for t in TARGETS:
        value, gradient = partial(at_target, t, part.value), partial(at_target, t, part.gradient)
        check = _check(part.label, variable, between or OUTPUT_VALUES, value, gradient)
        if not check:
            return GradientCheck(f"With the target t = {t:g}: {check.message}", check.wrong_at)
    return check


def _activation_derivative(activation: Activation, z: Array) -> Array:
    return activation.derivative(z, activation.function(z))


def _check(
    name: str,
    variable: str,
    between: Range,
    function: Callable[[Array], Array],
    derivative: Callable[[Array], Array],
) -> GradientCheck:
    row = np.linspace(*between, PLACES)[None]
    with np.errstate(all="ignore"):  # a function may have no value in a part of the range
        before, here, after = (np.asarray(function(row + h), float) for h in (-H, 0, H))
        if here.shape != row.shape:
            raise ValueError(f"{name} must return an array of the shape that it is given.")
        given = np.broadcast_to(derivative(row), row.shape)
        left, right = (here - before) / H, (after - here) / H
        # At a corner or a jump, any number between the slopes of its two sides is right.
        error = abs(given - np.clip(given, np.minimum(left, right), np.maximum(left, right)))
        is_right = error <= TOLERANCE * (abs(given) + 0.01)
    is_defined = np.isfinite(left) & np.isfinite(right)
    if not is_defined.any():
        raise ValueError(f"{name} has no finite value from {between[0]:g} to {between[1]:g}.")
    is_wrong = is_defined & ~is_right
    if not is_wrong.any():
        where = _stretches(row[0], is_defined[0])
        return GradientCheck(f"The derivative of {name} is right for {variable} {where}.")
    worst = np.where(is_wrong, error, -1).argmax()
    return GradientCheck(
        f"The derivative of {name} is wrong for {variable} {_stretches(row[0], is_wrong[0])}. "
        f"At {variable} = {row[0, worst]:.3g} it gives {given[0, worst]:.4g}, "
        f"but the slope is {(left + right)[0, worst] / 2:.4g}.",
        tuple(row[is_wrong].tolist()),
    )


def _stretches(places: Array, is_chosen: Array) -> str:
    """Such as "from -8 to -0.01". A gap of one place, where two curves cross, is passed over."""
    chosen = np.flatnonzero(is_chosen)
    parts = np.split(chosen, np.flatnonzero(np.diff(chosen) > 2) + 1)
    said = [f"from {places[part[0]]:.3g} to {places[part[-1]]:.3g}" for part in parts]
    return " and ".join(said[:3]) + " and elsewhere" * (len(said) > 3)
