"""A grid and the data, in the input space and in the spaces that the layers make of it."""

from itertools import pairwise

import numpy as np

from playground.engine.arrays import Array
from playground.lessons.common.figures.diagram import indexed
from playground.lessons.common.figures.motion import Moving
from playground.lessons.common.figures.parts import GREY, Json, translucent
from playground.lessons.common.figures.plane import (
    UNDER_POINTS,
    boundary,
    class_points,
    grid,
    level_lines,
    plane,
    shading,
)
from playground.lessons.common.maths.replay import Replay
from playground.lessons.warping.maths import morph, spaces

INPUTS, HIDDEN = (-2.4, 2.4), (-1.1, 1.1)
LINES, ALONG = 9, 33  # of the grid each way, and points on each
FRAMES_IN_ALL = 120
TICKS = (-1, 0, 1)


def _grid_lines() -> Array:
    """X (2 × points) along the lines of a grid. NaN ends each line, and stays NaN in any layer."""
    along = np.append(np.linspace(*INPUTS, ALONG), np.nan)
    level = np.array(np.meshgrid(along, np.linspace(*INPUTS, LINES))).reshape(2, -1)
    return np.hstack([level, level[::-1]])


GRID = _grid_lines()


def mesh(places: Array) -> Json:
    """From coordinates × points, or a stack of those, one for each frame."""
    coordinates = np.moveaxis(places, -2, 0)
    return {
        name: Moving(values) if places.ndim == 3 else values
        for name, values in zip("xyz", coordinates, strict=False)
    } | {
        "mode": "lines",
        "line": {"color": translucent(GREY, 0.6), "width": 1},
        "hoverinfo": "skip",
    }


def input_space(run: Replay, title: str = "Input space", lines: Array = GRID) -> Json:
    """With the network's answer as the ground, which moves if the run has several frames."""
    side = 48 if len(run.networks) == 1 else 28
    X = grid(INPUTS, INPUTS, side)
    Z = np.array([network.sums(X).reshape(side, side) for network in run.networks])
    Y = run.problem.network.output.function(Z)
    traces = [
        shading(Moving(Y) if len(Y) > 1 else Y[0], INPUTS, INPUTS, UNDER_POINTS),
        *([level_lines(Z[0], INPUTS, INPUTS)] if len(Y) == 1 else []),
        mesh(lines),
        *class_points(run.problem.X, run.problem.targets),
    ]
    return plane(traces, INPUTS, INPUTS, title)


def warped(lines: Array, points: Array, labels: Array, output: Array | Moving) -> list[Json]:
    return [
        mesh(lines),
        *class_points(Moving(points) if points.ndim == 3 else points, labels),
        boundary(output, "the output's boundary"),
    ]


def layer_by_layer(run: Replay) -> tuple[Json, list[str]]:
    """The figure, and a caption for each frame."""
    network, labels = run.networks[-1], run.problem.targets
    lines, points = spaces(network, GRID), spaces(network, run.problem.X)
    each = FRAMES_IN_ALL // (len(lines) - 1)
    names = [("x", "the input")]
    for layer in range(1, len(network.layers)):
        names += [("z", f"layer {layer}: weights and biases"), ("v", f"layer {layer}: tanh")]
    # A frame is named after the stage that it is on its way to.
    captions = [names[0][1], *(caption for _, caption in names[1:] for _ in range(each))]
    # Its axes name both stages, because the numbers on them are a blend of the two.
    between = [(a, b) for (a, _), (b, _) in pairwise(names) for _ in range(each)]
    letters = [("x",), *between[:-1], ("v",)]
    # Each axis follows the grid as it grows and shrinks. Moving a chart's own axes is too slow to
    # play, so the places are divided by the grid's reach, and the numbers on the axes change.
    reach = morph([np.nanmax(abs(stage), axis=1, keepdims=True) for stage in lines], each)
    output = np.zeros((len(captions), 3))
    output[-1] = network.W[-1][:, 0] * np.append(reach[-1], 1)  # it reads the last space only
    traces = warped(morph(lines, each) / reach, morph(points, each) / reach, labels, Moving(output))
    picture = plane([*traces, _numbers_on_axes(reach[..., 0])], HIDDEN, HIDDEN)
    layout = picture["layout"]
    layout["title"]["text"] = Moving([caption.capitalize() for caption in captions])
    for index, name in enumerate(("xaxis", "yaxis")):
        layout[name] |= {"tickvals": TICKS, "ticktext": [" " * 7] * len(TICKS)}  # room for them
        layout[name]["title"]["text"] = Moving(
            [" → ".join(indexed(letter, index) for letter in pair) for pair in letters]
        )
    return picture, captions


def _numbers_on_axes(reach: Array) -> Json:
    """Along the bottom edge, then up the left one. `reach` is frames × 2."""
    values = (reach[..., None] * TICKS).reshape(len(reach), -1)
    edge = [HIDDEN[0]] * len(TICKS)
    return {
        "x": [*TICKS, *edge],
        "y": [*edge, *TICKS],
        "text": Moving([[f"{value:z.1f}".replace("-", "−") for value in row] for row in values]),
        "textposition": ["bottom center"] * len(TICKS) + ["middle left"] * len(TICKS),
        "mode": "text",
        "cliponaxis": False,
        "hoverinfo": "skip",
    }


def hidden_plane(run: Replay, title: str) -> Json:
    """The last hidden layer's two outputs, which move if the run has several frames."""

    def last(X: Array) -> Array:
        V = np.array([spaces(network, X)[-1] for network in run.networks])
        return V if len(V) > 1 else V[0]

    output = Moving(np.array([network.W[-1][:, 0] for network in run.networks]))
    line = output if len(run.networks) > 1 else output.values[0]
    traces = warped(last(GRID), last(run.problem.X), run.problem.targets, line)
    return plane(traces, HIDDEN, HIDDEN, title, ("v₁", "v₂"))
