"""A convolutional network against a dense one, on small pictures of shapes."""

import numpy as np

from playground.lessons.beyond_dense import figures
from playground.lessons.beyond_dense.maths import shapes
from playground.lessons.beyond_dense.maths.shapes import SHAPES, SHIFT
from playground.lessons.common import controls
from playground.lessons.common.charts import Gesture, Playback, charts
from playground.lessons.common.frame import CHART_HEIGHT, TALL_CHART, View, finding
from playground.lessons.common.scene import predict
from playground.lessons.common.seeds import chosen_seed
from playground.wording import step_captions

REGIONS = {"middle": "In the middle", "left": "On the left", "anywhere": "Anywhere"}
PICTURES = 64


def filters() -> None:
    names = {name: name.capitalize() for name in SHAPES}
    shape = controls.choice("Shape", "shape", names, "square")
    across = controls.slider("Shift across", "across", -SHIFT, SHIFT, 2, 1)
    up = controls.slider("Shift up", "up", -SHIFT, SHIFT, 1, 1)
    seed = chosen_seed()

    def shift(gesture: Gesture) -> None:
        x, y = np.clip(gesture.path[-1], -SHIFT, SHIFT).round().astype(int).tolist()
        controls.put_all({"across": x, "up": y})

    picture = shapes.one_picture(shape, across, up)
    networks = {k: shapes.trained(k, "middle", PICTURES, seed).network for k in figures.KINDS}
    said = {kind: network.predict(picture)[:, 0] for kind, network in networks.items()}
    pictures = [
        figures.image(picture),
        figures.filters_and_maps(*shapes.filters_and_maps(networks["convolutional"], picture)),
        figures.verdicts(said),
    ]
    alt = "A shape, each filter with its feature map, and what two networks take the shape for."
    charts(pictures, "filters", alt, TALL_CHART, 300, on_gesture=shift)
    right = list(SHAPES).index(shape)
    finding(
        "Both networks learnt from shapes in the middle only. The convolutional one gives "
        f"“{shape}” **{said['convolutional'][right]:.0%}** at every shift; here the dense one "
        f"gives it **{said['dense'][right]:.0%}**."
    )


def shifted() -> None:
    region = controls.choice("Training shapes lie", "region", REGIONS, "left")
    count = controls.stops("Training pictures", "pictures", [16, 64, 256, 1024], 256, slow=True)
    seed = chosen_seed()
    outcomes = {kind: shapes.trained(kind, region, count, seed, 24) for kind in shapes.HIDDEN}
    pictures = [figures.some_pictures(shapes.training_set(region, count, seed)[0])]
    for kind, outcome in outcomes.items():
        title = f"{kind.capitalize()}: accuracy by place"
        pictures.append(figures.accuracy_by_place(outcome.by_place, region, title))
    dense, convolutional = outcomes.values()
    alt = "Some training pictures, and each network's accuracy at every place of the shape."
    playback = Playback(captions=step_captions(dense.steps), seconds=2)
    charts(pictures, "shifted", alt, CHART_HEIGHT, 300, playback)
    finding(
        f"With {dense.network.w.size:,} parameters, the dense network ends with "
        f"{dense.training_accuracy:.0%} of the training pictures right, and "
        f"**{dense.fresh_accuracy:.0%}** of fresh ones. With {convolutional.network.w.size}, the "
        f"convolutional one has {convolutional.training_accuracy:.0%} and "
        f"**{convolutional.fresh_accuracy:.0%}**."
    )
    bands = ["Under 50%", "50% to 90%", "Over 90%"]
    predict(
        f"A dense network learns {count} pictures whose shapes lie {REGIONS[region].lower()}. How "
        "many fresh pictures will it get right, with shapes in any place?",
        bands,
        bands[(dense.fresh_accuracy >= 0.5) + (dense.fresh_accuracy > 0.9)],
    )


VIEWS = {
    "filters": View(
        "Filters",
        "What does a convolution see?",
        filters,
        guide="A filter is one small set of weights that is slid over the whole picture. Drag the "
        "shape, and watch the feature maps and both networks' answers. Networks for images "
        "are built on this sharing of weights.",
        notes="""
A **filter** is one unit with 3 × 3 weights (blue is positive, orange negative) and a bias. It is
applied to every patch of the picture, and its ReLU outputs form a **feature map**, white where the
patch suits the filter. As is usual in networks, the filter is not flipped first.

**Pooling** keeps each map's largest value, and a fully connected layer names the shape from those
eight numbers. Sharing the weights makes the maps move with the shape; pooling then forgets where it
was. Larger networks pool small blocks, and stack many such layers.

Each filter is coloured on a scale of its own, and the maps share one.
The dense network has a hidden layer of 32 ReLUs, each with a weight for every pixel.
""",
    ),
    "shifted": View(
        "Shifted shapes",
        "Is a shape known in a new place?",
        shifted,
        guide="Two networks learn shapes in one region, and are tested everywhere. Compare the "
        "maps inside and outside the outline, then give both more pictures. What is built "
        "into a network need not be learnt from data.",
        notes=f"""
Both networks take {shapes.STEPS} steps of Adam on the same pictures. Each square of a map is the
accuracy on {len(SHAPES) * shapes.COPIES} fresh pictures with the shape at that place. Guessing
gets 25%.

A dense network must learn each shape again at every place, so it needs many more pictures. A
convolution has it built in that place does not matter. That helps only where it is true: this
network could never say *where* a shape is.
""",
    ),
}
