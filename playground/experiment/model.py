"""A trained network with all that it needs to predict."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from playground.engine.arrays import Array
from playground.engine.network import Network
from playground.engine.outputs import decide
from playground.errors import InputError
from playground.experiment.data.features import Encoder


@dataclass(frozen=True, slots=True)
class Model:
    input_names: tuple[str, ...]
    encoder: Encoder
    network: Network  # in float64
    classes: tuple[str, ...]  # empty for regression

    def predict(self, X: ArrayLike) -> Array:
        """For each row of X: its class label, or in regression its value."""
        Z = self._sums(X)
        return np.array(self.classes)[decide(Z)] if self.classes else Z[0]

    def outputs(self, X: ArrayLike) -> Array:
        """The output units, rows × units. One sigmoid is the probability of the second class."""
        return self.network.output.function(self._sums(X)).T

    def _sums(self, X: ArrayLike) -> Array:
        if set(self.input_names) <= set(getattr(X, "columns", ())):
            X = X[list(self.input_names)]  # type: ignore[index, call-overload]  # a data frame
        try:
            inputs, count = np.asarray(X, float), len(self.input_names)
        except (TypeError, ValueError):
            raise InputError("X must hold only numbers, in rows of one length.") from None
        if inputs.ndim < 2:  # one point of two inputs, or any number of points of one
            inputs = inputs.reshape((-1, 1) if count == 1 else (1, -1))
        if inputs.shape[1:] != (count,):
            columns = "one column" if count == 1 else "two columns"
            names = " and ".join(self.input_names)
            raise InputError(f"X needs {columns}, {names}, but has the shape {inputs.shape}.")
        if not (usable := np.isfinite(inputs).all(axis=1)).all():
            raise InputError(f"Row {usable.argmin()} of X holds a missing or infinite number.")
        with np.errstate(all="ignore"):
            Z = self.network.sums(self.encoder.encode(inputs))
        if not np.isfinite(Z).all():
            raise InputError("The inputs are so large that the network's sums overflow.")
        return Z
