"""Batches and rates on a straight line, whose true gradient and least cost are known."""

import numpy as np

from playground.engine.schedules import SCHEDULES
from playground.experiment.spec import Training
from playground.files.links import Link
from playground.lessons.common import controls
from playground.lessons.common.charts import Playback, charts
from playground.lessons.common.figures.parts import axis
from playground.lessons.common.frame import CHART_HEIGHT, TALL_CHART, View, finding
from playground.lessons.common.maths.by_hand import edits_to
from playground.lessons.common.scene import predict
from playground.lessons.common.seeds import chosen_seed
from playground.lessons.stochastic import figures as pictures
from playground.lessons.stochastic.maths import line
from playground.lessons.stochastic.views.settings import choose_batch
from playground.wording import counted, listing, number, step_captions

RACE_STEPS, SCHEDULE_STEPS, SCHEDULE_BATCH = 200, 1000, 4
SCHEDULE_FRAMES = np.arange(0, SCHEDULE_STEPS + 1, 2)


def descent(rate: float, k: int, schedule: str = "constant", length: int = 500) -> Training:
    return Training(
        optimizer="sgd", learning_rate=rate, batch_size=k, schedule=schedule, schedule_steps=length
    )


def line_from(start: tuple[float, float], training: Training, seed: int = 0, step: int = 0) -> Link:
    return Link(line.experiment(training, seed), edits_to([np.c_[list(start)]]), step)


def cloud() -> Link:
    k = choose_batch(line.BATCH_SIZES, 4)
    w = controls.slider("Slope w", "w", -1.0, 2.0, 0.2, 0.1)
    b = controls.slider("Bias b", "b", -1.0, 1.0, 0.5, 0.1)
    controls.shortcut("Go near the minimum", {"w": round(float(line.BEST[0]), 1), "b": 0.0})
    clouds = line.clouds(w, b)
    chosen = clouds[k]
    charts(
        [
            pictures.one_batch(w, b, chosen),
            pictures.gradient_cloud(chosen, clouds[1]),
            pictures.scatter_by_size(clouds, k),
        ],
        "cloud",
        "A line and its examples, the cloud of batch gradients, and its width against k",
        TALL_CHART,
        300,
    )
    length = number(float(chosen.truth @ chosen.truth) ** 0.5)
    if k == line.K:
        finding(
            f"A batch of all {k} examples gives the true gradient, of length {length}, every time."
        )
    else:
        finding(
            f"The true gradient has length {length}. Batches of {k} typically miss it by "
            f"**{number(chosen.scatter)}**, and **{chosen.share_uphill:.0%}** of them would step "
            "uphill."
        )
    return line_from((w, b), descent(0.1, k))


def per_example() -> Link:
    k = choose_batch(line.BATCH_SIZES[1:-1], 16, "middle")
    rate = controls.stops("Learning rate α", "rate", (0.05, 0.1, 0.2, 0.3), 0.1)
    seed = chosen_seed()
    sizes = [1, k, line.K]
    walks = {f"k = {size}": line.walk(descent(rate, size), RACE_STEPS, seed) for size in sizes}
    charts(
        [pictures.paths(walks), *pictures.per_step_and_example(walks, sizes, RACE_STEPS)],
        "progress",
        "Three batch sizes: their paths, and their costs against steps and against examples seen",
        CHART_HEIGHT,
        300,
        Playback(captions=step_captions(range(1, RACE_STEPS + 1)), seconds=8),
    )
    bills = [
        f"**{steps * size:,}** with k = {size} ({counted(steps, 'step')})"
        for size, walk in zip(sizes, walks.values(), strict=True)
        if (steps := walk.steps_to_goal)
    ]
    finding(
        f"Examples needed to reach the goal: {listing(bills)}. Small batches pay with noise: late "
        f"in the run, k = 1 still hovers {number(walks['k = 1'].floor)} above the least cost."
    )
    work = {
        name: (walk.steps_to_goal or np.inf) * size
        for size, (name, walk) in zip(sizes, walks.items(), strict=True)
    }
    question = "Three runs differ only in their batch size k. Which will have looked at the fewest "
    predict(
        question + "examples when it reaches the goal?", [*work], min(work, key=work.__getitem__)
    )
    step = walks[f"k = {k}"].steps_to_goal or RACE_STEPS
    return line_from(line.START, descent(rate, k), seed, step)


