"""The pictures of the lesson on stochastic gradients."""

from functools import lru_cache

import numpy as np

from playground.engine.arrays import Array
from playground.engine.schedules import SCHEDULES
from playground.experiment.spec import Training
from playground.lessons.common.figures import parts
from playground.lessons.common.figures.motion import Growing, Moving
from playground.lessons.common.figures.parts import (
    GREEN,
    GREY,
    INK,
    PINK,
    VIOLET,
    Json,
    arrow,
    axis,
    figure,
    label,
    spot,
    translucent,
)
from playground.lessons.common.figures.plane import grid, plane
from playground.lessons.common.figures.series import dots, line, log_axis
from playground.lessons.common.figures.terrain import contour_map
from playground.lessons.stochastic.maths import line as fitting
from playground.lessons.stochastic.maths import order, seeds
from playground.lessons.stochastic.maths.line import Cloud, Walk
from playground.lessons.stochastic.maths.order import Course

ACROSS, UP = (-1.5, 1.7), (-1.0, 1.5)
LEAST_SHOWN = 1e-6
STYLES = ((PINK, "dot"), (GREEN, "solid"), (INK, "dash"))
SEED_LOOKS = (
    (INK, "solid"),
    (PINK, "dash"),
    (GREEN, "dashdot"),
    (VIOLET, "dot"),
    (parts.OLIVE, "longdash"),
)
FAINT = translucent(GREY, 0.55)


def one_batch(w: float, b: float, cloud: Cloud) -> Json:
    x, t, members, ends = fitting.X[0], fitting.T[0], cloud.members[0], np.array([-3.5, 3.5])
    return figure(
        [
            dots(x, t, FAINT, "example", size=5),
            line(ends, w * ends + b, INK, "y = wx + b"),
            dots(
                x[members],
                t[members],
                PINK,
                "one batch, and its gradient",
                "◆",
                symbol="diamond",
                size=9,
            ),
        ],
        f"All K = {fitting.K} examples",
        xaxis=axis("input x", range=ends.tolist()),
        yaxis=axis("target t", range=ends.tolist()),
    )


def gradient_cloud(cloud: Cloud, widest: Cloud) -> Json:
    """The frame suits the widest cloud, so that it stays as k changes."""
    reach = max(1.3 * widest.scatter, 1.2 * abs(cloud.truth).max())
    across, up = ((float(at - reach), float(at + reach)) for at in cloud.truth * 0.7)
    traces = [
        dots(
            cloud.gradients[:, 0],
            cloud.gradients[:, 1],
            translucent(GREEN, 0.5),
            "another batch's gradient",
            size=5,
            line={"width": 0},
        ),
        dots(cloud.gradients[:1, 0], cloud.gradients[:1, 1], PINK, symbol="diamond", size=12),
        spot(*cloud.truth, name="true gradient", meta="●"),
    ]
    title = f"The gradients of {len(cloud.gradients)} batches"
    return plane(
        traces,
        across,
        up,
        title,
        ("∂J/∂w", "∂J/∂b"),
        annotations=[arrow((0, 0), cloud.truth.tolist())],
    )


def scatter_by_size(clouds: dict[int, Cloud], k: int) -> Json:
    sizes = [size for size in clouds if size < fitting.K]  # the whole set has no scatter
    widest = clouds[1].expected_scatter
    return figure(
        [
            line(sizes, [clouds[size].expected_scatter for size in sizes], GREY, "theory", "dot"),
            dots(sizes, [clouds[size].scatter for size in sizes], GREEN, size=9),
            line((k, k), (widest / 30, widest * 2), INK, width=1),
        ],
        "Their distance from the true one",
        xaxis=axis("batch size k", type="log", range=(-0.1, 2.5), tickvals=[1, 4, 16, 64, 256]),
        yaxis=log_axis("typical distance", widest / 30, widest * 2),
    )


@lru_cache(16)
def _heights(across: tuple[float, float], up: tuple[float, float], side: int = 41) -> Array:
    return fitting.cost(grid(across, up, side)).reshape(side, side)


def _lines(points: dict[str, tuple[Array, Array]]) -> list[Json]:
    return [
        line(Growing(x), Growing(y), color, name, dash, width=1.7)
        for (name, (x, y)), (color, dash) in zip(points.items(), STYLES, strict=False)
    ]


def paths(walks: dict[str, Walk]) -> Json:
    trails = _lines({name: (walk.w[:, 0], walk.w[:, 1]) for name, walk in walks.items()})
    return contour_map(_heights(ACROSS, UP), ACROSS, UP, trails, "The way down", ("w", "b"))


