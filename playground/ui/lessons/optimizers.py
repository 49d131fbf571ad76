"""The lesson on optimizers: a race, each rule at work, the size of a step, and Newton's method."""

import numpy as np
import streamlit as st

from playground.engine.optimizers import OPTIMIZERS
from playground.engine.settings import Settings
from playground.experiment.sources import GeneratedData
from playground.experiment.spec import Experiment, Training
from playground.figures.lessons import optimizers as pictures
from playground.figures.lessons import steps
from playground.files.links import Link
from playground.lessons.filming import first_below
from playground.lessons.optimizers import newton, step_size
from playground.lessons.optimizers.surfaces import SURFACES
from playground.lessons.optimizers.tracks import GOAL, STEPS, Track, descend
from playground.ui import controls
from playground.ui.charts import Playback, charts
from playground.ui.lessons.frame import CHART_HEIGHT, View, finding
from playground.ui.lessons.race_settings import (
    USUAL_RATE,
    choose_rate,
    choose_start,
    choose_surface,
    on_a_network,
)
from playground.wording import listing, number, signed, step_captions

LABELS = {name: optimizer.label for name, optimizer in OPTIMIZERS.items()}
RACE = Playback(captions=step_captions(pictures.TIMES), seconds=9)
ON_A_NETWORK = "Try it on a whole network in the playground"


def standings(tracks: dict[str, Track]) -> str:
    arrived, short, lost = [], [], []
    for name, track in tracks.items():
        if track.has_diverged:
            lost.append(LABELS[name])
        elif (step := first_below(track.cost, GOAL)) is None:
            short.append((track.cost[-1], f"{LABELS[name]} {number(track.cost[-1])}"))
        else:
            arrived.append((step, f"{LABELS[name]} **{step}**"))
    groups = {
        f"Steps until J is first below {GOAL}": [text for _, text in sorted(arrived)],
        "Never at the goal, and ending at J": [text for _, text in sorted(short)],
        "Diverged": lost,
    }
    return " ".join(f"{heading}: {listing(names)}." for heading, names in groups.items() if names)


def race() -> Link:
    with controls.row():
        key, rate = choose_surface(), choose_rate()
        in_space = controls.toggle("3-D", "3d")
        with controls.drawer("Racers and start"):
            racers = controls.several("Racers", "racers", LABELS, list(LABELS), width=420) or [
                "sgd"
            ]
            start, on_press = choose_start(key)
    surface = SURFACES[key]
    tracks = {name: descend(surface, Settings(name, rate), start) for name in racers}
    figures = [pictures.paths(surface, tracks, in_space), pictures.cost_curves(surface, tracks)]
    alt = "The optimizers' paths over the cost surface, and their costs against the step"
    charts(figures, "race", alt, CHART_HEIGHT - 5, 380, RACE, on_press)
    finding(standings(tracks))
    return on_a_network(key, start, Training(optimizer=racers[0], learning_rate=rate))


def choose_memory(name: str, symbol: str, usual: float | None) -> float | None:
    values = (0.0, 0.1, 0.5, 0.8, 0.9, 0.95, 0.99, 0.999)
    return None if usual is None else controls.stops(symbol, name, values, usual, width=130)


def rule() -> Link:
    with controls.row():
        name = controls.menu("Optimizer", "optimizer", LABELS, "adam", width=215)
        optimizer, key = OPTIMIZERS[name], choose_surface()
        rate = choose_rate(optimizer.uses_rate)
        beta = choose_memory(f"{name}-beta", "β", optimizer.usual_beta)
        gamma = choose_memory(f"{name}-gamma", "γ", optimizer.usual_gamma)
        with controls.drawer("Start"):
            start, on_press = choose_start(key)
    surface = SURFACES[key]
    training = Training(optimizer=name, learning_rate=rate, beta=beta, gamma=gamma)
    track = descend(surface, training.settings(), start)
    st.text(optimizer.formula, width="stretch", text_alignment="center")
    figures = [
        pictures.paths(surface, {name: track}),
        pictures.state_table(name, track),
        pictures.step_lengths(track),
    ]
    alt = "One optimizer's path, the numbers that it keeps, and the length of each weight's step"
    charts(figures, "rule", alt, CHART_HEIGHT - 30, 300, RACE, on_press)
    slopes, first = (
        " and ".join(map(number, abs(row[1]))) for row in (track.gradient, track.moves)
    )
    end = (
        "Then it diverges."
        if track.has_diverged
        else f"After {STEPS} steps J is {number(track.cost[-1])}."
    )
    finding(
        f"At the start the two weights have slopes of size {slopes}, and their first steps have "
        f"the lengths **{first}**. {end}"
    )
    return on_a_network(key, start, training)


def size_of_step() -> Experiment:
    with controls.row():
        rate = controls.stops("Learning rate α", "alpha", step_size.RATES, 0.45, width=300)
        curvature = controls.stops("Curvature c", "curvature", (1, 2, 4, 5, 10), 4)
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
    training = Training(optimizer="sgd", learning_rate=round(rate * curvature, 3))
    return Experiment(
        data=GeneratedData(name="hills"), features=("x1",), layers=(), training=training
    )


