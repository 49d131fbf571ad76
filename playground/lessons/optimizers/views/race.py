"""The optimizers side by side, and one rule at work."""

import numpy as np

from playground.engine.optimizers import OPTIMIZERS
from playground.engine.settings import Settings
from playground.experiment.spec import Training
from playground.files.links import Link
from playground.lessons.common import controls
from playground.lessons.common.charts import Playback, charts
from playground.lessons.common.formulas import as_html, in_a_row
from playground.lessons.common.frame import CHART_HEIGHT, View, finding
from playground.lessons.common.maths.snapshots import first_below
from playground.lessons.common.scene import formula, predict
from playground.lessons.optimizers.figures import race as pictures
from playground.lessons.optimizers.figures.race import LABELS
from playground.lessons.optimizers.maths.surfaces import SURFACES
from playground.lessons.optimizers.maths.tracks import GOAL, STEPS, Track, descend
from playground.lessons.optimizers.views.settings import (
    ON_A_NETWORK,
    choose_rate,
    choose_start,
    choose_surface,
    on_a_network,
)
from playground.wording import listing, number, step_captions

RACE = Playback(captions=step_captions(pictures.TIMES), seconds=9)
# The engine's own text gives Newton's plain rule, but here its steps are damped.
DAMPED_NEWTON = (
    "w ← w − (H + cI + λI)⁻¹ ∇J, with the Hessian H.   c is the least that stops H from curving "
    "downwards, and the damping λ grows until J falls."
)
BETA = "How much of the past gradients each step keeps."
BETA_OF_AVERAGE = "How much the newest gradient counts in the average."
GAMMA = "How much of r, the running average of squared gradients, each step keeps."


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
        f"J after {STEPS} steps, for those that never get below {GOAL}": [
            text for _, text in sorted(short)
        ],
        "Diverged": lost,
    }
    return " ".join(f"{heading}: {listing(names)}." for heading, names in groups.items() if names)


def race() -> Link | None:
    key, rate = choose_surface(), choose_rate()
    in_space = controls.toggle("3-D", "3d")
    with controls.drawer("Racers and start"):
        racers = controls.several("Racers", "racers", LABELS, ["sgd", "momentum", "adam"])
        start, on_press = choose_start(key)
    surface = SURFACES[key]
    alt = "The optimizers' paths over the cost surface, and their costs against the step"
    if not racers:
        empty = pictures.start_map(surface, np.array(start), [])
        charts([empty], "race", alt, CHART_HEIGHT, 380, on_gesture=on_press)
        finding("Nobody is racing. Choose an optimizer under **Racers and start**.")
        return None
    tracks = {name: descend(surface, Settings(name, rate), start) for name in racers}
    figures = [pictures.paths(surface, tracks, in_space), pictures.cost_curves(surface, tracks)]
    charts(figures, "race", alt, CHART_HEIGHT, 380, RACE, on_press)
    finding(standings(tracks))
    if "sgd" in racers and len(racers) > 1:
        steps = {name: first_below(track.cost, GOAL) for name, track in tracks.items()}
        arrived = {name: step for name, step in steps.items() if step is not None}
        predict(
            "Of these racers, only gradient descent always steps straight downhill. Will it be the "
            f"first to get the cost below {GOAL}?",
            ["Yes", "No"],
            "Yes" if "sgd" in arrived and arrived["sgd"] == min(arrived.values()) else "No",
        )
    return on_a_network(key, start, Training(optimizer=racers[0], learning_rate=rate))


def choose_memory(name: str, symbol: str, usual: float | None, meaning: str) -> float | None:
    if usual is None:
        return None
    values = (0.0, 0.1, 0.5, 0.8, 0.9, 0.95, 0.99, 0.999)
    return controls.stops(symbol, name, values, usual, help=meaning)


def rule() -> Link | None:
    name = controls.menu("Optimizer", "optimizer", LABELS, "adam")
    optimizer, key = OPTIMIZERS[name], choose_surface()
    rate = choose_rate(optimizer.uses_rate)
    meaning = BETA_OF_AVERAGE if name == "momentum-average" else BETA
    beta = choose_memory(f"{name}-beta", "β", optimizer.usual_beta, meaning)
    gamma = choose_memory(f"{name}-gamma", "γ", optimizer.usual_gamma, GAMMA)
    with controls.drawer("Start"):
        start, on_press = choose_start(key)
    surface = SURFACES[key]
    training = Training(optimizer=name, learning_rate=rate, beta=beta, gamma=gamma)
    track = descend(surface, training.settings(), start)
    update = DAMPED_NEWTON if name == "newton" else optimizer.formula
    formula(in_a_row(map(as_html, update.split("   "))))
    figures = [
        pictures.paths(surface, {name: track}),
        pictures.state_table(name, track),
        pictures.step_lengths(track),
    ]
    alt = "One optimizer's path, the numbers that it keeps, and the length of each weight's step"
    charts(figures, "rule", alt, CHART_HEIGHT, 300, RACE, on_press)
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


VIEWS = {
    "race": View(
        "Race",
        "Who reaches the bottom first?",
        race,
        guide="An optimizer is a rule for stepping downhill, and each rule takes its own path. "
        "Drag the start around the map, change the learning rate, and try other surfaces. "
        "Notice how easily the order at the finish changes.",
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
        "- A network's cost: the trained XOR network. $w_1$ leads into a hidden unit and $w_2$ out "
        "of it. The other seven parameters stay fixed.\n\n"
        "Greyer ground is higher, and the contours lie closer in value on low ground. Costs under "
        "$10^{-6}$ are drawn at $10^{-6}$.",
        link_label=ON_A_NETWORK,
    ),
    "rule": View(
        "Update rules",
        "What does each optimizer remember?",
        rule,
        guide="Most optimizers keep a few numbers from one step to the next. Pause at step 1, and "
        "check the table against the rule below it. Then compare the two weights' steps "
        "under gradient descent and under Adam.",
        notes="∇J is the gradient and Δw the step. In the optimizer's memory, **v** is a "
        "velocity, momentum's **G** and Adam's **s** are averages of gradients, and **r** gathers "
        "squared gradients. In Adam's rule, t counts the steps. **λ** is a second-order method's "
        "damping: the larger it is, the shorter the step.\n\n"
        "**Momentum** adds up gradients that agree and cancels those that alternate. In "
        "lecture A, β weights the old velocity. In lecture B it weights the *new* gradient, so A's "
        "0.9 is B's 0.1, and B's rate η must be ten times A's α for the same steps.\n\n"
        "**AdaGrad** divides each weight's step by the root of its summed squared gradients. The "
        "sum only grows, so the rate only falls.\n\n"
        "**RMSProp** uses a fading average instead. Lecture A says that its steps shrink over "
        "time, but that is true of AdaGrad: RMSProp forgets, and its steps can grow again.\n\n"
        "**Adam** keeps both kinds of average, and corrects them for having started at zero.\n\n"
        "⊙ multiplies weight by weight. A rate for each weight helps most where a valley runs "
        "along an axis, as the ravine does and Rosenbrock's does not.",
        link_label=ON_A_NETWORK,
    ),
}
