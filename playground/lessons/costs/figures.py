"""The pictures of the lesson on cost functions."""

import numpy as np

from playground.engine.arrays import Array
from playground.engine.losses import LOSSES
from playground.lessons.common.figures.motion import Growing, Moving
from playground.lessons.common.figures.parts import (
    GREEN,
    GREY,
    INK,
    PINK,
    VIOLET,
    Json,
    axis,
    figure,
    label,
)
from playground.lessons.common.figures.plane import class_points
from playground.lessons.common.figures.series import dots, line, log_axis
from playground.lessons.costs import maths
from playground.lessons.costs.maths import (
    MATCHED,
    MISMATCHED,
    PAIRINGS,
    STRAIGHT,
    Pairing,
    Recovery,
)

LOSS_LOOKS = {"squared": (PINK, "solid"), "absolute": (GREEN, "dash")}
PAIRING_LOOKS = {STRAIGHT: (VIOLET, "dot"), MISMATCHED: (PINK, "solid"), MATCHED: (GREEN, "dash")}
Z_RANGE = (-8.0, 8.0)
STEEPEST = 1.5  # slope on the chart; a wider range would flatten the sigmoid's two curves
SHOWN_TARGETS = (maths.TARGET_RANGE[0] - 0.7, maths.TARGET_RANGE[1] + 0.7)


def _loss_line(loss: str, x: object, y: object) -> Json:
    color, dash = LOSS_LOOKS[loss]
    return line(x, y, color, LOSSES[loss].label, dash)


def _pairing_line(pairing: Pairing, x: object, y: object) -> Json:
    color, dash = PAIRING_LOOKS[pairing]
    return line(x, y, color, pairing.label, dash)


def targets_and_answers(targets: Array, answers: dict[str, Array]) -> Json:
    across = (0.5, len(targets) + 0.5)
    levels = [_loss_line(loss, across, Moving(np.c_[y, y])) for loss, y in answers.items()]
    handles = dots(np.arange(len(targets)) + 1, targets, GREY, "target", size=18) | {"grab": True}
    return figure(
        [*levels, handles],
        "Drag a target up or down",
        xaxis=axis("example", range=across, dtick=1, showgrid=False),
        yaxis=axis("target t, and answer y", range=SHOWN_TARGETS),
    ) | {"pointer": "point"}


def constant_cost(loss: str, targets: Array, answers: Array) -> Json:
    y = np.union1d(np.linspace(*SHOWN_TARGETS, 80), targets)  # the corners lie at the targets
    J, on_the_way = (maths.constant_costs(loss, targets, at) for at in (y, answers))
    ball = dots(Moving(answers[:, None]), Moving(on_the_way[:, None]), LOSS_LOOKS[loss][0], size=14)
    ticks = dots(targets, 0 * targets, GREY, size=9) | {"cliponaxis": False}
    return figure(
        [_loss_line(loss, y, J), ticks, ball | {"cliponaxis": False}],
        f"The {LOSSES[loss].label} of each answer",
        xaxis=axis("answer y", range=SHOWN_TARGETS),
        yaxis=axis("cost J", range=(0, J.max())),
    )


def fitted_columns(loss: str, targets: Array, fits: Array) -> Json:
    name, middles, symbol, glyph = {
        "squared": ("mean", np.mean(targets, axis=1), "diamond-open", "◇"),
        "absolute": ("median", np.median(targets, axis=1), "square-open", "□"),
    }[loss]
    return figure(
        [
            dots(maths.COLUMNS.repeat(maths.PER_COLUMN), targets.ravel(), GREY, "target"),
            _loss_line(loss, maths.ALONG, Moving(fits)),
            dots(
                maths.COLUMNS,
                middles,
                INK,
                f"{name} at each x",
                glyph,
                symbol=symbol,
                size=12,
                line={"width": 1.5},
            ),
        ],
        f"Trained on the {LOSSES[loss].label}",
        xaxis=axis("input x", range=(-1.08, 1.08)),
        yaxis=axis("target t, and output y", range=(targets.min() - 0.2, targets.max() + 0.2)),
    )


def cost_and_slope(z: float, t: float) -> list[Json]:
    along, here = np.linspace(*Z_RANGE, 161), np.array([z])
    panels = (
        ("The cost", "J", Pairing.cost, (-0.2, 8.5)),
        (
            "Its slope, which is all that training sees",
            "∂J/∂z",
            Pairing.slope,
            (-STEEPEST, STEEPEST),
        ),
    )
    return [
        figure(
            [
                line((z, z), up, INK, width=1),
                *(_pairing_line(pairing, along, of(pairing, along, t)) for pairing in PAIRINGS),
                *(
                    dots(here, of(each, here, t), PAIRING_LOOKS[each][0], size=12)
                    for each in PAIRINGS
                ),
            ],
            title,
            xaxis=axis("weighted sum z of the output unit", range=Z_RANGE),
            yaxis=axis(name, range=up),
        )
        | {"pointer": "point"}
        for title, name, of, up in panels
    ]


def race(recoveries: dict[Pairing, Recovery]) -> list[Json]:
    data = recoveries[MATCHED]
    steps = np.where(maths.RACE_STEPS, maths.RACE_STEPS, np.nan)  # a log axis has no step 0
    outputs = [
        _pairing_line(pairing, maths.RACE_INPUTS, Moving(way.curves))
        for pairing, way in recoveries.items()
    ]
    misses = [
        _pairing_line(pairing, Growing(steps), Growing(way.misses))
        for pairing, way in recoveries.items()
    ]
    return [
        figure(
            [*outputs, *class_points(np.array([data.x, data.t]), data.t, size=9)],
            "What the neuron answers",
            xaxis=axis("input x", range=(-2, 2)),
            yaxis=axis("target t, and output y", range=(-0.25, 1.25)),
        ),
        figure(
            [line((1, steps[-1]), (maths.GOAL, maths.GOAL), GREY, width=1), *misses],
            "How far off it is",
            xaxis=log_axis("step", 1, steps[-1]),
            yaxis=axis("mean |y − t|", range=(0, 1.25)),
            annotations=[label("goal", 0, maths.GOAL, xanchor="left", yanchor="top")],
        ),
    ]
