"""Boolean functions: a truth table to press on, the networks for it, and how wide they grow."""

from collections.abc import Sequence

import numpy as np

from playground.engine.arrays import Array
from playground.lessons.common.figures.diagram import Unit, diagram, showing
from playground.lessons.common.figures.parts import (
    GREEN,
    INK,
    PINK,
    Json,
    LineStyle,
    axis,
    drawing,
    figure,
    guide,
    label,
    marked_line,
    spot,
)
from playground.lessons.common.figures.plane import shading
from playground.lessons.common.maths.by_hand import layer_values
from playground.lessons.nonlinearity.figures.layers import named_units
from playground.lessons.nonlinearity.maths import counting_units, of_steps, parity_widths

MOST_INPUTS = 8


def table_shape(n: int) -> tuple[int, int]:
    """The first inputs choose a cell's row, and the others its column."""
    return 2 ** (n // 2), 2 ** (n - n // 2)


def cell_at(n: int, across: float, up: float) -> int:
    """The row of the truth table that is drawn at this place."""
    return int(np.ravel_multi_index((round(up), round(across)), table_shape(n), mode="clip"))


def truth_table(T: Array, n: int) -> Json:
    rows, columns = shape = table_shape(n)
    cells = shading(T.reshape(shape), (0, columns - 1), (0, rows - 1), (-0.2, 1.2))
    texts = [
        label(f"{row:0{n}b}<br><b>t = {T[row]}</b>", across, up)
        for row, (up, across) in enumerate(np.ndindex(shape))
    ]
    return drawing(
        [cells | {"zsmooth": False, "xgap": 4, "ygap": 4}],
        "The truth table: press a cell to flip it",
        (-0.5, columns - 0.5),
        (rows - 0.5, -0.5),
        margin={"l": 10, "r": 20, "t": 32, "b": 10},
        annotations=texts,
    ) | {"pointer": "stroke"}


def row_detectors(W: Sequence[Array], T: Array, n: int) -> Json:
    """Each hidden unit is marked with the one row that makes it fire."""
    units = [Unit(tag=f"{row:0{n}b}") for row in np.flatnonzero(T)]
    columns = [named_units("x", n), units, named_units("y", 1)]
    return diagram(columns, [W[0][:-1], W[1][:-1]], title="A unit for each true row", size=30)


def widths(n: int, width: int, with_counting: bool = False) -> Json:
    ns = range(2, (MOST_INPUTS if with_counting else 6) + 1)
    by_rows, by_counting = zip(*map(parity_widths, ns), strict=True)
    name = "parity, by a unit for each true row"
    traces = [marked_line(name, LineStyle(PINK, "diamond", "◆", 2), ns, by_rows)]
    if with_counting:
        style = LineStyle(GREEN, "triangle-up", "▲", 2)
        traces.append(marked_line("parity, by counting", style, ns, by_counting))
    return figure(
        [*traces, spot(n, width, name="this network", meta="●", cliponaxis=False)],
        "How the width grows",
        xaxis=axis("inputs p", dtick=1),
        yaxis=axis("hidden units", rangemode="tozero"),
    )


def counting(n: int, ones: int) -> list[Json]:
    W = counting_units(n)
    X = np.arange(n)[:, None] < np.arange(n + 1)  # column k has k ones
    hidden, output = layer_values(of_steps(W), X)
    units = [Unit(text=f"≥{k + 1}", value=v) for k, v in enumerate(hidden.V[:, ones])]
    inputs = [Unit(text=f"{x:d}", value=float(x)) for x in X[:, ones]]
    columns = [inputs, units, showing("y", output.V[:, ones], 0)]
    network = diagram(columns, [W[0][:-1], W[1][:-1]], title="Units that count the ones", size=32)
    counts = np.arange(n + 1)
    steps = marked_line(
        "", LineStyle(INK, "circle-open", "", 2), counts.tolist(), output.Z[0].tolist()
    )
    steps["line"]["shape"], steps["meta"] = "hvh", None
    sums = figure(
        [
            guide("y switches", "dash", (-0.5, n + 0.5), (0, 0)),
            steps,
            spot(ones, output.Z[0, ones]),
        ],
        "The output's sum: v₁ − v₂ + … − ½",
        xaxis=axis("inputs that are 1", range=(-0.5, n + 0.5), dtick=1),
        yaxis=axis("z of the output", range=(-0.8, 0.8), dtick=0.5),
    )
    return [network, sums]
