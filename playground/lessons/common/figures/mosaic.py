"""Many small pictures in one heatmap, which draws far sooner than a chart for each."""

import numpy as np

from playground.engine.arrays import Array
from playground.lessons.common.figures.motion import Moving
from playground.lessons.common.figures.parts import Json, axis, figure
from playground.lessons.common.figures.plane import Range, shading

HIDDEN = {"visible": False}


def mosaic(tiles: Array, gap: int = 1) -> Array:
    """From … × rows × columns × height × width, listed from the top, to a heatmap's z.

    A heatmap starts from the bottom. Each tile gets a margin of NaN, which is left unpainted.
    """
    margins = [(0, 0)] * (tiles.ndim - 2) + [(gap, gap)] * 2
    padded = np.pad(tiles.astype(float), margins, constant_values=np.nan)
    *frames, rows, columns, height, width = padded.shape
    return padded.swapaxes(-3, -2).reshape(*frames, rows * height, columns * width)[..., ::-1, :]


def pixels(z: Array | Moving, across: Range, up: Range, scale: Range = (-1, 1)) -> Json:
    """Like `shading`, but sharp, and with the picture's very edges at the ends of the ranges."""
    rows, columns = np.shape(z.values if isinstance(z, Moving) else z)[-2:]
    edges = {"x": np.linspace(*across, columns + 1), "y": np.linspace(*up, rows + 1)}
    return shading(z, across, up, scale) | edges | {"zsmooth": False}


def photograph(z: Array | Moving, across: Range, up: Range) -> Json:
    """Black at 0 and white at 1, in either theme."""
    return pixels(z, across, up, (0, 1)) | {"colorscale": [(0, "#000"), (1, "#fff")]}


def wall(
    traces: list[Json],
    across: Range,
    up: Range,
    title: str,
    xaxis: Json = HIDDEN,
    yaxis: Json = HIDDEN,
    **layout: object,
) -> Json:
    """A chart with square pixels and no grid. An axis is hidden unless it is described."""
    plain = {"showgrid": False, "constrain": "domain"}
    margin = {"l": 8 if yaxis is HIDDEN else 62, "r": 8, "t": 28, "b": 8 if xaxis is HIDDEN else 50}
    return figure(
        traces,
        title,
        xaxis=axis("", range=across, **plain) | xaxis,
        yaxis=axis("", range=up, scaleanchor="x", **plain) | yaxis,
        **{"margin": margin} | layout,
    )


def album(tiles: Array, title: str) -> Json:
    """Photographs in rows and columns. With a fifth axis in front, they move."""
    rows, columns = tiles.shape[-4:-2]
    z, extent = mosaic(tiles, gap=int(rows * columns > 1)), ((0, columns), (0, rows))
    return wall([photograph(Moving(z) if z.ndim == 3 else z, *extent)], *extent, title)
