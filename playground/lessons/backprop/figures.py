"""One point's way through a network and back, the cost along one weight, and a whole run."""

from dataclasses import replace

import numpy as np

from playground.experiment.problem import Problem
from playground.lessons.backprop.maths import Example, Wire
from playground.lessons.common.figures.diagram import Unit, diagram, indexed, showing, weight_labels
from playground.lessons.common.figures.motion import Moving
from playground.lessons.common.figures.parts import (
    GREEN,
    INK,
    PINK,
    Json,
    axis,
    figure,
    sign_color,
    spot,
)
from playground.lessons.common.figures.plane import class_points, grid, level_lines, plane, shading
from playground.lessons.common.figures.progress import cost_curve, over_steps
from playground.lessons.common.figures.series import line
from playground.lessons.common.formulas import decimals
from playground.lessons.common.maths.replay import Replay
from playground.wording import signed

INPUTS = (-2.4, 2.4)
REACH = 1.2  # of the cost's curve, to either side of the weight


def columns(example: Example) -> list[list[Unit]]:
    """The forward pass. With two hidden layers, a unit's name says which one it is in."""
    hidden = [showing("v", at.V[:, 0]) for at in example.layers[:-1]]
    if len(hidden) > 1:
        hidden = [
            [replace(unit, name=f"{unit.name}ʰ{mark}") for unit in units]
            for mark, units in zip("¹²", hidden, strict=True)
        ]
    return [showing("x", example.x), *hidden, showing("y", example.y)]


def wire_name(example: Example, wire: Wire) -> str:
    before, after = columns(example)[wire.layer : wire.layer + 2]
    if wire.row == len(before):
        return f"bias of {after[wire.unit].name}"
    return f"{before[wire.row].name} → {after[wire.unit].name}"


def forward(example: Example) -> Json:
    inputs, hidden, outputs = columns(example)
    sums = example.layers[0].Z[:, 0]
    hidden = [
        replace(unit, note=f"{indexed('z', j)} = {signed(sums[j])}")
        for j, unit in enumerate(hidden)
    ]
    W = example.network.W
    return diagram([inputs, hidden, outputs], W, weight_labels(W), title="Values flow forward →")


def cost(example: Example) -> Json:
    *before, (output,) = columns(example)
    lines = f"t = {signed(example.t[0])}<br>e = {decimals(example.e[0], 4)}"
    output = replace(output, note=f"{lines}<br><b>J = {example.cost:.3f}</b>")
    W = example.network.W
    return diagram([*before, [output]], W, lit=(), title="The output meets its target")


def backward(example: Example) -> Json:
    """The wires show gradients in place of weights."""
    inputs, hidden, (output,) = columns(example)
    for j, delta in enumerate(example.layers[0].dZ[:, 0]):
        note = f"σ′ = {signed(example.slope(0, j))}<br>∂J/∂{indexed('z', j)}<br>= {signed(delta)}"
        hidden[j] = replace(hidden[j], note=note)
    output = replace(output, note=f"∂J/∂y<br>= {signed(-example.e[0])}")
    dW, title = example.network.split(example.gradient), "← Gradients flow back: ∂J/∂w on each wire"
    return diagram([inputs, hidden, [output]], dW, weight_labels(dW, ".2f"), title=title)


def update(before: Example, after: Example) -> Json:
    W = after.network.W
    labels = [
        ("▼ " if gradient > 0 else "▲ ") + weight
        for gradient, weight in zip(before.gradient, weight_labels(W, ".2f"), strict=True)
    ]
    return diagram(columns(after), W, labels, title="New weights, w − α ∂J/∂w: ▲ rose, ▼ fell")


def data(example: Example, earlier: Example | None = None) -> Json:
    X = grid(INPUTS, INPUTS)
    y = example.network.predict(X).reshape(48, 48)
    lines = [level_lines(y, INPUTS, INPUTS) | {"name": "y = 0", "meta": ""}]
    if earlier:
        old = level_lines(earlier.network.predict(X).reshape(48, 48), INPUTS, INPUTS)
        old["line"]["dash"] = "dot"
        lines.append(old | {"name": "y = 0 before the update", "meta": ""})
    problem = example.problem
    ring = {"symbol": "circle-open", "size": 20, "color": INK, "line": {"width": 2.5}}
    chosen = spot(*example.x, marker=ring, name="the chosen point", meta="○")
    handles = {"x": problem.X[0], "y": problem.X[1], "visible": False, "grab": True}
    traces = [shading(y, INPUTS, INPUTS, (-1.5, 1.5)), *lines, *_targets(problem), chosen, handles]
    return plane(traces, INPUTS, INPUTS, "Press a point") | {"pointer": "point"}


def paths(example: Example, wire: Wire) -> Json:
    W, lit = example.network.W, list(map(example.wires.index, example.chain(wire).wires))
    labels = [text * (index in lit) for index, text in enumerate(weight_labels(W))]
    chosen = example.wires.index(wire)
    labels[chosen] = f"<b>w = {labels[chosen]}</b>"
    *before, outputs = columns(example)
    outputs = [
        replace(unit, name=f"{unit.name}, t = {decimals(t, 0)}")
        for unit, t in zip(outputs, example.t, strict=True)
    ]
    picture = diagram([*before, outputs], W, labels, lit, "Press a weight", size=42)
    return picture | {"pointer": "point", "span": 2}


def cost_along(example: Example, wire: Wire, nudge: float) -> Json:
    w, nudges = example.weight(wire), np.linspace(-REACH, REACH, 61)
    costs, ends = example.costs(wire, nudges), np.array([-nudge, nudge])
    slope = example.gradient[example.wires.index(wire)]
    traces = [
        line(w + nudges, costs, INK),
        line(w + nudges, example.cost + slope * nudges, GREEN, dash="dash"),
        spot(w, example.cost),
        line(w + ends, example.costs(wire, ends), PINK)
        | {"mode": "lines+markers", "marker": {"symbol": "diamond", "size": 8}},
    ]
    room = 0.15 * np.ptp(costs) + 1e-3
    title = (
        f"<span style='color:{GREEN}'>- -</span> chain rule   "
        f"<span style='color:{PINK}'>◆</span> finite difference"
    )
    return figure(
        traces,
        title,
        xaxis=axis("this weight, w"),
        yaxis=axis("cost J", range=(costs.min() - room, costs.max() + room)),
    )


def whole_run(run: Replay) -> list[Json]:
    X, problem = grid(INPUTS, INPUTS, 32), run.problem
    Y = np.array([network.predict(X).reshape(32, 32) for network in run.networks])
    ground = shading(Moving(Y), INPUTS, INPUTS, (-1.5, 1.5))
    weights = np.array([network.W[0][:-1].ravel() for network in run.networks]).T
    most = 1.1 * max(abs(weights).max(), 1)
    by_last_sign = [(w, sign_color(w[-1])) for w in weights]
    return [
        plane([ground, *_targets(problem)], INPUTS, INPUTS, "Output y"),
        cost_curve(run),
        over_steps(run, by_last_sign, "The hidden layer's weights", "w", (-most, most)),
    ]


def _targets(problem: Problem) -> list[Json]:
    points = class_points(problem.X, problem.targets, 9)
    return [trace | {"name": name} for trace, name in zip(points, ("t = −1", "t = 1"), strict=True)]
