"""Deep against wide, and a deep network's features and gradients by layer."""

import numpy as np

from playground.engine.activations import ACTIVATIONS
from playground.engine.initializers import INITIALIZERS
from playground.experiment.data.generators import DATA_SETS
from playground.files.links import Link
from playground.lessons.common import controls
from playground.lessons.common.charts import Playback, charts
from playground.lessons.common.formulas import percent
from playground.lessons.common.frame import CHART_HEIGHT, TALL_CHART, View, finding
from playground.lessons.common.scene import caption, predict, results_of
from playground.lessons.common.seeds import chosen_seed
from playground.lessons.depth.figures import layers as figures
from playground.lessons.depth.maths import by_layer, contest, digits
from playground.lessons.depth.maths.contest import Entry
from playground.wording import listing, number, step_captions

SEEDS = 5
DATA = {"spirals": "Spirals", "checkerboard": "Checkerboard"}
STARTS = {name: INITIALIZERS[name].label for name in ("glorot", "he", "small")}
STARTS_MEAN = (
    "All are random. Glorot's are sized to keep a signal's strength through tanh layers, and He's "
    "through ReLU layers."
)


def deep_or_wide() -> Link | None:
    data = controls.choice("Data", "data", DATA, "spirals")
    depths = {depth: f"{depth} layers" for depth in contest.DEEP}
    deep = contest.DEEP[controls.choice("The deep network", "deep", depths, 3)]
    shapes = {"wide": contest.wide_rival(deep), "deep": deep}
    jobs = [Entry(data, widths, seed) for seed in range(SEEDS) for widths in shapes.values()]
    finished, points = results_of(jobs), contest.DATA[data].points()
    is_complete = len(finished) == len(jobs)
    caption(
        f"One layer of {shapes['wide'][0]} tanh units against {len(deep)} layers of {deep[0]}. "
        f"The maps show each one's median seed{'' if is_complete else ' so far'}."
    )
    pictures, scores, middles = [], {}, {}
    for name, widths in shapes.items():
        results = [result for entry, result in finished.items() if entry.widths == widths]
        scores[name] = [result.accuracy for result in results]
        middles[name] = middle = contest.median(results)
        title = f"{name.capitalize()}: {contest.parameters(widths)} parameters"
        pictures.append(figures.decision(points, middle.model() if middle else None, title))
    alt = "What the wide and the deep network make of the plane, and each seed's accuracy."
    charts([*pictures, figures.accuracies(scores)], "deep-or-wide", alt, CHART_HEIGHT, 300)

    question = (
        "A wide and a deep network have about as many parameters. Which will be more accurate?"
    )
    outcomes, shallow, deeper = (
        ["The wide one", "About the same", "The deep one"],
        *middles.values(),
    )
    if not (is_complete and shallow and deeper):
        predict(question, outcomes, None)
        return None
    lead = deeper.accuracy - shallow.accuracy
    predict(question, outcomes, outcomes[1 + (lead > 0.01) - (lead < -0.01)])
    finding(verdict(scores["wide"], scores["deep"]))
    return Link(deeper.experiment, step=contest.STEPS)


def verdict(wide: list[float], deep: list[float]) -> str:
    wins = np.greater.outer(deep, wide)
    return (
        f"The median held-out accuracy is **{percent(np.median(wide))}** for the wide network "
        f"and **{percent(np.median(deep))}** for the deep one. Of the {wins.size} ways to pair a "
        f"deep seed with a wide one, the deep seed is ahead in {wins.sum()}."
    )


def features() -> Link:
    choices = {"digits": "Digits"} | DATA | {"circles": "Circles"}
    data = controls.choice("Data", "data", choices, "digits")
    moments = {False: "At the start", True: "Trained"}
    is_trained = controls.choice("Weights", "trained", moments, True)
    seed = chosen_seed()
    return of_digits(seed, is_trained) if data == "digits" else of_a_plane(data, seed, is_trained)


def of_digits(seed: int, is_trained: bool) -> Link:
    experiment, steps = digits.experiment(seed), digits.STEPS * is_trained
    found = digits.hierarchy(experiment, steps)
    alt = "The pieces of handwritten digits that each hidden unit responds to most, layer by layer."
    pictures = [figures.best_patches(found.pictures), figures.specificity(found.same_digit)]
    charts(pictures, "features", alt, CHART_HEIGHT - 80, 300)
    fields = listing(f"{field} × {field}" for field in digits.FIELDS)
    shares = listing(f"**{share:.0%}**" for share in found.same_digit.mean(axis=1))
    finding(
        f"From layer 1 to 3, a unit sees {fields} pixels. Of its {digits.BEST} best patches, on "
        f"average {shares} are from one class of digit. The network reads "
        f"{percent(found.held_out_accuracy)} of the held-out digits right."
    )
    return Link(experiment, step=steps)


