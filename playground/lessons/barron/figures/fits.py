"""A target of one or two inputs beside its fits. All fits share a scale, as do all residuals."""

from collections.abc import Mapping

import numpy as np

from playground.engine.arrays import Array
from playground.lessons.barron.figures.styles import STYLES
from playground.lessons.barron.maths.jobs import Picture
from playground.lessons.barron.maths.methods import METHODS
from playground.lessons.barron.maths.shallow import unit_outputs
from playground.lessons.common.figures.parts import GREY, Json, axis, figure, translucent
from playground.palette import NEGATIVE, POSITIVE
from playground.wording import number

# See-through in the middle, where the page's background shows: light or dark.
DIVERGING = [
    [0, NEGATIVE],
    [0.5, translucent(NEGATIVE, 0)],
    [0.5, translucent(POSITIVE, 0)],
    [1, POSITIVE],
]
CUBE = {"range": [-1, 1], "tickvals": [-1, 0, 1]}
MARGIN = {"l": 40, "r": 10, "t": 40, "b": 47}
CURVE_MARGIN = MARGIN | {"l": 62, "t": 26, "b": 38}

Range = tuple[float, float]


def gallery(tried: Mapping[str, Picture | None]) -> list[Json]:
    """The target, the network's units, then each method's fit and residual."""
    pictures = {method: picture for method, picture in tried.items() if picture}
    network = pictures["network"]
    assert network.hidden_units is not None
    values = float(network.target.min()), float(network.target.max())
    worst = max(float(abs(picture.residual).max()) for picture in pictures.values())
    target, units, fit = (
        (target_curve, unit_curves, fit_curves)
        if network.target.ndim == 1
        else (target_map, unit_lines, fit_maps)
    )
    return [
        target(network, values),
        units(network, network.hidden_units),
        *(fit(method, picture, values, (-worst, worst)) for method, picture in pictures.items()),
    ]


def caption(method: str, picture: Picture) -> str:
    return f"<b>{METHODS[method].label}</b>  error {number(picture.score.error)}"


def units_title(W: Array) -> str:
    return f"<b>The network's units</b>  h = {W.shape[1]}"


# One input


def curve(y: Array, color: str, width: float = 1.5, **options: object) -> Json:
    line = {"color": color, "width": width, "simplify": False}
    across = {"x0": -1, "dx": 2 / (len(y) - 1)}
    return {"y": y, "mode": "lines", "line": line, "hoverinfo": "skip", **across, **options}


def value_axis(title: str, ends: Range, **options: object) -> Json:
    margin = 0.1 * (ends[1] - ends[0])
    ticks = {"nticks": 4, "exponentformat": "power"}
    return axis(title, range=[ends[0] - margin, ends[1] + margin], **ticks, **options)


def target_curve(picture: Picture, values: Range) -> Json:
    axes = {"xaxis": axis("x", **CUBE), "yaxis": value_axis("f(x)", values)}
    return figure([curve(picture.target, GREY, 2)], "<b>Target</b>", **axes, margin=CURVE_MARGIN)


def unit_curves(picture: Picture, W: Array) -> Json:
    color = STYLES["network"].color
    traces = [curve(v, color, 1, opacity=0.6) for v in unit_outputs(W, picture.axis[None])]
    axes = {"xaxis": axis("x", **CUBE), "yaxis": value_axis("tanh(wx + b)", (-1, 1))}
    return figure(traces, units_title(W), **axes, margin=CURVE_MARGIN)


def fit_curves(method: str, picture: Picture, values: Range, residuals: Range) -> Json:
    color = STYLES[method].color
    return figure(
        [
            curve(picture.target, translucent(GREY, 0.45), 4),
            curve(picture.target - picture.residual, color),
            curve(picture.residual, color, 1, yaxis="y2"),
        ],
        caption(method, picture),
        xaxis=axis("x", anchor="y2", **CUBE),
        yaxis=value_axis("fit", values, domain=[0.42, 1]),
        yaxis2=value_axis("residual", residuals, domain=[0, 0.36]),
        margin=CURVE_MARGIN,
    )


# Two inputs


def about_zero(ends: Range) -> Range:
    """So that orange is negative and blue is positive, as everywhere."""
    reach = max(map(abs, ends))
    return -reach, reach


def heat(z: Array, ends: Range, **options: object) -> Json:
    (low, high), step = about_zero(ends), 2 / (len(z) - 1)
    place = {"x0": -1, "dx": step, "y0": -1, "dy": step}
    colors = {"zmin": low, "zmax": high, "colorscale": DIVERGING, "showscale": False}
    kind = {"type": "heatmap", "zsmooth": "fast", "hoverinfo": "skip"}
    return {"z": z, **kind, **place, **colors, **options}


def side(title: str, **options: object) -> Json:
    frame = {"showgrid": False, "showline": True, "mirror": True, "constrain": "domain"}
    return axis(title, **CUBE, **frame, **options)


def square(traces: list[Json], title: str) -> Json:
    axes = {"xaxis": side("x₁"), "yaxis": side("x₂", scaleanchor="x")}
    return figure(traces, title, **axes, margin=MARGIN)


def target_map(picture: Picture, values: Range) -> Json:
    labels = [f"{value:.2g}".replace("-", "−") for value in about_zero(values)]
    bar = {"tickvals": about_zero(values), "ticktext": labels, "thickness": 10, "outlinewidth": 0}
    return square([heat(picture.target, values, showscale=True, colorbar=bar)], "<b>Target</b>")


def unit_lines(picture: Picture, W: Array) -> Json:
    """Each unit as the line w·x + b = 0, along which it is steepest."""
    line = {"color": STYLES["network"].color, "width": 1}
    traces = []
    for w, b in zip(W[:-1].T, W[-1], strict=True):
        nearest_to_centre, along = -b * w / (w @ w), np.array([-w[1], w[0]]) / np.hypot(*w)
        x, y = np.transpose([nearest_to_centre - 2 * along, nearest_to_centre + 2 * along]).tolist()
        traces.append({"x": x, "y": y, "mode": "lines", "line": line, "hoverinfo": "skip"})
    return square(traces, units_title(W))


def fit_maps(method: str, picture: Picture, values: Range, residuals: Range) -> Json:
    below = {"showarrow": False, "y": 1, "yanchor": "bottom", "x": 0.5}
    return figure(
        [
            heat(picture.target - picture.residual, values),
            heat(picture.residual, residuals, xaxis="x2", yaxis="y2"),
        ],
        caption(method, picture),
        xaxis=side("x₁", domain=[0, 0.46]),
        yaxis=side("x₂", scaleanchor="x"),
        xaxis2=side("x₁", domain=[0.54, 1], anchor="y2"),
        yaxis2=side("", scaleanchor="x2", anchor="x2", showticklabels=False),
        annotations=[
            {"text": "fit", "xref": "x domain", "yref": "y domain", **below},
            {"text": f"residual, ±{number(residuals[1])}", "xref": "x2 domain", "yref": "y2 domain"}
            | below,
        ],
        margin=MARGIN,
    )
