"""How far to step: by a learning rate, or by Newton's quadratic model."""

import numpy as np

from playground.engine.settings import Settings
from playground.lessons.common import controls
from playground.lessons.common.charts import Playback, charts
from playground.lessons.common.formulas import in_a_row
from playground.lessons.common.frame import CHART_HEIGHT, View, finding
from playground.lessons.common.scene import formula, predict
from playground.lessons.optimizers.figures import steps
from playground.lessons.optimizers.maths import newton, step_size
from playground.lessons.optimizers.maths.surfaces import SURFACES
from playground.lessons.optimizers.maths.tracks import descend
from playground.lessons.optimizers.views.settings import (
    USUAL_RATE,
    choose_start,
    choose_surface,
)
from playground.wording import counted, signed, step_captions


def size_of_step() -> None:
    rate = controls.stops("Learning rate α", "alpha", step_size.RATES, 0.45)
    curvature = controls.stops(
        "Curvature c", "curvature", (1, 2, 4, 5, 10), 4, help="How sharply the cost bends."
    )
    for text, share in {"Too small": 0.1, "Just right": 1, "Too large": 2.2}.items():
        controls.shortcut(text, {"alpha": step_size.nearest_rate(share / curvature)})
    track = step_size.hop(curvature, rate)
    charts(
        [steps.hops(curvature, track), steps.rate_sweep(curvature, rate)],
        "size",
        "Gradient descent on a parabola, and the distance that is left at each rate",
        CHART_HEIGHT,
        380,
        Playback(captions=step_captions(steps.gliding(step_size.HOPS)), seconds=4),
    )
    factor = track.w[1, 0] / track.w[0, 0]
    finding(
        f"Each step multiplies w by 1 − αc = **{signed(factor)}**, so it "
        f"**{step_size.verdict(factor)}**. The best rate here is 1/c = {1 / curvature:g}, and any "
        f"rate above 2/c = {2 / curvature:g} diverges."
    )
    outcomes = ["It closes in from one side", "It overshoots, but closes in", "It never closes in"]
    predict(
        f"The cost is ½cw² with c = {curvature}, and each step is {rate:g} times the slope. What "
        "does the weight do about the minimum?",
        outcomes,
        outcomes[int(round(factor, 6) < 0) + int(round(factor, 6) <= -1)],
    )


def newtons_method() -> None:
    key = choose_surface("ground", ("saddle", "ravine", "rosenbrock", "minima"))
    damped = controls.toggle(
        "Damped", "damped", help="Bends the model upwards, until its step lowers J."
    )
    with controls.drawer("Start"):
        start, on_press = choose_start(key, (-1.0, 0.4) if key == "saddle" else None)
    surface = SURFACES[key]
    path = newton.newton_path(surface, start, damped)
    taken = len(path) - 1
    descent = descend(surface, Settings("sgd", USUAL_RATE), start).w
    if not taken:
        path = path.repeat(2, axis=0)  # a step of no length, so that there is a model to show
    times = steps.gliding(len(path) - 1)
    charts(
        [
            steps.newton_against_descent(surface, path, descent, times),
            steps.model_along_steps(surface, path, times, damped and taken > 0),
        ],
        "newton",
        "Newton's steps on the surface, and the cost beside its quadratic model along each step",
        CHART_HEIGHT,
        380,
        Playback(captions=step_captions(np.ceil(times)), seconds=min(1.5 * len(path), 10)),
        on_press,
    )
    hessian = "(H + cI + λI)" if damped else "H"
    formula(in_a_row([f"w ← w − {hessian}⁻¹ ∇J"]))
    place = newton.kind_of_place(surface, path[-1])
    why = "" if place in ("a minimum", "a slope") else " It looks for level ground, not low ground."
    beyond = "" if surface.shows(path[-1]) else ", off the map"
    finding(
        f"After **{counted(taken, 'step')}** Newton's method stands on **{place}**, "
        f"at ({signed(path[-1, 0])}, {signed(path[-1, 1])}){beyond}.{why}"
    )
    predict(
        f"{'Damped Newton' if damped else 'Newton'} steps use the curvature of the cost as well as "
        "its slope. On what kind of place will they end?",
        ["A minimum", "A saddle", "A maximum", "A slope"],
        place.capitalize(),
    )


VIEWS = {
    "size": View(
        "Step size",
        "How large should a step be?",
        size_of_step,
        guide="The learning rate is the setting that most often makes or breaks training. Slide "
        "it slowly from left to right, and note where the behaviour changes. Then make the "
        "cost curve more sharply, and find those places again.",
        notes=r"On $J = \frac12 c w^2$ the gradient is $cw$, so a step takes $w$ to "
        r"$(1 - \alpha c) w$."
        "\n\nA network curves differently in each direction. The steepest curve limits the rate, "
        "and the gentlest then decides how long training takes. That is the ravine's trouble.\n\n"
        "If your rate's dot lies beyond the second chart, it is drawn at the edge.",
    ),
    "newton": View(
        "Newton",
        "Where does a quadratic model lead?",
        newtons_method,
        guide="Newton's method fits a parabola to the cost, and jumps to where that is level. "
        "Drag the start around, try the ravine, and switch damping on. Knowing the "
        "curvature can save many steps, but it has a risk.",
        notes="Newton's method replaces $J$ by\n\n"
        r"$J(w_0) + \nabla J^T (w - w_0) + \frac12 (w - w_0)^T H (w - w_0)$"
        "\n\n"
        r"and jumps to where that model is level: $w \leftarrow w - H^{-1} \nabla J$. The Hessian "
        "$H$ holds the second derivatives. The ravine is a quadratic bowl, so there the model is "
        "exact and one step is enough.\n\n"
        "Lecture A gives the rule without damping. But a saddle or a maximum is level too, and $H$ "
        "may have no inverse. **Damping** adds $cI$ to $H$, so that the model nowhere curves "
        "downwards, and then $\\lambda I$, until $J$ falls. The playground damps unless you say "
        "otherwise.\n\n"
        "Gradient descent takes as many steps beside it, with α = 0.1. Steps shorter than 0.001 "
        "are not counted, and the walk ends after 30.",
    ),
}