def newtons_method() -> Link:
    with controls.row():
        key = choose_surface("ground", ("saddle", "ravine", "rosenbrock", "minima"))
        damped = controls.toggle(
            "Damped", "damped", help="Adds λI to H, until the model curves upwards and J falls."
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
            steps.model_along_steps(surface, path, times),
        ],
        "newton",
        "Newton's steps on the surface, and the cost beside its quadratic model along each step",
        CHART_HEIGHT,
        380,
        Playback(captions=step_captions(np.ceil(times)), seconds=min(1.5 * len(path), 10)),
        on_press,
    )
    place = newton.kind_of_place(surface, path[-1])
    why = "" if place in ("a minimum", "a slope") else " It looks for level ground, not low ground."
    finding(
        f"After **{taken} step{'' if taken == 1 else 's'}** Newton's method stands on **{place}**, "
        f"at ({signed(path[-1, 0])}, {signed(path[-1, 1])}).{why}"
    )
    return on_a_network(key, start, Training(optimizer="newton", damped=damped))


VIEWS = {
    "race": View(
        "Race",
        "Who reaches the bottom first?",
        race,
        notes="The racers are the playground's own optimizers, with their usual β and γ and exact "
        "gradients. The six first-order ones share α, which suits some better than others, so the "
        "order is no general ranking. The two second-order ones are damped and use no rate, but on "
        "a large network each of their steps costs far more.\n\n"
        r"- Ravine: $\frac12[(0.5w_1)^2 + (4.25w_2)^2]$"
        "\n"
        r"- Saddle: $\frac14 w_1^2 + \frac14(w_2^2 - 1)^2$"
        "\n"
        r"- Rosenbrock's valley, divided by 200: $\frac1{200}(1 - w_1)^2 + \frac12(w_2 - w_1^2)^2$"
        "\n"
        r"- Many minima: $\sum_i \frac18 w_i^2 + \frac12 \sin^2(2.5w_i)$"
        "\n"
        "- A network's loss: the trained XOR network. $w_1$ leads into a hidden unit and $w_2$ out "
        "of it. The other seven parameters stay fixed.\n\n"
        "Greyer ground is higher, and the contours lie closer in value on low ground. Costs under "
        "$10^{-6}$ are drawn at $10^{-6}$.",
        way_on=ON_A_NETWORK,
    ),
    "rule": View(
        "Update rules",
        "What does each optimizer remember?",
        rule,
        notes="**Momentum** adds up gradients that agree and cancels those that alternate. In "
        "lecture A, β weights the old velocity. In lecture B it weights the *new* gradient, so A's "
        "0.9 is B's 0.1, and B's rate η must be ten times A's α for the same steps.\n\n"
        "**AdaGrad** divides each weight's step by the root of its summed squared gradients. The "
        "sum only grows, so the rate only falls.\n\n"
        "**RMSProp** uses a fading average instead. Lecture A says that its steps shrink over "
        "time, but that is true of AdaGrad: RMSProp forgets, and its steps can grow again.\n\n"
        "**Adam** keeps both kinds of average, and corrects them for having started at zero.\n\n"
        "⊙ multiplies weight by weight. A rate for each weight helps most where a valley runs "
        "along an axis, as the ravine does and Rosenbrock's does not.",
        way_on=ON_A_NETWORK,
    ),
    "size": View(
        "Step size",
        "How large should a step be?",
        size_of_step,
        notes=r"On $J = \frac12 c w^2$ the gradient is $cw$, so a step takes $w$ to "
        r"$(1 - \alpha c) w$."
        "\n\nA network curves differently in each direction. The steepest curve limits the rate, "
        "and the gentlest then decides how long training takes. That is the ravine's trouble.\n\n"
        "If your rate's dot lies beyond the second chart, it is drawn at the edge. The link "
        "fits a straight line to standardised inputs, which is a bowl with $c = 1$, at the "
        "rate $αc$.",
        way_on="Open a related case in the playground",
    ),
    "newton": View(
        "Newton",
        "Where does a quadratic model lead?",
        newtons_method,
        notes="Newton's method replaces $J$ by\n\n"
        r"$J(w_0) + \nabla J^T (w - w_0) + \frac12 (w - w_0)^T H (w - w_0)$"
        "\n\n"
        r"and jumps to where that model is level: $w \leftarrow w - H^{-1} \nabla J$. The Hessian "
        "$H$ holds the second derivatives. The ravine is a quadratic bowl, so there the model is "
        "exact and one step is enough.\n\n"
        "Lecture A gives the rule without damping. But a saddle or a maximum is level too, and $H$ "
        "may have no inverse, so the playground damps it unless you say otherwise.\n\n"
        "Gradient descent takes as many steps beside it, with α = 0.1. Steps shorter than 0.001 "
        "are not counted, and the walk ends after 30.",
        way_on=ON_A_NETWORK,
    ),
}
