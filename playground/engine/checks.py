"""Common mistakes in using the engine. Each would train to nonsense, or fail obscurely."""

import numpy as np

from playground.engine.activations import Activation
from playground.engine.arrays import Array
from playground.engine.layers import Affine, Dense, Layer
from playground.engine.losses import LOSSES, Loss
from playground.engine.outputs import OUTPUTS, SOFTMAX, Output


def require_entry(given: object, kind: type, table: str) -> None:
    """The engine takes the entries of its tables, and not their names."""
    if not isinstance(given, kind):
        example = f"{table}[{given!r}]" if isinstance(given, str) else f"an entry of {table}"
        raise TypeError(f"{given!r} is no {kind.__name__}. Pass {example} in its place.")


def require_layers(layers: tuple[Layer, ...], output: Output) -> None:
    require_entry(output, Output, "OUTPUTS")
    for layer in layers:
        if not hasattr(layer, "forward"):
            raise TypeError(f"{layer!r} is no layer. Pass one such as Dense(8, activation).")
        if isinstance(layer, Dense):
            require_entry(layer.activation, Activation, "ACTIVATIONS")


def require_inputs(X: Array, inputs: int) -> None:
    shape = np.shape(X)
    if len(shape) != 2 or shape[0] != inputs:
        advice = " Pass X.T." if shape[1:] == (inputs,) else ""
        raise ValueError(
            f"X needs a row for each of {inputs} inputs and a column for each point, "
            f"but has the shape {shape}.{advice}"
        )


def require_trainable(last: Layer, output: Output, loss: Loss) -> None:
    require_entry(loss, Loss, "LOSSES")
    if type(last) is not Affine:
        raise ValueError("A network must end in Affine(outputs). Its Output is the activation.")
    if output is SOFTMAX and last.units == 1:
        raise ValueError("A softmax of one unit is always 1. Use a unit for each class.")
    if output in OUTPUTS.values() and output not in (OUTPUTS[name] for name in loss.outputs):
        raise ValueError(f"The {loss.label} loss needs a {' or '.join(loss.outputs)} output.")


def require_targets(X: Array, T: Array, units: int, output: Output, loss: Loss) -> None:
    shape, points = (units, X.shape[1]), X.shape[1]
    from_labels = "For labels 0, 1, 2, …, pass network.output.targets(labels, classes)."
    if T.shape != shape:
        advice = "Pass T.T." if T.shape == shape[::-1] else from_labels
        if shape == (1, T.size):
            advice = "Pass T.reshape(1, -1)."
        raise ValueError(
            f"T needs a row for each of {units} outputs and a column for each of {points} points, "
            f"but has the shape {T.shape}. {advice}"
        )
    if not points or not (np.isfinite(X).all() and np.isfinite(T).all()):
        raise ValueError("X and T need at least one point, and no missing or infinite number.")
    if output.off_target == 0 and not 0 <= T.min() <= T.max() <= 1:
        raise ValueError(f"A {output.label} output needs targets from 0 to 1. {from_labels}")
    if output is SOFTMAX and not np.allclose(T.sum(axis=0), 1, atol=1e-3):
        raise ValueError(f"A softmax needs targets that add up to 1 at each point. {from_labels}")
    if loss is LOSSES["hinge"] and (abs(T) != 1).any():
        raise ValueError(f"The hinge loss needs targets of −1 and 1. {from_labels}")
