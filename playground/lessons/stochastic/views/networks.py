"""What the order of the examples, and the seed, do to a network."""

from playground.files.links import Link
from playground.lessons.common import controls
from playground.lessons.common.charts import Playback, charts
from playground.lessons.common.frame import CHART_HEIGHT, View, finding
from playground.lessons.common.scene import predict
from playground.lessons.common.seeds import chosen_seed
from playground.lessons.stochastic import figures as pictures
from playground.lessons.stochastic.maths import order, seeds
from playground.lessons.stochastic.views.settings import choose_batch
from playground.wording import number, step_captions


def sorted_data() -> Link:
    k = choose_batch((2, 4, 8, 16, 32), 4, "batch")
    rate = controls.stops("Learning rate α", "alpha", (0.01, 0.03, 0.1, 0.2), 0.1)
    seed = chosen_seed()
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
    outcomes = ["Sorted does better", "About the same", "Shuffled does better"]
    predict(
        "Two networks see the same examples equally often. One gets them sorted by x, and the "
        "other shuffled. How will their errors compare?",
        outcomes,
        outcomes[1 + (in_order > 1.5 * shuffled) - (shuffled > 1.5 * in_order)],
    )
    return Link(order.experiment(k, rate, seed), step=order.STEPS)


def many_seeds() -> Link:
    units = controls.stops("Hidden units", "units", (1, 2, 3, 4, 6, 8, 16), 2, slow=True)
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
    return Link(seeds.experiment(units, worst), step=int(seeds.STEPS[-1]))


VIEWS = {
    "order": View(
        "Sorted data",
        "What if the examples arrive in order?",
        sorted_data,
        guide="Each step sees only its own batch. Watch the black points move along each curve, "
        "and see what happens to the rest of the fit. Then lower the learning rate, or "
        "enlarge the batch.",
        notes=f"""
Batches should be **i.i.d.**: drawn independently, and all from the same distribution. Data that
arrives as it happens seldom is. Each batch then pulls the network towards one region, at the cost
of the others. A small rate, or a large batch, softens this.

Both networks have eight tanh units and the same starting weights. They see the same {order.K}
examples equally often, by plain gradient steps. An **epoch** is one pass through all of them. The
noise in the targets leaves an error of about 0.01.
""",
        link_label="Open the shuffled case in the playground",
    ),
    "seeds": View(
        "Seeds",
        "Does every run end in the same place?",
        many_seeds,
        guide="These five runs differ only in their random numbers. See where each one ends, then "
        "slide the number of units up. It shows why a result from a single run should not "
        "be trusted.",
        notes="""
The seed decides the starting weights and the order of the examples. Adam trains on batches of 16,
with a falling rate.

Two tanh units can make the bump or the dip, but not both. Each choice is a valley of the cost, and
a run stays in the one that it finds. Spare units open more ways down: try 16.

Lecture B says that stochastic descent reaches a local minimum. The usual proofs promise only a
place where the gradient is zero, and a level curve here may also be a long plateau.
""",
        link_label="Open the worst seed in the playground",
    ),
}
