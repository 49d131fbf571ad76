"""Pictures under filters, accuracy by place, and a recurrent layer unrolled."""

from collections.abc import Mapping, Sequence

import numpy as np

from playground.engine.arrays import Array
from playground.lessons.beyond_dense.maths.sequences import LENGTHS, LONGEST_TRAINED, Reading
from playground.lessons.beyond_dense.maths.shapes import REGIONS, SHAPES, SHIFT, SIDE
from playground.lessons.common.figures.mosaic import album, photograph, pixels, wall
from playground.lessons.common.figures.motion import Moving
from playground.lessons.common.figures.parts import (
    GREEN,
    GREY,
    HELD_OUT,
    INK,
    PINK,
    TRAINING,
    VIOLET,
    Json,
    LineStyle,
    arrow,
    axis,
    figure,
    guide,
    marked_line,
    sign_color,
    translucent,
)
from playground.lessons.common.figures.series import dots, line

KINDS = {"convolutional": (GREEN, ""), "dense": (VIOLET, "/")}  # a colour and a hatching
RING: Json = {"symbol": "circle-open", "size": 17, "line": {"width": 2}}
OUTPUT, SEED = LineStyle(INK, "circle", "●", 2), LineStyle(HELD_OUT, "diamond", "◆")
# The heights, from the bottom, of the three bands of an unrolled network.
INPUTS, STATES, OUTPUTS = (0, 1), (2, 6), (7, 9)


def image(picture: Array) -> Json:
    """Its axes are the shift from the middle."""
    extent = (-SIDE / 2, SIDE / 2)
    traces = [photograph(picture.reshape(SIDE, SIDE)[::-1], extent, extent)]
    across, up = axis("across", dtick=SHIFT), axis("up", dtick=SHIFT)
    return wall(traces, extent, extent, "Drag the shape", across, up) | {"pointer": "point"}


def filters_and_maps(filters: Array, maps: Array) -> Json:
    """Two rows of filters, each above its map. A ring marks the value that pooling keeps."""
    side, traces, rings = maps.shape[-1], [], []
    for index, (weights, values) in enumerate(zip(filters, maps, strict=True)):
        left, bottom = 1.1 * (index % 4), 1.6 * (1 - index // 4)
        above = (left + 0.3, left + 0.7), (bottom + 1.05, bottom + 1.45)
        traces.append(pixels(weights[::-1] / abs(weights).max(), *above))
        traces.append(photograph(values[::-1] / maps.max(), (left, left + 1), (bottom, bottom + 1)))
        if np.ptp(values) > 0:
            row, column = divmod(int(values.argmax()), side)
            rings.append((left + (column + 0.5) / side, bottom + 1 - (row + 0.5) / side))
    x, y = np.reshape(rings, (-1, 2)).T
    traces.append(dots(x, y, PINK, "a map's largest value", "○", **RING))
    return wall(traces, (0, 4.3), (0, 3.1), "Each filter, above its feature map")


def verdicts(by_kind: Mapping[str, Array]) -> Json:
    bars = [
        {
            "type": "bar",
            "name": kind,
            "meta": "▨" if KINDS[kind][1] else "■",
            "x": list(SHAPES),
            "y": y,
            "marker": {"color": KINDS[kind][0], "pattern": {"shape": KINDS[kind][1]}},
            "hoverinfo": "skip",
        }
        for kind, y in by_kind.items()
    ]
    up = axis("probability", range=(0, 1.02), tickformat=".0%")
    return figure(bars, "What each network says", xaxis=axis("shape"), yaxis=up)


def some_pictures(X: Array) -> Json:
    return album(X[:, :16].T.reshape(4, 4, SIDE, SIDE), "Training pictures")


def accuracy_by_place(by_place: Array, region: str, title: str) -> Json:
    extent = (-SHIFT - 0.5, SHIFT + 0.5)
    shares = pixels(Moving(by_place), extent, extent, (0, 1)) | {
        "colorscale": [(0, translucent(GREEN, 0)), (1, GREEN)],
        "showscale": True,
        "colorbar": {"thickness": 10, "tickformat": ".0%", "outlinewidth": 0, "len": 0.9},
    }
    (left, right), (bottom, top) = np.add(REGIONS[region], (-0.5, 0.5))
    corners = [left, right, right, left, left], [bottom, bottom, top, top, bottom]
    outline = line(*corners, TRAINING, "where the training shapes lie", width=3)
    room = (extent[0] - 0.1, extent[1] + 0.1)
    across, up = axis("shift across", dtick=1), axis("shift up", dtick=1)
    return wall([shares, outline], room, room, title, across, up)


def unrolled(sequence: Array, reading: Reading) -> Json:
    """From the bottom: each step's input, the state that it leaves, and the output."""
    steps = list(range(1, len(sequence) + 1))
    low, high = OUTPUTS
    states = [
        pixels(state[:, None], (step - 0.2, step + 0.2), STATES) | {"ygap": 1}
        for step, state in zip(steps, reading.states.T, strict=True)
    ]
    middle = sum(STATES) / 2
    wires = [arrow((t + 0.22, middle), (t + 0.8, middle), GREY) for t in steps[:-1]]
    wires += [arrow((t, INPUTS[1] + 0.3), (t, STATES[0]), GREY) for t in steps]
    wires += [arrow((t, STATES[1] + 0.05), (t, low - 0.3), GREY) for t in steps]
    border = [LONGEST_TRAINED + 0.5] * 2
    traces = [
        *states,
        dots(steps, (sequence > 0) * INPUTS[1], list(map(sign_color, sequence)), size=15),
        dots(steps, low + (high - low) * reading.answers, GREY, "right answer", "○", **RING),
        marked_line("output y", OUTPUT, steps, low + (high - low) * reading.outputs),
        guide("longest training sequence", "dash", border, [-0.5, high + 0.5]),
    ]
    ticks = {0: "input −1", INPUTS[1]: "input +1", middle: "state v", low: "no", high: "yes"}
    return figure(
        traces,
        xaxis=axis(
            "position in the sequence", range=(0.5, len(steps) + 0.5), dtick=1, showgrid=False
        ),
        yaxis=axis("", range=(-0.5, high + 0.5), tickvals=list(ticks), ticktext=[*ticks.values()]),
        margin={"l": 62, "r": 10, "t": 4, "b": 44},
        annotations=[wire | {"arrowwidth": 1.5} for wire in wires],
    ) | {"pointer": "point"}


def accuracy_by_length(by_seed: Sequence[Sequence[float]], title: str) -> Json:
    traces = [marked_line("one seed", SEED, LENGTHS, row) for row in by_seed]
    for trace in traces:
        trace["line"]["dash"] = "dash"
    return figure(
        [guide("tossing a coin", "dot", LENGTHS, [0.5] * len(LENGTHS)), *traces],
        title,
        xaxis=axis("length", type="log", tickvals=LENGTHS, range=np.log10([5.5, 70])),
        yaxis=axis("accuracy", range=(-0.02, 1.03), tickformat=".0%"),
    )
