"""A cost over two weights, as a contour map or as a landscape."""

import numpy as np

from playground.engine.arrays import Array
from playground.lessons.common.figures.parts import GREY, Json, figure, translucent
from playground.lessons.common.figures.plane import Range, plane

TOP_LEVEL = [(0, translucent(GREY, 0.0)), (1, translucent(GREY, 0.4))]


def _spaced(J: Array) -> Array:
    """Equal steps of this show the floor of a valley as well as its walls."""
    return np.log(J - J.min() + 0.01 * np.ptp(J))


def _over(J: Array, across: Range, up: Range) -> Json:
    rows, columns = J.shape
    places = {"x": np.linspace(*across, columns), "y": np.linspace(*up, rows)}
    return places | {"showscale": False, "hoverinfo": "skip"}


def contour_map(
    J: Array,
    across: Range,
    up: Range,
    traces: list[Json],
    title: str,
    names: tuple[str, str] = ("w₁", "w₂"),
) -> Json:
    """J is rows × columns, as `grid` lays them out. Higher ground is greyer."""
    style = {"ncontours": 22, "contours": {"coloring": "heatmap"}, "colorscale": TOP_LEVEL}
    lines = {"line": {"color": translucent(GREY, 0.55), "width": 0.7}}
    ground = {"type": "contour", "z": _spaced(J)} | _over(J, across, up) | style | lines
    return plane([ground, *traces], across, up, title, names)


def landscape(J: Array, across: Range, up: Range, traces: list[Json], title: str) -> Json:
    """The traces' heights should come from `on_ground`."""
    ground = {
        "type": "surface",
        "z": J,
        "surfacecolor": _spaced(J),
        "lighting": {"ambient": 0.85, "diffuse": 0.2, "specular": 0},
        "colorscale": [(0, "#eceff3"), (1, "#737d8a")],
        "contours": {name: {"highlight": False} for name in "xyz"},
    }
    ranges = {"x": ("w₁", across), "y": ("w₂", up), "z": ("J", (0, 1.05 * J.max()))}
    scene: Json = {
        f"{name}axis": {"title": {"text": text}, "range": extent, "tickfont": {"size": 11}}
        for name, (text, extent) in ranges.items()
    }
    scene["aspectratio"] = {"x": 1.5, "y": 1, "z": 0.5}
    scene["camera"] = {
        "eye": {"x": 0.55, "y": -1.35, "z": 1.25},
        "center": {"x": 0.05, "y": 0, "z": -0.22},
    }
    margin = {"l": 0, "r": 0, "t": 28, "b": 0}
    return figure([ground | _over(J, across, up), *traces], title, scene=scene, margin=margin)


def on_ground(J: Array, highest: float) -> Array:
    """A little above the landscape, so that it does not hide a path."""
    return J + 0.025 * highest
