"""A fitted model as a Plotly figure, in the page's colours and on the page's plane."""

import math
from collections.abc import Sequence
from html import escape
from typing import Any

import numpy as np
from plotly.graph_objects import Figure
from plotly.subplots import make_subplots

from playground.engine.arrays import Array
from playground.engine.layers import Dropout
from playground.engine.outputs import decide
from playground.engine.sharing import Shared
from playground.errors import InputError
from playground.experiment.validation import known_name
from playground.library.trained import Trained
from playground.live.common.plane import Plane
from playground.palette import CLASS_COLORS, NEGATIVE, POSITIVE

Json = dict[str, Any]
Part = tuple[str, list[Json], Json, Json]  # a title, the traces, and the two axes
SIDE, UNIT_SIDE, MOST_POINTS, MOST_UNITS = 160, 24, 2_000, 32
SIGNED = [[0, NEGATIVE], [0.5, "#f4f4f4"], [1, POSITIVE]]
SYMBOLS = "circle", "square", "triangle-up", "diamond", "triangle-down"
COLOR_BAR = {"orientation": "h", "thickness": 10, "len": 0.3, "x": 0.15, "y": -0.4}
IMAGE = {"type": "heatmap", "showscale": False, "hoverinfo": "skip"}


def figure(trained: Trained, names: Sequence[str]) -> Figure:
    names = [known_name("part", list(PARTS), name) for name in names]
    has_units = bool(_drawn_layers(trained))
    if "units" in names and not has_units:
        raise InputError("This network has no dense or radial hidden layer to draw.")
    names = names or [name for name in PARTS if has_units or name != "units"]
    parts = [PARTS[name](trained) for name in names]
    whole = make_subplots(cols=len(parts), subplot_titles=[part[0] for part in parts])
    for column, (_, traces, across, up) in enumerate(parts, start=1):
        whole.add_traces(traces, rows=1, cols=column)
        whole.update_xaxes(across, col=column).update_yaxes(up, col=column)
    legend = {"orientation": "h", "x": 1, "xanchor": "right", "y": -0.2}
    return whole.update_layout(template="simple_white", height=440, legend=legend)


def _boundary(trained: Trained) -> Part:
    problem, model = trained.run.problem, trained.model
    plane, names = Plane(problem), [*model.input_names, model.target_name]
    left, right, bottom, top = plane.extent
    places = plane.extent.grid(SIDE)
    Z = model.sums(plane.inputs_at(places))
    shown = np.random.default_rng(0).permutation(len(problem.targets))[:MOST_POINTS]
    targets = problem.targets[shown]
    x, y = plane.places(problem.inputs[shown], targets).T
    marker = {"size": 6, "line": {"color": "white", "width": 0.7}}
    points = {"type": "scatter", "mode": "markers", "marker": marker, "x": x, "y": y}
    image = IMAGE | {"x": places[:SIDE, 0], "y": places[::SIDE, 1], "opacity": 0.4}
    if model.classes:
        last = len(model.classes) - 1
        colors = [[k / last, CLASS_COLORS[k]] for k in range(last + 1)]
        z = decide(Z).reshape(SIDE, SIDE).astype(np.int8)
        traces = [image | {"z": z, "colorscale": colors, "zmin": 0, "zmax": last}]
        for k, label in enumerate(model.classes):
            own = marker | {"color": CLASS_COLORS[k], "symbol": SYMBOLS[k % len(SYMBOLS)]}
            of_class = {"x": x[targets == k], "y": y[targets == k], "marker": own}
            traces.append(points | of_class | {"name": escape(label, quote=False)})
    elif plane.is_curve:
        curve = {"type": "scatter", "x": image["x"], "y": Z[0, :SIDE], "name": "prediction"}
        traces = [points | {"name": "data", "marker": marker | {"color": NEGATIVE}}]
        traces.append(curve | {"line": {"color": POSITIVE}})
    else:
        low, high = targets.min(), targets.max()
        scale = {"color": targets, "colorscale": SIGNED, "cmin": low, "cmax": high}
        z = Z.reshape(SIDE, SIDE)
        traces = [image | {"z": z, "colorscale": SIGNED, "zmin": low, "zmax": high}]
        scale |= {"showscale": True, "colorbar": COLOR_BAR}
        traces.append(points | {"marker": marker | scale, "showlegend": False})
    across, up = (
        escape(names[i], quote=False) for i in (plane.slice.pair if plane.slice else (0, 1))
    )
    title = "Boundary" if model.classes else "Prediction"
    title += "<br><sup>a slice, with the other inputs at typical values</sup>" * bool(plane.slice)
    return title, traces, _axis(across, range=[left, right]), _axis(up, range=[bottom, top])


def _drawn_layers(trained: Trained) -> list[int]:
    hidden = trained.model.network.layers[:-1]
    return [i for i, layer in enumerate(hidden) if not isinstance(layer, Dropout | Shared)]


def _units(trained: Trained) -> Part:
    """Each unit's output over the plane: a block of tiles for each layer, from left to right."""
    plane, layers = Plane(trained.run.problem), _drawn_layers(trained)
    by_layer = [plane.read(UNIT_SIDE, lambda passes, i=i: passes.values[i].V) for i in layers]  # type: ignore[misc]
    widest = min(max(map(len, by_layer)), MOST_UNITS)
    rows = min(widest, math.ceil(math.sqrt(widest * len(layers))))
    blocks = [_tiles(V[:MOST_UNITS], rows) for V in by_layer]
    widths = np.array([block.shape[1] for block in blocks])
    ticks = {"tickvals": widths.cumsum() - widths / 2, "ticks": "", "showline": False}
    ticks["ticktext"] = [f"layer {i + 1}" for i in layers]
    image = IMAGE | {"z": np.hstack(blocks), "colorscale": SIGNED, "zmin": -1, "zmax": 1}
    is_cut = any(len(V) > MOST_UNITS for V in by_layer)
    title = "Hidden units" + f"<br><sup>the first {MOST_UNITS} of each layer</sup>" * is_cut
    return title, [image], ticks, {"visible": False, "autorange": "reversed"}


def _tiles(V: Array, rows: int) -> Array:
    """Each tile is scaled to its own largest value. NaN leaves a gap."""
    columns, pitch = math.ceil(len(V) / rows), UNIT_SIDE + 2
    block = np.full((rows * pitch, columns * pitch + UNIT_SIDE // 2), np.nan, np.float32)
    for unit, values in enumerate(V):
        top, left = unit % rows * pitch, unit // rows * pitch + UNIT_SIDE // 4
        tile = values.reshape(UNIT_SIDE, UNIT_SIDE) / (abs(values).max() or 1)
        block[top : top + UNIT_SIDE, left : left + UNIT_SIDE] = tile
    return block


def _loss(trained: Trained) -> Part:
    history = trained.history()
    curves = ("train_loss", "training", "#333333"), ("holdout_loss", "held out", CLASS_COLORS[4])
    traces = [
        {"type": "scatter", "x": history["step"], "y": history[key], "name": name, "mode": "lines"}
        | {"line": {"color": color}}
        for key, name, color in curves
        if key in history
    ]
    return "Loss", traces, _axis("step"), {"rangemode": "tozero"}


def _axis(title: str, **more: object) -> Json:
    return {"title": {"text": title, "standoff": 6}, **more}


PARTS = {"boundary": _boundary, "units": _units, "loss": _loss}
