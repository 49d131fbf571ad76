"""An autoencoder, and the manifold that it finds."""

import numpy as np
import streamlit as st

from playground.experiment.sources import GeneratedData
from playground.experiment.spec import DenseLayer, Experiment
from playground.lessons.common import controls
from playground.lessons.common.charts import Playback, charts
from playground.lessons.common.dragging import moves
from playground.lessons.common.frame import CHART_HEIGHT, TALL_CHART, View, finding
from playground.lessons.common.seeds import chosen_seed
from playground.lessons.depth.figures import manifold as figures
from playground.lessons.depth.maths import autoencoder, faces
from playground.lessons.depth.maths.autoencoder import Autoencoder, Story
from playground.shell.computing import scheduler, watch
from playground.wording import number, signed, step_captions

BOTTLENECK = Experiment(
    data=GeneratedData(name="spirals"),
    layers=(DenseLayer(units=16), DenseLayer(units=2, activation="linear"), DenseLayer(units=16)),
)
SEED = 1  # seed 0 is one of those that end with a twist
LINK_LABEL = "Open a related case in the playground: a layer of two units"


def story_of(job: Autoencoder) -> Story | None:
    """Shows progress until there is one."""

    def show_faces(finished: dict[Autoencoder, Story], is_running: bool) -> None:
        charts([figures.waiting()], "faces", "Four of the faces.", CHART_HEIGHT, 300)

    if story := scheduler().finished([job]).get(job):
        return story
    place = st.empty()
    with place.container():
        watch("The autoencoder is in training.", [job], show_faces)
    if story := scheduler().finished([job]).get(job):  # it was quick
        place.empty()
    return story


def training() -> Experiment:
    with controls.row():
        sizes, hint = {1: "1 number", 2: "2 numbers"}, "The units of the narrow middle layer."
        units, seed = controls.choice("The code", "code", sizes, 2, help=hint), chosen_seed(SEED)
    if story := story_of(Autoencoder(units, seed)):
        pictures = [figures.copies(story), figures.code_mesh(story), figures.error_curve(story)]
        alt = "Faces and their copies, the codes of a lattice of faces, and the error."
        playback = Playback(captions=step_captions(story.steps), seconds=4)
        charts(pictures, "autoencoder", alt, CHART_HEIGHT, 300, playback)
        if units == 1:
            mesh = "One number cannot tell both the turn and the smile."
        elif autoencoder.folds(story.codes[-1]):
            mesh = "The mesh has a twist, so some faces share a code."
        else:
            mesh = "The mesh lies flat: the code has found both turn and smile."
        finding(
            f"{faces.PIXELS} pixels pass through {sizes[units]}. At the end, the copies miss "
            f"**{story.errors[-1]:.1%}** of the variation, and the best linear code "
            f"**{story.flat_error:.0%}**. {mesh}"
        )
    return BOTTLENECK


def exploring() -> Experiment:
    with controls.row():
        c1 = controls.slider("Code c₁", "c1", *figures.CODES, 0.7, 0.01)
        c2 = controls.slider("Code c₂", "c2", *figures.CODES, 0.3, 0.01)
        seed = chosen_seed(SEED)
    if story := story_of(Autoencoder(2, seed)):
        picture = story.decode(np.array([[c1], [c2]]))[:, 0]
        match = faces.nearest_face(picture)
        pictures = [
            figures.atlas(story, (c1, c2)),
            figures.portrait(picture, "What the decoder draws"),
            figures.portrait(match.picture, "The nearest true face"),
        ]
        alt = "A map of decoded faces, the face for the chosen code, and the nearest true face."
        charts(pictures, "manifold", alt, TALL_CHART, 300, on_gesture=moves("c1", "c2", digits=2))
        finding(
            f"The decoder's pixels typically differ by **{number(match.distance)}** from the "
            f"nearest true face (turn {signed(match.turn)}, smile {signed(match.smile)}). Random "
            f"pixels differ from theirs by **{number(faces.distance_of_noise())}**."
        )
    return BOTTLENECK


VIEWS = {
    "autoencoder": View(
        "Autoencoder",
        "How few numbers make a face?",
        training,
        notes=f"""
An **autoencoder** is trained to give back its own input through a narrow layer, the **code**. This
one has layers of {faces.PIXELS}, {autoencoder.HIDDEN}, 1 or 2, {autoencoder.HIDDEN} and
{faces.PIXELS} units. Its hidden units are ReLUs, and its code is linear.

A formula draws each face from two numbers, its turn and its smile. The network sees only the pixels
of {autoencoder.FACES} faces. Its code need not line up with turn and smile: any warped copy of them
serves as well, and each seed finds another. About one seed in five gets stuck with a twist in it.

The error is the squared error over that of always drawing the mean face. The best linear code
(principal components) does badly because the surface of faces is curved. Lecture A cites a
*variational* autoencoder; ours is the plain kind.
""",
        link_label=LINK_LABEL,
    ),
    "manifold": View(
        "Manifold",
        "What lies between two faces?",
        exploring,
        notes=f"""
A picture is a point in a space of {faces.PIXELS} dimensions, and nearly all of that space is noise.
These faces fill only a curved surface of two dimensions, a **manifold**. The *manifold hypothesis*
says that real data often does likewise. Here it is true by construction.

The **decoder**, the autoencoder's second half, turns a code into a picture. Outside the outline it
had no faces to learn from. Each code is rescaled so that true faces span −1 to 1.

A pixel runs from 0 (black) to 1 (white), and the typical difference is the root mean square.
""",
        link_label=LINK_LABEL,
    ),
}
