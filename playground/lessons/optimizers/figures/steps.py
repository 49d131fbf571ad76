"""How far to step: gradient descent's rate on a parabola, and Newton's quadratic model."""

from itertools import pairwise

import numpy as np

from playground.engine.arrays import Array
from playground.lessons.common.figures.motion import Growing, Moving
from playground.lessons.common.figures.parts import GREY, Json, axis, figure, label, spot
from playground.lessons.common.figures.series import dots, line, log_axis
from playground.lessons.optimizers.figures.race import STYLES, start_map
from playground.lessons.optimizers.maths import newton, step_size
from playground.lessons.optimizers.maths.surfaces import Surface, bowl
from playground.lessons.optimizers.maths.tracks import Track, between_steps

DESCENT, NEWTON = STYLES["sgd"].color, STYLES["newton"].color
FRAMES_A_STEP = 20
DISTANCES_SHOWN = (1e-6, 1e3)


def gliding(steps: int) -> Array:
    """Times for the frames."""
    return np.arange(steps * FRAMES_A_STEP + 1) / FRAMES_A_STEP


def _glider(rows: Array, times: Array, color: str, name: str, dash: str = "solid") -> list[Json]:
    """A line through the rows (x, y), a dot at each that it has passed, and its head."""
    x, y = between_steps(rows, times).T
    passed = rows[times.astype(int)]
    return [
        line(Growing(x), Growing(y), color, name, dash, width=2),
        dots(Growing(passed[:, 0]), Growing(passed[:, 1]), color, line={"width": 0}),
        dots(Moving(x[:, None]), Moving(y[:, None]), color, size=13),
    ]


def hops(curvature: float, track: Track) -> Json:
    w = np.linspace(-1.6, 1.6, 81)
    J = bowl(curvature).cost(np.array([w, w]))
    rows = np.c_[track.w[:, 0], track.cost].clip(-1e3, 1e3)  # far off the chart either way
    return figure(
        [
            line(w, J, GREY, "J = ½cw²"),
            *_glider(rows, gliding(step_size.HOPS), DESCENT, "gradient descent"),
        ],
        f"{step_size.HOPS} steps from w = −1",
        xaxis=axis("weight w", range=(w[0], w[-1])),
        yaxis=axis("cost J", range=(-0.04 * J.max(), J.max())),
    )


def rate_sweep(curvature: float, rate: float) -> Json:
    rates, distances = step_size.distances_left(curvature)
    low, high = DISTANCES_SHOWN
    shown = np.nan_to_num(distances, nan=np.inf).clip(low / 100, high * 100)  # off the chart
    marks = {"1/c": 1 / curvature, "2/c": 2 / curvature}
    return figure(
        [
            *(line((at, at), (low, high), GREY, dash="dot", width=1) for at in marks.values()),
            line(rates, shown, DESCENT),
            spot(rate, np.interp(rate, rates, shown).clip(low, high), name="your rate", meta="●"),
        ],
        f"How far from the minimum after {step_size.HOPS} steps",
        xaxis=log_axis("learning rate α", 0.9 * rates[0], 1.1 * rates[-1]),
        yaxis=log_axis("|w|", low / 2, high * 2),
        annotations=[label(text, np.log10(at), 2.4, xanchor="right") for text, at in marks.items()],
    )


def newton_against_descent(surface: Surface, path: Array, descent: Array, times: Array) -> Json:
    traces = _glider(descent, times, DESCENT, "gradient descent", "dot")
    return start_map(
        surface, path[0], [*traces, *_glider(path.clip(-100, 100), times, NEWTON, "Newton")]
    )


def model_along_steps(surface: Surface, path: Array, times: Array, damped: bool) -> Json:
    """Each step's cut through the surface stays while the head slides along its parabola."""
    reach = float(np.clip(1.5 * np.hypot(*np.diff(path, axis=0).T).max(), 1, 6))
    cuts = [newton.cut(surface, before, after, reach, damped) for before, after in pairwise(path)]
    step = np.maximum(np.ceil(times).astype(int) - 1, 0)
    now = [cuts[n] for n in step]
    gone = np.array([cut.length for cut in now]) * (times - step)
    height = np.array(
        [np.interp(at, cut.distance, cut.model) for at, cut in zip(gone, now, strict=True)]
    )
    top = 1.5 * max(surface.cost(path.T).max(), 0.05)
    distance = cuts[0].distance
    return figure(
        [
            line(distance, Moving(np.array([cut.cost for cut in now])), GREY, "J", width=4),
            line(
                distance,
                Moving(np.array([cut.model for cut in now])),
                NEWTON,
                "damped quadratic model" if damped else "quadratic model",
                "dash",
            ),
            dots([0], Moving(surface.cost(path[step].T)[:, None]), GREY, size=10),
            dots(Moving(gone[:, None]), Moving(height[:, None]), NEWTON, size=13),
        ],
        "A cut along Newton's step",
        xaxis=axis("distance from where the step began", range=(distance[0], distance[-1])),
        yaxis=axis("cost", range=(min(height.min(), 0) - 0.08 * top, top)),
    )
