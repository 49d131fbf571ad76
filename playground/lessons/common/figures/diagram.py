"""A network as circles and wires, with numbers on both.

As in the playground, a wire is blue if its weight is positive and orange if it is negative, and
it is as thick as the weight is large. A bias is the wire from a unit that is always 1.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from playground.engine.arrays import Array
from playground.lessons.common.figures.parts import (
    GREY,
    INK,
    PAPER,
    Json,
    drawing,
    label,
    sign_color,
    translucent,
)

LABEL_AT = 0.36  # of the way along a wire: short of the middle, where wires cross
GRIPS = np.linspace(0.15, 0.85, 15)  # the places along a wire that a press can take hold of
BIAS_HEIGHT = 0.05
FEW_WIRES = 12
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


@dataclass(frozen=True, slots=True)
class Unit:
    name: str = ""  # above the circle
    text: str = ""  # in it
    value: float = 0  # its tint, which is full at -1 and at 1
    note: str = ""  # below it
    tag: str = ""  # in a small box that replaces the circle, for a crowded column


def indexed(letter: str, index: int) -> str:
    """x₁ for index 0."""
    return letter + str(index + 1).translate(SUBSCRIPTS)


def showing(letter: str, values: Array, digits: int = 2) -> list[Unit]:
    """A column of units, each with its value in it. A lone unit needs no index."""
    return [
        Unit(
            indexed(letter, index) if len(values) > 1 else letter,
            f"{value:z.{digits}f}".replace("-", "−"),
            value,
        )
        for index, value in enumerate(values)
    ]


def weight_labels(W: Sequence[Array], form: str = "g") -> list[str]:
    """With a plus, because a wire that runs into a bare number looks like a minus."""
    texts = [f"{weight:+{form}}" if weight else "0" for matrix in W for weight in matrix.flat]
    return [text.replace("-", "−") for text in texts]


def diagram(
    columns: Sequence[Sequence[Unit]],
    W: Sequence[Array],
    labels: Sequence[str] = (),
    lit: Collection[int] | None = None,
    title: str = "",
    size: int = 46,
) -> Json:
    """W[i] joins column i to the next. If it has a row to spare, that row holds the biases.

    Wires are numbered as the parameters in `Network.w` are. `labels` has a text for each, and
    those that are not in `lit` fade. `size` is a circle's width in pixels.
    """
    biased = [index for index, matrix in enumerate(W) if len(matrix) > len(columns[index])]
    floor = 0.2 if biased else 0
    heights = [1 - (1 - floor) * (np.arange(len(units)) + 0.5) / len(units) for units in columns]
    ends = np.array(
        [
            [(layer, [*heights[layer], BIAS_HEIGHT][row]), (layer + 1, heights[layer + 1][unit])]
            for layer, matrix in enumerate(W)
            for row, unit in np.ndindex(matrix.shape)
        ]
    ).reshape(-1, 2, 2)
    weights = np.concatenate([matrix.ravel() for matrix in W])
    is_lit = [lit is None or wire in lit for wire in range(len(weights))]
    is_level = ends[:, 0, 1] == ends[:, 1, 1]  # on a phone, so short that a label touches a circle
    places = [(x, y) for x, column in enumerate(heights) for y in column]
    units = [unit for column in columns for unit in column]

    texts = [
        label(text, *_along(ends[wire], LABEL_AT), bgcolor=PAPER, borderpad=2)
        | {"font": {"size": 14, "color": INK if is_lit[wire] else GREY}}
        | {"xshift": size / 4 if is_level[wire] else 0}
        for wire, text in enumerate(labels)
        if text
    ]
    for unit, place in zip(units, places, strict=True):
        if unit.tag:
            texts.append(label(unit.tag, *place, bgcolor=PAPER, bordercolor=INK, borderpad=0))
        if unit.name:
            texts.append(label(unit.name, *place, yanchor="bottom", yshift=size / 2 - 1))
        if unit.note:
            texts.append(
                label(unit.note, *place, yanchor="top", yshift=-size / 2 - 1, bgcolor=PAPER)
            )
    traces = [
        *_wires(ends, weights, is_lit, thickest=size / 9),
        *_circles(units, places, size),
        *_circles([Unit(text="1")] * len(biased), [(x, BIAS_HEIGHT) for x in biased], 24),
        _grips(ends),
    ]
    return drawing(
        traces,
        title,
        (0, len(W)),
        (0, 1),
        margin={"l": 46, "r": 46, "t": 32, "b": 6},
        annotations=texts,
    )


def pressed_wire(grabbed: int) -> int:
    """The number of the wire that a gesture on a diagram took hold of."""
    return grabbed // len(GRIPS)


def _along(ends: Array, share: float) -> Array:
    return (1 - share) * ends[..., 0, :] + share * ends[..., 1, :]


def _wires(ends: Array, weights: Array, is_lit: Sequence[bool], thickest: float) -> list[Json]:
    """Many wires share a trace if they look alike, because Plotly's time goes by the trace.

    A few keep one each, which a drag can restyle in place.
    """
    alike = defaultdict(list)
    for wire, weight in enumerate(weights):
        color = translucent(sign_color(weight), 0.9 if is_lit[wire] else 0.16)
        width = round(1 + (thickest - 1) * min(abs(weight) / 3, 1) * 2) / 2 + 0.5
        apart = wire if len(weights) <= FEW_WIRES else None
        alike[color, width, apart].append([*ends[wire], (np.nan, np.nan)])
    return [
        _at(np.concatenate(paths), mode="lines", line={"color": color, "width": width})
        for (color, width, _), paths in alike.items()
    ]


def _circles(units: Sequence[Unit], places: Sequence[Sequence[float]], size: int) -> list[Json]:
    """A tint is translucent, so a blank disc beneath it hides the ends of the wires."""
    tints = [translucent(sign_color(unit.value), 0.5 * min(abs(unit.value), 1)) for unit in units]
    centres, sizes = np.reshape(places, (-1, 2)), [0 if unit.tag else size for unit in units]
    return [
        _at(
            centres,
            mode="markers",
            marker={"size": sizes, "color": PAPER, "opacity": 1},
            cliponaxis=False,
        ),
        _at(
            centres,
            mode="markers+text",
            marker={
                "size": sizes,
                "color": tints,
                "opacity": 1,
                "line": {"color": INK, "width": 1.2},
            },
            text=[unit.text for unit in units],
            textfont={"size": 14},
            cliponaxis=False,
        ),
    ]


def _grips(ends: Array) -> Json:
    places = np.stack([_along(ends, share) for share in GRIPS], axis=1)
    return _at(places.reshape(-1, 2), visible=False, grab=True)


def _at(places: Array, **style: object) -> Json:
    return {"x": places[:, 0], "y": places[:, 1], "hoverinfo": "skip", **style}
