"""The input plane as the playground draws it: the same colours, markers and way up."""

from collections.abc import Sequence

import numpy as np

from playground.engine.arrays import Array
from playground.lessons.common.figures.motion import Moving
from playground.lessons.common.figures.parts import (
    GREY,
    INK,
    PAPER,
    Json,
    axis,
    figure,
    translucent,
)
from playground.palette import CLASS_COLORS, NEGATIVE, POSITIVE

Range = tuple[float, float]
MARKERS = (("circle", "●"), ("square", "■"), ("triangle-up", "▲"), ("diamond", "◆"))
UNDER_POINTS = (-0.3, 1.3)  # a scale for y from 0 to 1, pale enough for points to show on it


def grid(across: Range, up: Range, side: int = 48) -> Array:
    """X (2 × side²). Values on it, reshaped to side × side, are what `shading` takes."""
    x1, x2 = np.meshgrid(np.linspace(*across, side), np.linspace(*up, side))
    return np.array([x1.ravel(), x2.ravel()])


def shading(values: Array | Moving, across: Range, up: Range, scale: Range = (-1, 1)) -> Json:
    """Orange at the low end of the scale, nearly clear in its middle, and blue at the high end."""
    rows, columns = np.shape(values.values if isinstance(values, Moving) else values)[-2:]
    colors = [translucent(NEGATIVE, 0.6), translucent(GREY, 0.04), translucent(POSITIVE, 0.6)]
    return {
        "type": "heatmap",
        "z": values,
        "x": np.linspace(*across, columns),
        "y": np.linspace(*up, rows),
        "zmin": scale[0],
        "zmax": scale[1],
        "zsmooth": "fast",
        "colorscale": list(zip((0, 0.5, 1), colors, strict=True)),
        "showscale": False,
        "hoverinfo": "skip",
    }


def class_points(X: Array | Moving, labels: Array, size: float = 7) -> list[Json]:
    """A trace for each class. X is 2 × points, or 2 × points in each frame."""
    values = np.asarray(X.values if isinstance(X, Moving) else X)
    wrap = Moving if isinstance(X, Moving) else np.asarray
    return [
        {
            "name": f"class {label}",
            "meta": MARKERS[label][1],
            "x": wrap(values[..., 0, labels == label]),
            "y": wrap(values[..., 1, labels == label]),
            "mode": "markers",
            "marker": {
                "color": CLASS_COLORS[label],
                "symbol": MARKERS[label][0],
                "size": size,
                "line": {"color": PAPER, "width": 0.7},
            },
            "hoverinfo": "skip",
        }
        for label in np.unique(labels).astype(int).tolist()
    ]


def boundary(W: Array | Moving, name: str = "", dash: str = "solid") -> Json:
    """The line w·x + b = 0, if w is not 0. W is (w₁, w₂, b), or one such row a frame."""
    values = np.asarray(W.values if isinstance(W, Moving) else W, float)
    wrap = Moving if isinstance(W, Moving) else np.asarray
    length = np.hypot(values[..., :1], values[..., 1:2])
    n1, n2, offset = np.split(values / np.where(length > 0, length, np.nan), 3, axis=-1)
    far = np.array([-50, 50])  # the chart's edges cut it to size
    return {
        "x": wrap(-offset * n1 - far * n2),
        "y": wrap(-offset * n2 + far * n1),
        "mode": "lines",
        "line": {"color": INK, "width": 2, "dash": dash},
        "hoverinfo": "skip",
    } | ({"name": name, "meta": ""} if name else {})


def along_boundary(W: Array, centre: Sequence[float], reach: float, count: int = 41) -> Array:
    """Places (count × 2) on w·x + b = 0. The middle one is nearest to `centre`. NaN if w is 0."""
    w, length = W[:2], np.hypot(*W[:2]) or np.nan
    nearest = centre - w * (w @ centre + W[2]) / length**2
    return nearest + np.outer(np.linspace(-reach, reach, count), (-w[1], w[0])) / length


def level_lines(values: Array, across: Range, up: Range, levels: Sequence[float] = (0,)) -> Json:
    """Where values laid out as for `shading` cross these evenly spaced levels."""
    gap = levels[1] - levels[0] if len(levels) > 1 else 1
    return {
        "type": "contour",
        "z": values,
        "x": np.linspace(*across, values.shape[1]),
        "y": np.linspace(*up, values.shape[0]),
        "contours": {"coloring": "none", "start": levels[0], "end": levels[-1], "size": gap},
        "line": {"color": INK, "width": 1.5},
        "hoverinfo": "skip",
    }


def plane(
    traces: list[Json],
    across: Range,
    up: Range,
    title: str = "",
    names: Sequence[str] = ("x₁", "x₂"),
    **layout: object,
) -> Json:
    """Both axes have one scale, so circles stay round."""
    framed = {"showgrid": False, "showline": True, "mirror": True, "constrain": "domain"}
    return figure(
        traces,
        title,
        xaxis=axis(names[0], range=across, **framed),
        yaxis=axis(names[1], range=up, scaleanchor="x", constraintoward="top", **framed),
        **layout,
    )
