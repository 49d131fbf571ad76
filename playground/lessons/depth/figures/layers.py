"""Deep against wide, and a deep network's features and gradient by layer."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np

from playground.engine.activations import ACTIVATIONS
from playground.engine.arrays import Array
from playground.experiment.data.points import Points
from playground.experiment.model import Model
from playground.lessons.common.figures.mosaic import mosaic, photograph, pixels, wall
from playground.lessons.common.figures.motion import Moving
from playground.lessons.common.figures.parts import (
    GREEN,
    HELD_OUT,
    INK,
    PINK,
    VIOLET,
    Json,
    LineStyle,
    axis,
    figure,
    marked_line,
)
from playground.lessons.common.figures.plane import (
    UNDER_POINTS,
    Range,
    class_points,
    grid,
    plane,
    shading,
)
from playground.lessons.common.figures.series import dots, line, log_axis
from playground.lessons.depth.maths.by_layer import GRADIENT_STEPS, Gradients

SQUARE, SIDE, POINTS_SHOWN = (-1.1, 1.1), 72, 450
# A look and a dash for each activation.
STYLES = {
    "sigmoid": (LineStyle(PINK, "circle", "●", 2.5), "solid"),
    "tanh": (LineStyle(GREEN, "square", "■", 2.5), "dash"),
    "relu": (LineStyle(VIOLET, "triangle-up", "▲", 2.5), "dot"),
}


def decision(points: Points, model: Model | None, title: str) -> Json:
    """Until there is a model, the points alone."""
    shown = np.random.default_rng(0).permutation(len(points.targets))[:POINTS_SHOWN]
    traces = class_points(points.inputs[shown].T, points.targets[shown], size=5)
    if model:
        y = model.outputs(grid(SQUARE, SQUARE, SIDE).T).reshape(SIDE, SIDE)
        traces.insert(0, shading(y, SQUARE, SQUARE, UNDER_POINTS))
    return plane(traces, SQUARE, SQUARE, title)


def accuracies(by_shape: Mapping[str, Sequence[float]]) -> Json:
    traces = []
    for place, values in enumerate(by_shape.values()):
        x = place + 0.08 * (np.arange(len(values)) - 2)  # side by side, so that none is hidden
        traces.append(dots(x, list(values), HELD_OUT, "one seed", "◆", symbol="diamond", size=11))
        if values:
            traces.append(line([place - 0.3, place + 0.3], [np.median(values)] * 2, INK, "median"))
    return figure(
        traces,
        "Every seed",
        xaxis=axis("network", range=(-0.6, 1.6), tickvals=[0, 1], ticktext=list(by_shape)),
        yaxis=axis("held-out accuracy", range=(0.48, 1.02), tickformat=".0%"),
    )


def feature_maps(maps: Array) -> Json:
    """Each map has x₂ upwards."""
    return _unit_by_layer(pixels, maps[:, :, ::-1], "Each unit's output over the plane")


def best_patches(by_layer: Sequence[Array]) -> Json:
    """All at one scale, so that a unit's field is seen to grow. Doubled, they can be centred."""
    doubled = [patches.repeat(2, axis=1).repeat(2, axis=2) for patches in by_layer]
    margins = [(doubled[-1].shape[-1] - patches.shape[-1]) // 2 for patches in doubled]
    tiles = [
        np.pad(patches, [(0, 0), (margin, margin), (margin, margin)], constant_values=np.nan)
        for patches, margin in zip(doubled, margins, strict=True)
    ]
    return _unit_by_layer(photograph, np.array(tiles), "What each unit responds to most")


def _unit_by_layer(trace: Callable[[Array, Range, Range], Json], tiles: Array, title: str) -> Json:
    """Layer 1 is at the bottom."""
    layers, units, side = tiles.shape[:3]
    extent = (0.5, units + 0.5), (0.5, layers + 0.5)
    picture = trace(mosaic(tiles[::-1], gap=side // 16), *extent)
    across, up = axis("unit", dtick=1), axis("hidden layer", dtick=1)
    return wall([picture], *extent, title, across, up) | {"span": 2}


def complexity(crossings: Array) -> Json:
    across = axis("sign changes along a line", range=(-0.15, max(4.5, crossings.max() + 0.2)))
    return _score_by_layer(crossings, "How intricate?", across)


def specificity(same_digit: Array) -> Json:
    across = axis("patches from one class", range=(0, 1.05), tickformat=".0%")
    return _score_by_layer(same_digit, "How specific?", across)


def _score_by_layer(scores: Array, title: str, across: Json) -> Json:
    layers = np.arange(1, len(scores) + 1)
    each = dots(scores.ravel(), layers.repeat(scores.shape[1]), GREEN, "a unit", opacity=0.7)
    style = LineStyle(INK, "square", "■", 2.5)
    mean = marked_line("the layer's mean", style, scores.mean(axis=1), layers.tolist())
    up = axis("hidden layer", range=(0.5, len(layers) + 0.5), dtick=1)
    return figure([each, mean], title, xaxis=across, yaxis=up)


def gradient_sizes(by_activation: Mapping[str, Gradients]) -> Json:
    sizes = np.array([gradients.sizes for gradients in by_activation.values()])
    layers = list(range(1, sizes.shape[-1] + 1))
    traces = []
    for name, frames in zip(by_activation, sizes, strict=True):
        style, dash = STYLES[name]
        trace = marked_line(ACTIVATIONS[name].label, style, layers, [])
        traces.append(trace | {"y": Moving(frames), "line": trace["line"] | {"dash": dash}})
    return figure(
        traces,
        "The gradient, layer by layer",
        xaxis=axis("hidden layer, from the input", range=(0.7, len(layers) + 0.3), dtick=1),
        yaxis=log_axis("size of ∂J/∂w", np.clip(sizes.min() / 2, 1e-14, 1e-4), 3),
    )


def costs(by_activation: Mapping[str, Gradients]) -> Json:
    """The whole curves are there from the start, and a dot moves along each."""
    steps, traces = np.array(GRADIENT_STEPS), []
    for name, gradients in by_activation.items():
        style, dash = STYLES[name]
        now = Moving(steps[:, None]), Moving(gradients.costs[:, None])
        traces.append(line(steps, gradients.costs, style.color, dash=dash))
        traces.append(dots(*now, style.color, symbol=style.symbol, size=12))
    highest = max(gradients.costs.max() for gradients in by_activation.values())
    return figure(
        traces,
        "What training achieves",
        xaxis=axis("step", range=(-6, steps[-1] + 6)),
        yaxis=axis("cost J", range=(-0.02, 1.1 * highest)),
    )
