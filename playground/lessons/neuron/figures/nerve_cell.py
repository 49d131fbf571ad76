"""A sketch of a nerve cell, each part named beside the symbol that stands for it."""

import numpy as np

from playground.engine.arrays import Array
from playground.lessons.common.figures.parts import (
    GREY,
    INK,
    Json,
    drawing,
    label,
    sign_color,
    translucent,
)

MOST_SPIKES = 20  # drawn for a rate of 1
BODY = (5.6, 0)
# Each branch is a curve through these points, and is mirrored below the axon.
DENDRITES = (
    (7, [(5.5, 0.1), (4.6, 0.7), (3.9, 1.35), (3.1, 1.5)]),
    (3, [(4.6, 0.7), (3.9, 0.55), (3.3, 0.7)]),
    (2, [(3.9, 0.55), (3.6, 0.3), (3.2, 0.2)]),
    (3, [(4.2, 1.1), (4.2, 1.7), (3.9, 2.1)]),
    (4, [(5.6, 0.3), (5.5, 1.0), (5.1, 1.7)]),
    (2, [(5.5, 1.0), (5.8, 1.4), (5.8, 1.8)]),
)
AXON = (
    (7, [(5.6, 0), (11, 0)]),
    (3, [(11, 0), (11.4, 0.2), (11.8, 0.8)]),
    (3, [(11, 0), (11.5, 0.05), (12, 0.25)]),
)


def nerve_cell(rates: tuple[float, float], weights: tuple[float, float], output: float) -> Json:
    flesh = "#9aa3ad"
    traces = [
        _fibre(np.array(points) * (1, side), flesh, width)
        for width, points in (*DENDRITES, *AXON)
        for side in (1, -1)
    ]
    for rate, weight, height in zip(rates, weights, (1.5, -1.5), strict=True):
        color = sign_color(weight)
        traces += [
            _fibre(np.array([(0, height), (2.8, height)]), color, 3),
            _spikes(rate, 0.1, 2.5, height),
            _blob(2.85, height, color, 8 + 2.5 * abs(weight)),
        ]
    traces += [
        _spikes(output, 7.6, 10, 0.07),
        _blob(*BODY, flesh, 62),
        _blob(*BODY, translucent(GREY, 1), 22),
    ]
    names = [
        label("firing rate <b>x₁</b>", 1.3, 2.3),
        label("firing rate <b>x₂</b>", 1.3, -0.7),
        label("synapse: <b>w₁</b>", 1.9, 1.0),
        label("synapse: <b>w₂</b>", 1.9, -2.0),
        label("dendrites carry <b>w₁x₁</b> and <b>w₂x₂</b>", 6.2, 2.45),
        label("cell body: the sum <b>z</b>,<br>and the threshold <b>−b</b>", 8.3, -1.1),
        label("axon: firing rate <b>v</b>", 8.8, 0.95),
    ]
    return drawing(
        traces,
        "A nerve cell (a sketch)",
        (-0.3, 12.2),
        (-2.5, 2.9),
        margin={"l": 6, "r": 6, "t": 32, "b": 6},
        annotations=names,
    )


def _fibre(points: Array, color: str, width: float) -> Json:
    line = {"color": color, "width": width, "shape": "spline"}
    return {"x": points[:, 0], "y": points[:, 1], "mode": "lines", "line": line} | {
        "hoverinfo": "skip"
    }


def _spikes(rate: float, start: float, end: float, height: float) -> Json:
    count = round(rate * MOST_SPIKES)
    places = start + (end - start) * (np.arange(count) + 0.5) / max(count, 1)
    strokes = [[(x, height + 0.08), (x, height + 0.5), (np.nan, np.nan)] for x in places]
    return _fibre(np.reshape(strokes, (-1, 2)), INK, 1.5) | {"name": "spikes"}


def _blob(x: float, y: float, color: str, size: float) -> Json:
    marker = {"color": color, "size": size}
    return {"x": [x], "y": [y], "mode": "markers", "marker": marker, "hoverinfo": "skip"}