def of_a_plane(data: str, seed: int, is_trained: bool) -> Link:
    experiment = by_layer.feature_experiment(data, seed)
    maps, crossings = by_layer.features(experiment, by_layer.FEATURE_STEPS * is_trained)
    alt = "The output of every hidden unit, and how often it changes sign, layer by layer."
    pictures = [figures.feature_maps(maps), figures.complexity(crossings)]
    charts(pictures, "features", alt, TALL_CHART, 300)
    means = listing(f"**{mean:.1f}**" for mean in crossings.mean(axis=1))
    finding(
        "A unit of layer 1 can only split the plane in two; later units combine those before. "
        f"From layer 1 to 4, the mean number of sign changes along a line is {means}."
    )
    return Link(experiment, step=by_layer.FEATURE_STEPS * is_trained)


def gradients() -> Link:
    depth = controls.slider("Hidden layers", "layers", 2, 8, 8, 1)
    start = controls.choice("Starting weights", "init", STARTS, "glorot", help=STARTS_MEAN)
    seed = chosen_seed()
    cases = {
        name: by_layer.gradient_experiment(name, depth, start, seed) for name in figures.STYLES
    }
    measured = {name: by_layer.gradients(case) for name, case in cases.items()}
    pictures = [figures.gradient_sizes(measured), figures.costs(measured)]
    alt = "The size of the gradient in each layer, and the cost, for three activations."
    playback = Playback(captions=step_captions(by_layer.GRADIENT_STEPS), seconds=3, opens="start")
    charts(pictures, "gradients", alt, CHART_HEIGHT, 340, playback)
    ratios = listing(
        f"**{number(gradients.first_over_last)}** with {ACTIVATIONS[name].label}"
        for name, gradients in measured.items()
    )
    ends = listing(f"{gradients.costs[-1]:.2f}" for gradients in measured.values())
    finding(
        f"At step 0, the gradient in layer 1 divided by that in layer {depth} is {ratios}. "
        f"Their costs end at {ends}."
    )
    weakest = min(measured, key=lambda name: measured[name].first_over_last)
    predict(
        f"On its way back, the gradient passes through {depth} layers. With which activation does "
        "the least of it reach layer 1?",
        [ACTIVATIONS[name].label for name in measured],
        ACTIVATIONS[weakest].label,
    )
    return Link(cases["sigmoid"], step=by_layer.GRADIENT_STEPS[-1])


VIEWS = {
    "deep-or-wide": View(
        "Deep or wide",
        "Is one layer the best use of weights?",
        deep_or_wide,
        guide="The same number of weights can make one wide layer, or several narrow ones. "
        "Compare the two maps, and then every seed's score, since one run can be "
        "lucky. Try the checkerboard too: the answer may depend on the data.",
        notes=f"""
One wide layer can represent any continuous function, but it need not be the easiest way to learn
it. Here the wide network has at least as many parameters as the deep one.

Each run is {contest.STEPS:,} steps of Adam on batches of {contest.BATCH}. No one rate suits both
shapes, so every seed tries {listing(contest.RATES)} and keeps the run with the lowest *training*
cost. Accuracy is measured on held-out points. The maps show the median seed, and only some points.

This measures what training reaches in that time, not what each network could represent. How much
depth pays depends on the data: try the checkerboard.
""",
        link_label="Open the deep network's median seed in the playground",
    ),
    "features": View(
        "Features",
        "What does each layer add?",
        features,
        guide="Each small picture shows what one hidden unit responds to. Read them from the "
        "bottom row upwards, then switch to the starting weights, and to the spirals. Later "
        "layers build their features out of those of earlier ones.",
        notes=f"""
**Digits.** Two layers of 3 × 3 filters and one dense layer take {digits.STEPS} steps of Adam. For
each unit we find the {digits.BEST} images in which its sum z gets highest, cut out the patch that
it sees there, and show their mean. A larger patch tells more about the digit even before training,
so compare the two. {DATA_SETS["digits"].description}

**Other data.** Four layers of eight tanh units take {by_layer.FEATURE_STEPS} steps of Adam. Each
small map covers the input plane from −1 to 1. It is blue where the unit's output is positive, and
orange where it is negative.

To measure a map, we walk along each of its rows and columns and count the changes of sign. In
layer 1 there is at most one. Intricate features are learnt, and only where the data calls for
them: look at the start, and at the circles.

Networks for photographs learn such a hierarchy too: edges, then parts, then objects. In lecture A's
table, the winning ImageNet network grows from 8 layers in 2012 to 152 in 2015.
""",
    ),
    "gradients": View(
        "Gradients",
        "Does the gradient reach layer 1?",
        gradients,
        guide="A layer learns only if the gradient gets back to it. Slide the number of layers, "
        "and watch the left end of each line; then press Play to see what training "
        "achieves. This trouble held deep networks back for years.",
        notes=r"""
On its way back, the gradient is multiplied at every layer by the weights and by $\sigma'(z)$. A
sigmoid's slope is at most ¼. That of tanh, $1 - \tanh^2 z$, reaches 1, and a ReLU's is 1 wherever
it fires. (Lecture B's $(1 - \tanh z)^2$ is a slip.) Small weights shrink the gradient under any
activation.

The size shown is the root mean square of $\partial J / \partial w$ over a layer's weights. Each
layer has 16 units, the data is the circles, and training is plain gradient descent. A cost of
0.69, or $\ln 2$, is that of guessing.
""",
        link_label="Open the sigmoid network in the playground",
    ),
}
