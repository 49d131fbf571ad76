"""The lesson on stochastic gradients."""

import numpy as np

from playground.engine.schedules import SCHEDULES
from playground.experiment.spec import Experiment, Training
from playground.figures.lessons import stochastic as pictures
from playground.figures.parts import axis
from playground.files.links import Link
from playground.lessons.by_hand import edits_to
from playground.lessons.stochastic import line, order, seeds
from playground.ui import controls
from playground.ui.charts import Playback, charts
from playground.ui.lessons.frame import CHART_HEIGHT, TALL_CHART, View, finding
from playground.wording import listing, number, step_captions

RACE_STEPS, SCHEDULE_STEPS, SCHEDULE_BATCH = 200, 1000, 4
SCHEDULE_FRAMES = np.arange(0, SCHEDULE_STEPS + 1, 2)


def choose_batch(sizes: tuple[int, ...], usual: int, name: str = "k") -> int:
    return controls.stops("Batch size k", name, sizes, usual, help="The examples behind one step.")


def descent(rate: float, k: int, schedule: str = "constant", length: int = 500) -> Training:
    return Training(
        optimizer="sgd", learning_rate=rate, batch_size=k, schedule=schedule, schedule_steps=length
    )


def line_from(start: tuple[float, float], training: Training, seed: int = 0) -> Link:
    return Link(line.experiment(training, seed), edits_to([np.c_[list(start)]]))


def cloud() -> Link:
    with controls.row():
        k = choose_batch(line.BATCH_SIZES, 4)
        w = controls.slider("Slope w", "w", -1.0, 2.0, 0.2, 0.1, format="%.1f")
        b = controls.slider("Bias b", "b", -1.0, 1.0, 0.5, 0.1, format="%.1f")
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
    with controls.row():
        k = choose_batch(line.BATCH_SIZES[1:-1], 16, "middle")
        rate = controls.stops("Learning rate α", "rate", (0.05, 0.1, 0.2, 0.3), 0.1)
        seed = controls.number("Seed", "seed", 0, 999, 0, help="Another order of the examples.")
    sizes = [1, k, line.K]
    walks = {f"k = {size}": line.walk(descent(rate, size), RACE_STEPS, seed) for size in sizes}
    charts(
        [pictures.paths(walks), *pictures.per_step_and_example(walks, sizes, RACE_STEPS)],
        "progress",
        "Three batch sizes: their paths, and their costs against steps and against examples seen",
        CHART_HEIGHT - 5,
        300,
        Playback(captions=step_captions(range(1, RACE_STEPS + 1)), seconds=8),
    )
    bills = [
        f"**{steps * size:,}** with k = {size} ({steps} steps)"
        for size, walk in zip(sizes, walks.values(), strict=True)
        if (steps := walk.steps_to_goal)
    ]
    finding(
        f"Examples needed to reach the goal: {listing(bills)}. Small batches pay with noise: late "
        f"in the run, k = 1 still hovers {number(walks['k = 1'].floor)} above the least cost."
    )
    return line_from(line.START, descent(rate, k), seed)


def schedules() -> Link:
    with controls.row():
        falling = {name: each.label for name, each in SCHEDULES.items() if name != "constant"}
        schedule = controls.menu("Schedule", "schedule", falling, "exponential")
        length = controls.stops(
            "Its time τ, in steps", "tau", (2, 5, 20, 50, 100, 200, 500, 1000), 100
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
        CHART_HEIGHT - 5,
        300,
        Playback(captions=step_captions(SCHEDULE_FRAMES), seconds=9),
    )
    steady, scheduled = (walk.floor for walk in walks.values())
    moral = "Smaller steps average the noise away." if scheduled < steady / 2 else ""
    if scheduled > 2 * steady:
        moral = "The rate fell before the weights had arrived."
    finding(
        f"Over the last {SCHEDULE_STEPS // 4} steps, J averages **{number(steady)}** above its "
        f"least at the constant rate, and **{number(scheduled)}** with the schedule. {moral}"
    )
    return line_from(line.START, trainings[chosen.formula])


