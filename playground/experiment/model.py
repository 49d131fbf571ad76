"""A trained network with all that it needs to predict."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from playground.engine.activations import ACTIVATIONS
from playground.engine.arrays import Array, with_ones
from playground.engine.layers import Dense, Layer
from playground.engine.network import Network
from playground.engine.outputs import decide
from playground.errors import InputError
from playground.experiment.data.features import Encoder
from playground.experiment.labels import typed_labels
from playground.experiment.matching import category_index, input_places, quoted

ROWS_AT_ONCE = 512  # few enough that a layer's values stay in the processor's cache
NOT_NUMBERS = "X must hold only numbers, in rows of one length."
# In float64, numpy's exp takes under half the time of its tanh. Overflow here gives exactly 1.
QUICK_TANH = replace(ACTIVATIONS["tanh"], function=lambda z: 1 - 2 / (np.exp(2 * z) + 1))


@dataclass(frozen=True, slots=True)
class Model:
    input_names: tuple[str, ...]
    encoder: Encoder
    network: Network  # in float64
    classes: tuple[str, ...]  # empty for regression
    target_name: str = ""  # empty if it is not known
    has_text_labels: bool = False  # even if they look like numbers
    table_width: int = 0  # see `TableData`

    @property
    def labels(self) -> Array:
        return np.array(self.classes) if self.has_text_labels else typed_labels(self.classes)

    def predict(self, X: ArrayLike) -> Array:
        """For each row of X: its class label, or in regression its value."""
        return self.decided(self.sums(self.inputs_of(X)))

    def outputs(self, X: ArrayLike) -> Array:
        """The output units, rows × units. One sigmoid is the probability of the second class."""
        return self.network.output.function(self.sums(self.inputs_of(X))).T

    def decided(self, Z: Array) -> Array:
        return np.array(self.classes)[decide(Z)] if self.classes else Z[0]

    def sums(self, inputs: Array) -> Array:
        """The last layer's Z (units × rows), for inputs as `inputs_of` gives them."""
        network, layers = self.network, list(map(_with_quick_tanh, self.network.layers))
        Z = np.empty((network.layers[-1].units, len(inputs)))
        with np.errstate(all="ignore"):
            for start in range(0, len(inputs), ROWS_AT_ONCE):
                rows = slice(start, start + ROWS_AT_ONCE)
                V = self.encoder.encode(inputs[rows])
                for layer, W in zip(layers, network.W, strict=True):
                    _, V = layer.forward(W, with_ones(V))
                Z[:, rows] = V
        if not np.isfinite(Z).all():
            raise InputError("The inputs are so large that the network's sums overflow.")
        return Z

    def inputs_of(self, X: Any) -> Array:
        """Rows × inputs, in the model's order. Text becomes the index of its category."""
        count, has_text = len(self.input_names), bool(self.encoder.categories)
        X = self._named_columns(X)
        try:
            inputs = np.asarray(X, object if has_text else float)
        except TypeError, ValueError:
            raise InputError(NOT_NUMBERS) from None
        if inputs.ndim < 2:  # one point of several inputs, or any number of points of one
            inputs = inputs.reshape((-1, 1) if count == 1 else (1, -1))
        if inputs.shape[1:] != (count,):
            raise InputError(
                f"X needs one column for each of {quoted(self.input_names)}, "
                f"but has the shape {inputs.shape}."
            )
        if has_text:
            inputs = np.column_stack([self._as_numbers(i, inputs[:, i]) for i in range(count)])
        usable = ~np.isinf(inputs) if self.encoder.fill else np.isfinite(inputs)
        if not usable.all():
            row = usable.all(axis=1).argmin()
            raise InputError(f"Row {row} of X holds a missing or infinite number.")
        return inputs

    def _named_columns(self, X: Any) -> Any:
        """The inputs of a data frame, or of a series that holds one row under names."""
        if not hasattr(X, "iloc"):
            return X
        names = X.keys().tolist()
        is_column = X.ndim == 1 and len(self.input_names) == 1 and self.input_names[0] not in names
        if not is_column and any(isinstance(name, str) for name in names):
            X = X.take(
                input_places(self.input_names, list(map(str, names)), len(names)), axis=X.ndim - 1
            )
        return X.astype(object).where(X.notna(), np.nan) if X.isna().any(axis=None) else X

    def _as_numbers(self, place: int, cells: Array) -> Array:
        if not (categories := self.encoder.categories[place]):
            try:
                return cells.astype(float)
            except TypeError, ValueError:
                raise InputError(f"{self.input_names[place]!r} must hold only numbers.") from None
        texts = ["" if cell is None or cell != cell else str(cell).strip() for cell in cells]
        indices = {text: category_index(categories, text) for text in dict.fromkeys(texts)}
        for text, index in indices.items():
            if text and index is None:
                raise InputError(
                    f"Row {texts.index(text)} of X has {text[:40]!r} for "
                    f"{self.input_names[place]!r}. The model knows only {quoted(categories)}."
                )
        return np.array([indices[text] for text in texts], float)


def _with_quick_tanh(layer: Layer) -> Layer:
    if isinstance(layer, Dense) and layer.activation is ACTIVATIONS["tanh"]:
        return replace(layer, activation=QUICK_TANH)
    return layer