def latest_steps(walks: dict[str, Walk], frames: Array, count: int = 40) -> Json:
    """Close up, unless a walk ends far away. Whole paths would hide each other."""
    reach = max(0.35, *(1.2 * abs(walk.w[-1] - fitting.BEST).max() for walk in walks.values()))
    across, up = ((at - reach, at + reach) for at in fitting.BEST.tolist())
    recent = np.maximum(frames[:, None] - np.arange(count + 1), 0)
    traces = []
    for walk, (color, dash) in zip(walks.values(), STYLES, strict=False):
        w, b = walk.w[recent, 0], walk.w[recent, 1]
        traces.append(line(Moving(w), Moving(b), color, dash=dash, width=1.7))
        traces.append(dots(Moving(w[:, :1]), Moving(b[:, :1]), color, size=11))
    title = f"The latest {count} steps"
    return contour_map(_heights(across, up), across, up, traces, title, ("w", "b"))


def progress(walks: dict[str, Walk], units: list[int], title: str, xaxis: Json) -> Json:
    """Each step of a walk goes this many units along the x axis."""
    points = {
        name: (np.arange(1, len(walk.excess)) * unit, np.maximum(walk.excess[1:], LEAST_SHOWN / 10))
        for (name, walk), unit in zip(walks.items(), units, strict=True)
    }
    return figure(
        _lines(points), title, xaxis=xaxis, yaxis=log_axis("J above its least", LEAST_SHOWN, 5)
    )


def per_step_and_example(walks: dict[str, Walk], sizes: list[int], steps: int) -> list[Json]:
    figures = [
        progress(walks, [1] * len(sizes), "Per step", log_axis("steps", 1, steps)),
        progress(walks, sizes, "Per example", log_axis("examples seen", 1, steps * fitting.K)),
    ]
    for each in figures:
        each["data"].append(
            line((1, steps * fitting.K), (fitting.GOAL, fitting.GOAL), GREY, width=1)
        )
        each["layout"]["annotations"] = [
            label("goal", 0, np.log10(fitting.GOAL), xanchor="left", yanchor="top")
        ]
    return figures


def rates(trainings: dict[str, Training], steps: int) -> Json:
    n = np.arange(steps)
    points = {
        name: (
            n,
            each.learning_rate
            * np.array([SCHEDULES[each.schedule].share(u) for u in n / each.schedule_steps]),
        )
        for name, each in trainings.items()
    }
    top = max(each.learning_rate for each in trainings.values())
    return figure(
        _lines(points),
        "The rate",
        xaxis=axis("step n", range=(0, steps)),
        yaxis=axis("αₙ", range=(0, 1.08 * top)),
    )


def courses(by_order: dict[str, Course]) -> list[Json]:
    fits = [
        figure(
            [
                dots(order.INPUTS, order.TARGETS, FAINT, "example", size=5),
                line(order.INPUTS, Moving(course.curves), color, name, dash),
                dots(
                    Moving(order.INPUTS[course.batches]),
                    Moving(order.TARGETS[course.batches]),
                    INK,
                    "this step's batch",
                    size=6,
                ),
            ],
            name.capitalize(),
            xaxis=axis("input x", range=(-1.05, 1.05)),
            yaxis=axis("target t, and output y", range=(-1.8, 1.8)),
        )
        for (name, course), (color, dash) in zip(by_order.items(), STYLES, strict=False)
    ]
    steps = np.arange(1, order.STEPS + 1)
    errors = figure(
        _lines({name: (steps, course.errors) for name, course in by_order.items()}),
        "The error on all examples",
        xaxis=axis("step", range=(0, order.STEPS)),
        yaxis=log_axis("mean squared error", 0.006, 4),
    )
    return [*fits, errors]


def attempts(fits: dict[int, Array]) -> list[Json]:
    curves, errors = [dots(seeds.INPUTS, seeds.TARGETS, GREY, "example", size=6)], []
    for (seed, fit), (color, dash) in zip(fits.items(), SEED_LOOKS, strict=True):
        curves.append(line(seeds.INPUTS, Moving(fit[1:]), color, f"seed {seed}", dash))
        errors.append(
            line(Growing(seeds.STEPS[1:]), Growing(seeds.errors(fit[1:])), color, dash=dash)
        )
    return [
        figure(
            curves,
            "What each run has learned",
            xaxis=axis("input x", range=(-1.03, 1.03)),
            yaxis=axis("target t, and output y", range=(-0.9, 1.2)),
        ),
        figure(
            errors,
            "Where each run levels off",
            xaxis=axis("step", range=(0, seeds.STEPS[-1])),
            yaxis=axis("mean squared error", range=(0, 0.15)),
        ),
    ]
