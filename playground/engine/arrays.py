"""The array type, and three small helpers that the whole engine uses."""

from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

# float32 to train, float64 to predict and to check, complex128 for the Hessian.
Array = NDArray[Any]


def constant(value: float, dtype: DTypeLike = np.float32) -> Array:
    """A number as an array: `a * constant(0.5)` takes half the time of `a * 0.5` on a small `a`."""
    return np.array(value, dtype)


def aligned_zeros(rows: int, columns: int, dtype: DTypeLike) -> Array:
    """Zeros that start on a 64-byte line of the processor's cache, where it reads them fastest."""
    spare = np.zeros(rows * columns + 16, dtype)
    start = -spare.ctypes.data % 64 // spare.itemsize
    return spare[start : start + rows * columns].reshape(rows, columns)


def with_ones(X: Array) -> Array:
    """X_b: X above a row of ones."""
    return np.vstack([X, np.ones_like(X[:1])])


ZERO, HALF, ONE = constant(0), constant(0.5), constant(1)
