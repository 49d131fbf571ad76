"""A stack of layers beside its product, and XOR's two spaces."""

from collections.abc import Sequence

import numpy as np

from playground.engine.arrays import Array
from playground.lessons.common.figures.diagram import Unit, diagram, indexed, showing, weight_labels
from playground.lessons.common.figures.parts import (
    GREY,
    INK,
    VERMILION,
    Json,
    drawing,
    grips,
    knobs,
    label,
    translucent,
)
from playground.lessons.common.figures.plane import (
    along_boundary,
    boundary,
    class_points,
    grid,
    level_lines,
    plane,
    shading,
)
from playground.lessons.common.figures.series import line
from playground.lessons.common.maths.by_hand import answers, layer_values
from playground.lessons.nonlinearity.maths import XOR, of_steps, stack, truth_table_inputs

INPUTS, BITS = (-2.0, 2.0), (-0.5, 1.5)
CORNERS = truth_table_inputs(2)
SIDE = 120  # fine enough for a step's edge
GRIPS = 21  # along a line; one more is at the tip of its arrow


def named_units(letter: str, count: int) -> list[Unit]:
    return [Unit(text=indexed(letter, index) if count > 1 else letter) for index in range(count)]


def stack_and_product(W: Sequence[Array], of_stack: Array, of_product: Array) -> list[Json]:
    """The outputs are on `grid(INPUTS, INPUTS)`."""
    columns = [named_units("x", 2), *[[Unit(text="σ")] * 2] * (len(W) - 1), named_units("y", 1)]
    maps = [_levels(of_stack, "y of the stack"), _levels(of_product, "y of the one layer W")]
    return [diagram(columns, W, weight_labels(W), title="The stack", size=34) | {"span": 2}, *maps]


def _levels(outputs: Array, title: str) -> Json:
    """On a scale of its own: on the other map's, it could be cut off and look flat."""
    y, most = outputs.reshape(48, 48), max(abs(outputs).max(), 0.1)
    levels = y.min() + max(np.ptp(y), 0.1) * np.arange(0.05, 1, 0.1)
    lines = level_lines(y, INPUTS, INPUTS, levels.tolist())
    return plane([shading(y, INPUTS, INPUTS, (-most, most)), lines], INPUTS, INPUTS, title)


def xor_by_hand(W: Sequence[Array]) -> list[Json]:
    columns = [named_units("x", 2), named_units("v", 2), named_units("y", 1)]
    hidden, output = layer_values(of_steps(W), CORNERS)
    X = grid(BITS, BITS, SIDE)
    lines = [
        boundary(W[0][:, 0], "v₁ switches", "dash"),
        boundary(W[0][:, 1], "v₂ switches", "dot"),
    ]
    inputs = _corners(answers(of_steps(W), X), lines, CORNERS)
    hidden_space = _corners(
        answers(of_steps(W[1:]), X), [boundary(W[1][:, 0], "y switches")], hidden.V
    )
    return [
        diagram(columns, W, weight_labels(W), title="Three step units", size=34),
        _draggable(inputs, W[0], "Input space", ("x₁", "x₂"), CORNERS),
        _draggable(hidden_space, W[1], "Hidden space", ("v₁", "v₂"), hidden.V),
        _truth_table(np.vstack([CORNERS, hidden.V, output.V, XOR])),
    ]


def arrow_ends(parameters: Array) -> Array:
    """From a unit's line, towards the side on which it fires. `parameters` is (w₁, w₂, b)."""
    foot = along_boundary(parameters, (0.5, 0.5), 0, 1)[0]
    return np.array([foot, foot + 0.35 * parameters[:2] / (np.hypot(*parameters[:2]) or 1)])


def grabbed_line(chart: int, grip: int) -> tuple[int, bool]:
    """The unit, counting v₁, v₂ and y from 0, and whether the grip is the tip of its arrow."""
    unit, place = divmod(grip, GRIPS + 1)
    return (min(unit, 1) if chart == 1 else 2), place == GRIPS


def _draggable(traces: list[Json], W: Array, title: str, names: Sequence[str], rows: Array) -> Json:
    arrows = np.array([arrow_ends(unit) for unit in W.T])
    places = [
        [*along_boundary(unit, (0.5, 0.5), 1.4, GRIPS), tip]
        for unit, (_, tip) in zip(W.T, arrows, strict=True)
    ]
    shafts = [line(ends[:, 0], ends[:, 1], INK, width=1.5) for ends in arrows]
    traces = [*traces, *shafts, knobs(arrows[:, 1]), grips(places)]
    picture = plane(traces, BITS, BITS, title, names, annotations=_row_names(rows))
    return picture | {"pointer": "handles"}


def _corners(y: Array, lines: list[Json], places: Array) -> list[Json]:
    """Class 0 is drawn larger, so that it still shows where a class 1 point lands on it."""
    zeros, ones = class_points(places, XOR, 14)
    zeros["marker"]["size"] = 24
    zeros["name"], ones["name"] = "t = 0", "t = 1"
    return [shading(y.reshape(SIDE, SIDE), BITS, BITS, (-0.5, 1.5)), *lines, zeros, ones]


def _row_names(places: Array) -> list[Json]:
    rows: dict[tuple[float, float], list[str]] = {}
    for row, (across, up) in enumerate(places.T):
        rows.setdefault((across, up), []).append(f"{row:02b}")
    return [label(" ".join(names), *place, yshift=-21) for place, names in rows.items()]


def _truth_table(columns: Array) -> Json:
    heads = ("x₁", "x₂", "v₁", "v₂", "y", "t")
    cells = [label(f"<b>{head}</b>", column, -1) for column, head in enumerate(heads)]
    cells += [label(f"{value:g}", *place) for place, value in np.ndenumerate(columns)]
    for row, is_right in enumerate(columns[-2] == columns[-1]):
        wrong = {"font": {"color": VERMILION, "size": 18}}
        cells.append(label("✓", 6, row) if is_right else label("✗", 6, row, **wrong))
    rules = [
        {"type": "line", "x0": x0, "x1": x1, "y0": y0, "y1": y1}
        | {"line": {"color": translucent(GREY, 0.6), "width": 1}}
        for x0, x1, y0, y1 in (
            (-0.5, 6.5, -0.5, -0.5),
            (1.5, 1.5, -1.4, 3.5),
            (3.5, 3.5, -1.4, 3.5),
        )
    ]
    return drawing(
        [],
        "Truth table",
        (-0.5, 6.5),
        (4, -2),
        margin={"l": 30, "r": 10, "t": 28, "b": 50},
        annotations=cells,
        shapes=rules,
    )


def one_row(W: Sequence[Array], activation: str, row: int) -> Json:
    hidden, output = layer_values(stack(W, activation), CORNERS)
    units = [
        Unit(unit.name, unit.text, unit.value, f"{indexed('z', j)} = {z:zg}".replace("-", "−"))
        for j, (unit, z) in enumerate(
            zip(showing("v", hidden.V[:, row]), hidden.Z[:, row], strict=True)
        )
    ]
    columns = [showing("x", CORNERS[:, row], 0), units, showing("y", output.V[:, row])]
    return diagram(columns, W, weight_labels(W), title=f"Row {row + 1}, on the diagram")