def sorted_data() -> Experiment:
    with controls.row():
        k = choose_batch((2, 4, 8, 16, 32), 4, "batch")
        rate = controls.stops("Learning rate α", "alpha", (0.01, 0.03, 0.1, 0.2), 0.1)
        seed = controls.number("Seed", "seed", 0, 999, 0)
    courses = {
        "sorted by x": order.learn(True, k, rate, seed),
        "shuffled": order.learn(False, k, rate, seed),
    }
    charts(
        pictures.courses(courses),
        "order",
        "One network learns from sorted batches and one from shuffled batches; their errors",
        CHART_HEIGHT,
        300,
        Playback(captions=step_captions(range(1, order.STEPS + 1)), seconds=14),
    )
    in_order, shuffled = (course.last_error for course in courses.values())
    moral = " Sorted, the network chases its latest batch and loses the rest." * (
        in_order > 1.5 * shuffled
    )
    finding(
        f"In the last epoch the error is **{number(in_order)}** on sorted data and "
        f"**{number(shuffled)}** on shuffled data.{moral}"
    )
    return order.experiment(k, rate, seed)


def many_seeds() -> Experiment:
    with controls.row():
        units = controls.stops("Hidden units", "units", (1, 2, 3, 4, 6, 8, 16), 2)
        first = controls.number("First seed", "first-seed", 0, 995, 0, step=seeds.SEEDS_AT_ONCE)
    fits = {seed: seeds.attempt(units, seed) for seed in range(first, first + seeds.SEEDS_AT_ONCE)}
    charts(
        pictures.attempts(fits),
        "seeds",
        "The curves that five seeds learn, and their errors against the step",
        CHART_HEIGHT,
        380,
        Playback(captions=step_captions(seeds.STEPS[1:]), seconds=6),
    )
    ends = sorted((float(seeds.errors(fit[-1])), seed) for seed, fit in fits.items())
    (least, best), (most, worst) = ends[0], ends[-1]
    moral = (
        "Chance decides where a run ends." if most - least > 0.005 else "Here it hardly matters."
    )
    finding(
        f"The runs differ only in their seed. Their errors end between **{number(least)}** "
        f"(seed {best}) and **{number(most)}** (seed {worst}). {moral}"
    )
    return seeds.experiment(units, worst)


VIEWS = {
    "cloud": View(
        "Batch gradients",
        "How wrong is the gradient of one batch?",
        cloud,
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
        notes="""
Three runs fit the same line from the same start, at the same rate. The one with $k = 256$ sees
every example at every step: it is plain gradient descent.

The work of a step grows with $k$, so **examples seen** is the fair measure of work. In practice a
computer handles a few dozen examples almost as fast as one, which is why such batches are common.

$J$ is always measured on all the examples, and its least value comes from least squares.
""",
        way_on="Open the middle batch size in the playground",
    ),
    "schedules": View(
        "Schedules",
        "Should the rate fall as training goes on?",
        schedules,
        notes=rf"""
Both runs see the same batches of {SCHEDULE_BATCH}. At a constant rate, the noise keeps the weights
jumping around the minimum. A falling rate lets them settle, unless it falls so soon that they
never get there: try $\tau = 2$.

Lecture A writes the rate of step $n$ as $\alpha_n$, and lecture B as $\eta_t$.
""",
    ),
    "order": View(
        "Sorted data",
        "What if the examples arrive in order?",
        sorted_data,
        notes=f"""
Batches should be **i.i.d.**: drawn independently, and all from the same distribution. Data that
arrives as it happens seldom is. Each batch then pulls the network towards one region, at the cost
of the others. A small rate, or a large batch, softens this.

Both networks have eight tanh units and the same starting weights. They see the same {order.K}
examples equally often, by plain gradient steps. An **epoch** is one pass through all of them. The
noise in the targets leaves an error of about 0.01.
""",
        way_on="Open the shuffled case in the playground",
    ),
    "seeds": View(
        "Seeds",
        "Does every run end in the same place?",
        many_seeds,
        notes="""
The seed decides the starting weights and the order of the examples. Adam trains on batches of 16,
with a falling rate.

Two tanh units can make the bump or the dip, but not both. Each choice is a valley of the cost, and
a run stays in the one that it finds. Spare units open more ways down: try 16.

Lecture B says that stochastic descent reaches a local minimum. The usual proofs promise only a
place where the gradient is zero, and a level curve here may also be a long plateau.
""",
        way_on="Open the worst seed in the playground",
    ),
}
