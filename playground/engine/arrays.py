"""The array type, and a few small helpers."""

from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

# float32 to train, float64 to predict and to check, complex128 for the Hessian.
Array = NDArray[Any]


def with_ones(X: Array) -> Array:
    """X_b: X above a row of ones."""
    X_b = np.empty((len(X) + 1, X.shape[1]), X.dtype)
    X_b[:-1], X_b[-1] = X, 1
    return X_b


def with_rows(A: Array, rows: int) -> Array:
    """A, cut or filled up with zeros to this many rows."""
    return A[:rows] if len(A) >= rows else np.pad(A, [(0, rows - len(A)), (0, 0)])


def constant(value: float, dtype: DTypeLike = np.float32) -> Array:
    """A number as an array: `a * constant(0.5)` takes half the time of `a * 0.5` on a small `a`."""
    return np.array(value, dtype)


HALF, ONE = constant(0.5), constant(1)
