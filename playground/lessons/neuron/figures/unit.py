"""One neuron: its wires, its plane, its activation, and the cell that it is named after."""

import numpy as np

from playground.engine.activations import ACTIVATIONS
from playground.engine.arrays import Array
from playground.experiment.data.points import Points
from playground.lessons.common.figures.diagram import Unit, diagram, showing
from playground.lessons.common.figures.parts import (
    GREEN,
    GREY,
    INK,
    Json,
    axis,
    figure,
    grips,
    knobs,
    spot,
)
from playground.lessons.common.figures.plane import (
    UNDER_POINTS,
    along_boundary,
    boundary,
    class_points,
    grid,
    plane,
    shading,
)
from playground.lessons.common.figures.series import line
from playground.lessons.neuron.maths import BREAKS, Neuron, half_radius, radial_response, response
from playground.wording import signed

INPUTS, DATA_RANGE, SUMS = (-3.0, 3.0), (-1.2, 1.2), (-4.0, 4.0)
SIDE = 96  # fine enough for a step's edge
INPUT, TIP = 0, 1  # the first two grips of the output's map; the others are on the boundary


def wiring(neuron: Neuron, x: tuple[float, float], title: str = "") -> Json:
    z, v = neuron.at(x)
    inputs = showing("x", np.array(x))
    output = Unit(f"z = {signed(z)}", signed(v), v, note="v = σ(z)")
    names = ("w₁", "w₂", "b")
    labels = [f"{name} = {signed(w)}" for name, w in zip(names, neuron.W[:, 0], strict=True)]
    return diagram([inputs, [output]], [neuron.W], labels, title=title, size=52)


def output_map(neuron: Neuron, x: tuple[float, float]) -> Json:
    v = neuron.fire(grid(INPUTS, INPUTS, SIDE))[1].reshape(SIDE, SIDE)
    most = 1 if ACTIVATIONS[neuron.activation].bounds else max(abs(v).max(), 1)
    edge = along_boundary(neuron.W[:, 0], (0, 0), 4.2)
    edge[abs(edge).max(axis=1) > INPUTS[1]] = np.nan
    traces = [
        shading(v, INPUTS, INPUTS, (-most, most)),
        boundary(neuron.W[:, 0], "boundary, z = 0"),
        spot(*x, name="the input x", meta="●", cliponaxis=False),
        *_weight_arrow(np.array(neuron.w)),
        knobs([neuron.w, edge[len(edge) // 2]]) | {"cliponaxis": False},
        grips([x, neuron.w, *edge]),
    ]
    title = "v: orange below 0, blue above"
    return plane(traces, INPUTS, INPUTS, title) | {"pointer": "point"}


def _weight_arrow(w: Array) -> list[Json]:
    """Made of traces, which follow a drag sooner than annotations do. Its head ends at the ring."""
    along = w / (np.hypot(*w) or np.nan)
    across, tip = along[::-1] * (-1, 1), w - 0.15 * along
    barbs = [tip - 0.25 * along + side * 0.12 * across for side in (1, -1)]
    x, y = np.transpose([(0, 0), tip, barbs[0], tip, barbs[1]])
    name_x, name_y = (w - 0.2 * along + 0.4 * across).clip(-2.8, 2.8)
    name = {"x": [name_x], "y": [name_y], "mode": "text", "text": "<b>w</b>", "hoverinfo": "skip"}
    return [line(x, y, INK), name]


def activation_curve(activation: str, z: float) -> Json:
    reach = max(SUMS[1], np.ceil(abs(z) + 0.5))
    zs = _sums(activation, reach)
    v = response(activation, np.array(z))[0]
    values = response(activation, zs)[0]
    traces = [line(zs, values, INK), spot(z, v, cliponaxis=False)]
    title, heights = f"Activation: {ACTIVATIONS[activation].label}", _heights(values, 0.1)
    return _against_z(traces, title, "v = σ(z)", reach, range=heights)


def _heights(values: Array, margin: float) -> tuple[float, float]:
    return min(np.nanmin(values), 0) - margin, np.nanmax(values) + margin


def activation_and_slope(activation: str, z: float) -> list[Json]:
    zs = _sums(activation, SUMS[1])
    values, slopes = response(activation, zs)
    v, slope = response(activation, np.array(z))
    reach = np.array([-1, 1])
    tangent = line(z + reach, v + slope * reach, GREEN, "tangent, of slope σ′(z)", "dash")
    heights = _heights(values, 0.3)
    left = [line(zs, values, INK), tangent, spot(z, v, cliponaxis=False)]
    right = [
        line(zs, np.where(np.isnan(zs), np.nan, slopes), GREEN),
        spot(z, slope, cliponaxis=False),
    ]
    slope_range = (min(np.nanmin(slopes), 0) - 0.1, 1.1)
    return [
        _against_z(left, "The activation", "σ(z)", SUMS[1], range=heights) | {"pointer": "point"},
        _against_z(right, "Its derivative", "σ′(z)", SUMS[1], range=slope_range)
        | {"pointer": "point"},
    ]


def _sums(activation: str, reach: float) -> Array:
    """Values of z, with a gap at each break so that no line is drawn up a jump."""
    edges = [-reach, *BREAKS.get(activation, ()), reach]
    pieces = np.linspace(np.add(edges[:-1], 1e-6), np.subtract(edges[1:], 1e-6), 200, axis=1)
    return np.pad(pieces, ((0, 0), (0, 1)), constant_values=np.nan).ravel()


def _against_z(traces: list[Json], title: str, name: str, reach: float, **up: object) -> Json:
    zero = {"zeroline": True, "zerolinecolor": GREY}
    across = axis("z", range=(-reach, reach), **zero)
    return figure(traces, title, xaxis=across, yaxis=axis(name, **zero, **up))


def two_kinds(
    projection: Neuron, centre: tuple[float, float], width: float, points: Points
) -> list[Json]:
    X = grid(DATA_RANGE, DATA_RANGE)
    turn = np.linspace(0, 2 * np.pi, 90)
    rim = np.c_[list(centre)] + half_radius(width) * np.array([np.cos(turn), np.sin(turn)])
    edge = boundary(projection.W[:, 0], "v = ½")
    kinds = {
        "Projection: v = σ(w·x + b)": (projection.fire(X)[1], edge),
        "Radial: v = exp(−‖x − c‖² / s²)": (
            radial_response(centre, width, X),
            edge | {"x": rim[0], "y": rim[1]},
        ),
    }
    data = class_points(points.inputs.T, points.targets, 6)
    handle = spot(*centre, name="c, which you can drag", meta="●", cliponaxis=False)
    return [
        plane(
            [shading(v.reshape(48, 48), DATA_RANGE, DATA_RANGE, UNDER_POINTS), *data, half, handle],
            DATA_RANGE,
            DATA_RANGE,
            title,
        )
        | {"pointer": "point"}
        for title, (v, half) in kinds.items()
    ]
