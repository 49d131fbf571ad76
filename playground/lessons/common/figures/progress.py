"""Curves that grow while a run plays."""

from collections.abc import Sequence

import numpy as np

from playground.engine.arrays import Array
from playground.lessons.common.figures.motion import Growing
from playground.lessons.common.figures.parts import TRAINING, Json, axis, figure
from playground.lessons.common.figures.plane import Range
from playground.lessons.common.figures.series import line
from playground.lessons.common.maths.replay import Replay


def over_steps(
    run: Replay, curves: Sequence[tuple[Array, str]], title: str, name: str, span: Range
) -> Json:
    """Each curve is a value for every frame of the run, and a colour."""
    steps = Growing(np.array(run.steps))
    traces = [line(steps, Growing(values), color) for values, color in curves]
    across = axis("step", range=(0, run.steps[-1]))
    return figure(traces, title, xaxis=across, yaxis=axis(name, range=span))


def cost_curve(run: Replay) -> Json:
    costs = np.array([run.mean_loss(frame) for frame in range(len(run.steps))])
    span = (0, 1.1 * costs.max())
    return over_steps(run, [(costs, TRAINING)], "Cost over all points", "mean J", span)
