"""A function of one input, the network that imitates it, and each unit's share in that."""

from collections.abc import Sequence

import numpy as np

from playground.engine.arrays import Array
from playground.engine.network import Network
from playground.lessons.common.figures.motion import Moving
from playground.lessons.common.figures.parts import (
    BLUE,
    GREEN,
    GREY,
    INK,
    ORANGE,
    PINK,
    VIOLET,
    Json,
    LineStyle,
    axis,
    figure,
    grips,
    knobs,
    marked_line,
    translucent,
)
from playground.lessons.common.figures.series import line, log_axis
from playground.lessons.universal.maths import SIZES, Function, Stages, stages

WIDE_X = np.linspace(-3, 3, 241)  # for the example with two units
SHARES = 2  # its third chart
UNIT_LOOKS = ((GREEN, "unit 1", "dash"), (PINK, "unit 2", "dot"))
BUILT, TRAINED = LineStyle(VIOLET, "square", "■", 2), LineStyle(INK, "circle", "●", 2)


def three_stages(values: Stages, target: Function, w: Array, b: Array, out: Array) -> list[Json]:
    def chart(title: str, name: str, rows: Array, reach: float, *more: Json) -> Json:
        units = [line(WIDE_X, row, *style) for row, style in zip(rows, UNIT_LOOKS, strict=True)]
        up = axis(name, range=(-reach, reach), zeroline=True, zerolinecolor=GREY)
        return figure([*more, *units], title, xaxis=axis("x", range=(-3, 3)), yaxis=up)

    def with_knobs(picture: Json, heights: Array) -> Json:
        """Each unit's middle, where z = 0, and its shoulder, where z = 1."""
        z = np.array([0, 1])
        x = ((z - b[:, None]) / np.where(w, w, np.nan)[:, None]).clip(-2.9, 2.9)
        places = np.dstack([x, np.outer(heights, np.tanh(z))])
        colors = [color for color, *_ in UNIT_LOOKS for _ in z]
        picture["data"] += [knobs(places, colors), grips(places)]
        return picture | {"pointer": "handles"}

    wanted = line(WIDE_X, target(WIDE_X), translucent(GREY, 0.5), "target", width=10)
    total = line(WIDE_X, values.y, INK, "output y", width=4)
    return [
        chart("1. Weighted sums", "z = wʰx + bʰ", values.Z, 10),
        with_knobs(chart("2. Through tanh", "v = tanh z", values.V, 1.1), np.ones(2)),
        with_knobs(
            chart(
                "3. Weighted and added", "wᵒv, and their sum y", values.shares, 2.1, wanted, total
            ),
            out,
        ),
    ]


def target_chart(target: Function, title: str, *more: Json) -> Json:
    x = np.linspace(-1, 1, 401)
    truth = line(x, target(x), translucent(GREY, 0.5), "target", width=8)
    across, up = axis("x", range=(-1, 1)), axis("y", range=(-1.15, 1.15))
    return figure([truth, *more], title, xaxis=across, yaxis=up)


def bundle(name: str, x: Array, rows: Array, chosen: Array, color: str) -> Json:
    """Each frame's chosen rows as one trace with gaps, because Plotly's time goes by the trace."""
    with_gaps = np.pad(rows, [(0, 0), (0, 0), (1, 0)], constant_values=np.nan)
    y = [np.append(frame[kept], np.nan) for frame, kept in zip(with_gaps, chosen, strict=True)]
    return line(np.tile(np.append(np.nan, x), rows.shape[1]), Moving(y), color, name, width=1.8)


def fit_and_shares(target: Function, networks: Sequence[Network], points: int) -> list[Json]:
    """A frame for each network. The shares are drawn at `points` places, and the fit at more."""
    x, fine_x = np.linspace(-1, 1, points), np.linspace(-1, 1, 3 * points)
    fits = np.array([stages(network, fine_x).y for network in networks])
    shares = np.array([stages(network, x).shares for network in networks])
    shares -= shares[..., :1]  # their heights only shift the sum, and would hide their shapes
    reach = max(1.1 * abs(shares).max(), 0.1)
    rises = shares[..., -1] >= 0
    units = [
        bundle("a rising share", x, shares, rises, BLUE),
        bundle("a falling share", x, shares, ~rises, ORANGE),
    ]
    output = line(fine_x, Moving(fits), INK, "output y")
    return [
        target_chart(target, "The sum (draw here to change the target)", output)
        | {"pointer": "stroke"},
        figure(
            units,
            "Each unit's share",
            xaxis=axis("x", range=(-1, 1)),
            yaxis=axis("wᵒv, less its value at x = −1", range=(-reach, reach)),
        ),
    ]


def error_by_size(built: Sequence[float], trained: Sequence[Sequence[float]], name: str) -> Json:
    """`trained` has a row for each seed."""
    least = np.clip(np.min([built, *trained]), 1e-8, 1e-3)
    return figure(
        [
            marked_line("built by hand", BUILT, SIZES, built),
            *(marked_line("trained, from one seed", TRAINED, SIZES, row) for row in trained),
        ],
        "Error against width",
        xaxis=axis("hidden units h", type="log", tickvals=SIZES),
        yaxis=log_axis(name, least / 2, 2.5),
    )
