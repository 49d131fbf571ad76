"""The lesson on cost functions: where the minimum lies, and whether the slope leads to it."""

import numpy as np

from playground.engine.activations import sigmoid
from playground.files.links import Link
from playground.lessons.common import controls
from playground.lessons.common.charts import Gesture, Playback, charts
from playground.lessons.common.dragging import moves
from playground.lessons.common.frame import CHART_HEIGHT, View, finding
from playground.lessons.common.maths.by_hand import edits_to
from playground.lessons.common.scene import predict
from playground.lessons.costs import figures as pictures
from playground.lessons.costs import maths
from playground.lessons.costs.maths import (
    MATCHED,
    MISMATCHED,
    PAIRINGS,
    REGRESSION_LOSSES,
    STRAIGHT,
)
from playground.shell import address
from playground.wording import listing, number, signed, step_captions

FIRST_TARGETS = (0.0, 1.0, 2.0, 3.0, 14.0)
USUAL_RATE = 0.5


def move_target(gesture: Gesture) -> None:
    height = float(np.clip(gesture.path[-1][1], *maths.TARGET_RANGE))
    address.put(f"t{(gesture.grabbed or 0) + 1}", round(height, 1))


def mean_or_median() -> None:
    chosen = tuple(
        controls.slider(f"Target {i}", f"t{i}", *maths.TARGET_RANGE, t, 0.1)
        for i, t in enumerate(FIRST_TARGETS, 1)
    )
    targets = np.array(chosen)
    answers = {loss: maths.descend_to_constant(loss, chosen) for loss in REGRESSION_LOSSES}
    figures = [pictures.constant_cost(loss, targets, y) for loss, y in answers.items()]
    charts(
        [pictures.targets_and_answers(targets, answers), *figures],
        "middle",
        "Five targets, the constant that each cost function chooses, and the two costs",
        CHART_HEIGHT,
        300,
        Playback(captions=step_captions(maths.FIT_STEPS), seconds=4, opens="end"),
        move_target,
    )
    finding(
        f"Descent on the squared error ends at **{signed(answers['squared'][-1])}**, and the mean "
        f"of the targets is {targets.mean():.2f}. On the absolute error it ends at "
        f"**{signed(answers['absolute'][-1])}**, and their median is {np.median(targets):.2f}."
    )
    guesses = sorted({np.median(targets), targets.mean(), (targets.min() + targets.max()) / 2})
    reached = min(guesses, key=lambda guess: abs(guess - answers["absolute"][-1]))
    predict(
        f"The targets are {listing(f'{t:g}' for t in chosen)}. Which single answer has the least "
        "absolute error, that is, the least mean distance from them?",
        list(dict.fromkeys(f"{guess:.3g}" for guess in guesses)),
        f"{reached:.3g}",
    )


def at_each_x() -> Link:
    outliers = controls.slider(
        "Outliers at each x",
        "outliers",
        0,
        5,
        2,
        1,
        help="Targets that lie far from the rest.",
        slow=True,
    )
    shift = controls.slider("How far off they lie", "shift", -4.0, 4.0, 3.0, 0.5, slow=True)
    targets = maths.column_targets(outliers, shift)
    fits = {loss: maths.fit_curve(loss, outliers, shift) for loss in REGRESSION_LOSSES}
    charts(
        [pictures.fitted_columns(loss, targets, fit) for loss, fit in fits.items()],
        "curves",
        "The same network trained on the squared and on the absolute error of data with outliers",
        CHART_HEIGHT,
        380,
        Playback(captions=step_captions(maths.FIT_STEPS), seconds=3),
    )
    pull = {loss: signed(maths.pull_of_outliers(loss, outliers, shift)) for loss in fits}
    finding(
        f"With {outliers} of {maths.PER_COLUMN} targets moved by {signed(shift)}, the fit moves by "
        f"**{pull['squared']}** under the squared error and by **{pull['absolute']}** under the "
        "absolute error. A median holds out until the outliers are the majority."
    )
    return Link(maths.curve_experiment("absolute", targets), step=int(maths.FIT_STEPS[-1]))


def slopes() -> None:
    z = controls.slider(
        "Weighted sum z",
        "z",
        *pictures.Z_RANGE,
        -5.0,
        0.1,
        help="Or drag on a chart.",
    )
    t = controls.choice("Target t", "t", {0: "0", 1: "1"}, 1)
    charts(
        pictures.cost_and_slope(z, t),
        "slopes",
        "The cost and its slope against z, for three pairings of output and cost",
        CHART_HEIGHT,
        380,
        on_gesture=moves("z"),
    )
    slope = {pairing: float(pairing.slope(np.array(z), t)) for pairing in PAIRINGS}
    text = {pairing: number(value).replace("-", "−") for pairing, value in slope.items()}
    beyond = ", which is off the chart" if abs(slope[STRAIGHT]) > pictures.STEEPEST else ""
    finding(
        f"Here a sigmoid answers y = {sigmoid(np.array(z)):.4f} for the target {t}. The slope is "
        f"y − t = **{text[MATCHED]}** with cross-entropy, but (y − t) y (1 − y) = "
        f"**{text[MISMATCHED]}** with squared error: {number(slope[MATCHED] / slope[MISMATCHED])} "
        f"times weaker. A linear output has the slope z − t = {text[STRAIGHT]}{beyond}."
    )


