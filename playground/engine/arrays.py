"""The array type, and two small helpers."""

from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

# float32 to train, float64 to predict and to check, complex128 for the Hessian.
Array = NDArray[Any]


def with_ones(X: Array) -> Array:
    """X_b: X above a row of ones."""
    return np.vstack([X, np.ones_like(X[:1])])


def constant(value: float, dtype: DTypeLike = np.float32) -> Array:
    """A number as an array: `a * constant(0.5)` takes half the time of `a * 0.5` on a small `a`."""
    return np.array(value, dtype)


HALF, ONE = constant(0.5), constant(1)
