"""A digit drawn with a pen, made into an image like those of the digits data set.

Its authors scaled each digit to fill the height of a 32 × 32 bitmap, centred it, and counted the
ink in each 4 × 4 block.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from playground.engine.arrays import Array
from playground.experiment.data.bundled import DIGIT_SIDE

BLOCK = 4
SIDE = DIGIT_SIDE * BLOCK
# In pixels of the bitmap. With these, a drawing is as wide and as dark as the data set's digits.
WIDEST, PEN_RADIUS = 21, 2.7


def as_digit(strokes: Sequence[ArrayLike]) -> Array:
    """The 64 pixels, from 0 to 16. A stroke is a list of (x, y) in any units, with y downwards."""
    lines = [np.asarray(stroke, float).reshape(-1, 2) for stroke in strokes]
    lines = [line for line in lines if len(line)]
    is_ink = np.zeros(SIDE**2, bool)
    for line in _fitted(lines) if lines else ():
        is_ink |= _distances_to(line) <= PEN_RADIUS
    blocks = is_ink.reshape(DIGIT_SIDE, BLOCK, DIGIT_SIDE, BLOCK)
    return blocks.sum(axis=(1, 3), dtype=float).ravel()


def _fitted(lines: list[Array]) -> list[Array]:
    """Centred, and as high as the bitmap. A wide drawing is squeezed."""
    corners = np.vstack(lines)
    low, high = corners.min(axis=0), corners.max(axis=0)
    width, height = high - low
    up = (SIDE - 2 * PEN_RADIUS) / (max(height, width / 4) or 1)  # a dash stays a dash
    across = min(up, (WIDEST - 2 * PEN_RADIUS) / (width or 1))
    return [(line - (low + high) / 2) * (across, up) + SIDE / 2 for line in lines]


def _distances_to(line: Array) -> Array:
    """From the middle of each pixel to the nearest place on the line."""
    rows, columns = np.divmod(np.arange(SIDE**2), SIDE)
    pixels, starts = (columns + 0.5 + 1j * (rows + 0.5))[:, None], line @ (1, 1j)
    steps = np.diff(starts, append=starts[-1])
    along = ((pixels - starts) * steps.conj()).real / np.maximum(abs(steps) ** 2, 1e-12)
    return abs(starts + along.clip(0, 1) * steps - pixels).min(axis=1)