def race() -> Link:
    weight = controls.slider(
        "How sure at the start",
        "weight",
        0,
        12,
        6,
        1,
        help="The starting weight. Its sign is wrong, and its size makes the sigmoid steep.",
    )
    rate = controls.stops("Learning rate α", "rate", [0.1, 0.2, 0.5, 1.0, 1.5], USUAL_RATE)
    recoveries = {pairing: maths.recover(pairing, weight, rate) for pairing in PAIRINGS}
    charts(
        pictures.race(recoveries),
        "race",
        "Three neurons learn from the same wrong start, and their errors against the step",
        CHART_HEIGHT,
        380,
        Playback(captions=step_captions(maths.RACE_STEPS), seconds=7),
    )
    needs = {
        pairing: f"more than {maths.RACE_STEPS[-1]:,}"
        if way.steps_needed is None
        else f"{way.steps_needed:,}"
        for pairing, way in recoveries.items()
    }
    finding(
        f"Steps until the mean miss is under {maths.GOAL}: a sigmoid needs **{needs[MATCHED]}** "
        f"with cross-entropy and **{needs[MISMATCHED]}** with squared error. A linear output, "
        f"which has no flat ends, needs {needs[STRAIGHT]}."
    )
    last = int(maths.RACE_STEPS[-1])
    matched, mismatched = (recoveries[each].steps_needed for each in (MATCHED, MISMATCHED))
    lead = (last + 1 if mismatched is None else mismatched) / max(matched or 0, 1)
    options = ["Squared error", "About level", "Cross-entropy"]
    predict(
        "Two sigmoid neurons start with the same wrong weight, and differ only in their cost. "
        "Which gets to the goal in less than half the other's steps?",
        options,
        options[1 if matched is None else 0 if lead < 0.5 else 2 if lead > 2 else 1],
    )
    start = edits_to([np.array([[weight], [0]])])
    step = last if mismatched is None else mismatched
    return Link(maths.race_experiment(MISMATCHED, rate), start, step)


VIEWS = {
    "middle": View(
        "Mean or median",
        "Which single answer costs the least?",
        mean_or_median,
        guide="The cost function tells training what counts as a good answer. Here the model may "
        "give only one number for all five targets. Drag the highest target up and down, "
        "and watch which of the two answers follows it.",
        notes="The model has one parameter, its answer $y$, and gradient descent trains it.\n\n"
        r"The **squared error** is the mean of $\frac12 (y - t)^2$. Each target pulls in "
        "proportion to its distance, so the pulls balance at the mean.\n\n"
        "The **absolute error** is the mean of $|y - t|$. Each target pulls equally hard, however "
        "far it is, so the pulls balance at the median.\n\n"
        "Lecture A sums the errors in one place and averages them in another. We always average, "
        "because a sum would make the step grow with the number of examples.",
    ),
    "outliers": View(
        "Outliers",
        "What does a network make of outliers?",
        at_each_x,
        guide="Real data has mistakes in it. Move the outliers further off, then add more of "
        "them, one at a time. The choice of cost decides how much a few bad points can do.",
        notes="Both networks have ten tanh units and the same starting weights. Adam trains them "
        "for 1,000 steps with a falling rate.\n\n"
        "A network that is flexible enough answers each $x$ with the **mean** of the targets there "
        "if it is trained on the squared error, and with their **median** if it is trained on the "
        "absolute error. The sentence compares each fit with the fit to the same data without "
        "outliers, on average over the nine values of $x$.",
        link_label="Open the absolute error's case in the playground",
    ),
    "slopes": View(
        "Informative gradients",
        "Does a bad answer give a steep slope?",
        slopes,
        guide="Training sees only the slope of the cost, and never its height. Slide z to the far "
        "left, where the answer is sure and wrong, and compare the slopes. Where a slope is "
        "near zero, learning all but stops.",
        notes=r"By the chain rule, $\partial J/\partial z = \partial J/\partial y \cdot "
        r"\partial y/\partial z$. "
        "A sigmoid's own slope, $y(1-y)$, is nearly zero at both ends, whether the answer there is "
        "right or wrong.\n\n"
        r"**Cross-entropy**, or negative log likelihood, is $-t \ln y - (1-t) \ln(1-y)$. Its slope "
        "cancels the sigmoid's:\n\n"
        r"$\left(-\dfrac{t}{y} + \dfrac{1-t}{1-y}\right) y(1-y) = y - t$"
        "\n\nLecture A's slide leaves out the large brackets. Without them the line does not equal "
        "$y - t$.",
    ),
    "race": View(
        "A wrong start",
        "Who recovers from being sure and wrong?",
        race,
        guide="Three neurons start with their answers the wrong way round. Watch them turn, then "
        "make the start more and less sure. The output and the cost have to be chosen as a "
        "pair.",
        notes="Each racer is one neuron with $z = wx + b$. All three start from the same $w$ and "
        "$b = 0$, and take plain gradient descent steps at the same rate. The targets are 0 and 1."
        "\n\nTheir costs are in different units, so the chart scores them all by the mean of "
        "$|y - t|$. The step axis is logarithmic.",
        link_label="Open the sigmoid with squared error in the playground",
    ),
}