def schedules() -> Link:
    falling = {name: each.label for name, each in SCHEDULES.items() if name != "constant"}
    schedule = controls.menu("Schedule", "schedule", falling, "exponential")
    length = controls.stops(
        "Its time τ, in steps",
        "tau",
        (2, 5, 20, 50, 100, 200, 500, 1000),
        100,
        help="The smaller τ is, the sooner the rate falls.",
    )
    rate = controls.stops("First rate α", "first-rate", (0.02, 0.05, 0.1, 0.2, 0.5), 0.2)
    chosen = SCHEDULES[schedule]
    trainings = {
        "constant rate": descent(rate, SCHEDULE_BATCH),
        chosen.formula: descent(rate, SCHEDULE_BATCH, schedule, length),
    }
    walks = {name: line.walk(training, SCHEDULE_STEPS) for name, training in trainings.items()}
    costs = pictures.progress(walks, [1, 1], "The cost", axis("step n", range=(0, SCHEDULE_STEPS)))
    charts(
        [
            pictures.rates(trainings, SCHEDULE_STEPS),
            pictures.latest_steps(walks, SCHEDULE_FRAMES),
            costs,
        ],
        "schedules",
        "A constant and a scheduled rate, the paths near the minimum, and the costs",
        CHART_HEIGHT,
        300,
        Playback(captions=step_captions(SCHEDULE_FRAMES), seconds=9),
    )
    steady, scheduled = (walk.floor for walk in walks.values())
    moral = "Smaller steps average the noise away." if scheduled < steady / 2 else ""
    if walks[chosen.formula].excess.min() > 2 * steady:
        moral = "The rate fell before the weights had arrived."
    finding(
        f"Over the last {SCHEDULE_STEPS // 4} steps, J averages **{number(steady)}** above its "
        f"least at the constant rate, and **{number(scheduled)}** with the schedule. {moral}"
    )
    return line_from(line.START, trainings[chosen.formula], step=SCHEDULE_STEPS)


VIEWS = {
    "cloud": View(
        "Batch gradients",
        "How wrong is the gradient of one batch?",
        cloud,
        guide="To save work, training estimates the gradient from a small batch of examples. "
        "Slide k up and watch the cloud of estimates, then go near the minimum. This noise "
        "is the price of cheap steps.",
        notes=r"""
The true gradient is the mean over all $K$ examples. A batch of $k$ gives an estimate that is right
on average. The arrow runs from zero to the true gradient.

- The **typical distance** is the root mean square. Theory gives
  $\frac{s}{\sqrt k} \sqrt{\frac{K - k}{K - 1}}$, where $s$ is that of single examples. So while
  $k \ll K$, four times the work only halves the noise.
- A batch would step **uphill** if its gradient is more than 90° from the true one. Near the
  minimum the true gradient vanishes, but the noise does not.
- Lecture B's stochastic step is the case $k = 1$. Both axes of the data are standardised.
""",
    ),
    "progress": View(
        "Steps or examples",
        "Many rough steps, or a few exact ones?",
        per_example,
        guide="Small batches make cheap, noisy steps, and large batches make costly, exact ones. "
        "Compare the same three runs per step and per example. Which of them looks best "
        "depends on what you count.",
        notes="""
Three runs fit the same line from the same start, at the same rate. The one with $k = 256$ sees
every example at every step: it is plain gradient descent.

The work of a step grows with $k$, so **examples seen** is the fair measure of work. In practice a
computer handles a few dozen examples almost as fast as one, which is why such batches are common.

$J$ is always measured on all the examples, and its least value comes from least squares.
""",
        link_label="Open the middle batch size in the playground",
    ),
    "schedules": View(
        "Schedules",
        "Should the rate fall as training goes on?",
        schedules,
        guide="With noisy batches, the weights never quite come to rest. Watch the latest steps "
        "of both runs, then slide τ down until the rate falls too soon. A schedule trades "
        "early speed against late precision.",
        notes=rf"""
Both runs see the same batches of {SCHEDULE_BATCH}. At a constant rate, the noise keeps the weights
jumping around the minimum. A falling rate lets them settle, unless it falls so soon that they
never get there: try the exponential schedule with $\tau = 2$.

Lecture A writes the rate of step $n$ as $\alpha_n$, and lecture B as $\eta_t$.
""",
    ),
}
