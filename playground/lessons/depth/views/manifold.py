"""An autoencoder, and the manifold that it finds."""

import numpy as np

from playground.lessons.common import controls
from playground.lessons.common.charts import Playback, charts
from playground.lessons.common.dragging import moves
from playground.lessons.common.frame import CHART_HEIGHT, TALL_CHART, View, finding
from playground.lessons.common.scene import caption, results_of
from playground.lessons.common.seeds import chosen_seed
from playground.lessons.depth.figures import manifold as figures
from playground.lessons.depth.maths import autoencoder, faces
from playground.lessons.depth.maths.autoencoder import Autoencoder, History
from playground.wording import number, signed, step_captions

SEED = 1  # seed 0 is one of those that end with a twist


def history_of(job: Autoencoder) -> History | None:
    """Shows some of the faces until there is one."""
    history = results_of([job]).get(job)
    if not history:
        caption("The autoencoder is in training.")
        charts([figures.waiting()], "faces", "Four of the faces.", CHART_HEIGHT, 300)
    return history


def training() -> None:
    sizes, hint = {1: "1 number", 2: "2 numbers"}, "The units of the narrow middle layer."
    units, seed = controls.choice("The code", "code", sizes, 2, help=hint), chosen_seed(SEED)
    if history := history_of(Autoencoder(units, seed)):
        pictures = [
            figures.copies(history),
            figures.code_mesh(history),
            figures.error_curve(history),
        ]
        alt = "Faces and their copies, the codes of a lattice of faces, and the error."
        playback = Playback(captions=step_captions(history.steps), seconds=4)
        charts(pictures, "autoencoder", alt, CHART_HEIGHT, 300, playback)
        if units == 1:
            mesh = "One number cannot tell both the turn and the smile."
        elif autoencoder.folds(history.codes[-1]):
            mesh = "The mesh has a twist, so some faces share a code."
        else:
            mesh = "The mesh lies flat: the code has found both turn and smile."
        finding(
            f"{faces.PIXELS} pixels pass through {sizes[units]}. At the end, the copies miss "
            f"**{history.errors[-1]:.1%}** of the variation, and the best linear code "
            f"**{history.flat_error:.0%}**. {mesh}"
        )


def exploring() -> None:
    c1 = controls.slider("Code c₁", "c1", *figures.CODES, 0.7, 0.01)
    c2 = controls.slider("Code c₂", "c2", *figures.CODES, 0.3, 0.01)
    seed = chosen_seed(SEED)
    if history := history_of(Autoencoder(2, seed)):
        picture = history.decode(np.array([[c1], [c2]]))[:, 0]
        match = faces.nearest_face(picture)
        pictures = [
            figures.atlas(history, (c1, c2)),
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


VIEWS = {
    "autoencoder": View(
        "Autoencoder",
        "How few numbers make a face?",
        training,
        guide="This network must copy a picture through a layer of only one or two units. Watch "
        "the copies sharpen, then allow it only one number. To succeed, it has to discover "
        "the ways in which the faces really differ.",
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
    ),
    "manifold": View(
        "Manifold",
        "What lies between two faces?",
        exploring,
        guide="Every point of the map is a code, from which the network draws a face. Drag slowly "
        "across it, and then out past the green edge. Real data often fills only a thin, "
        "smooth surface among all possible inputs.",
        notes=f"""
A picture is a point in a space of {faces.PIXELS} dimensions, and nearly all of that space is noise.
These faces fill only a curved surface of two dimensions, a **manifold**. The *manifold hypothesis*
says that real data often does likewise. Here it is true by construction.

The **decoder**, the autoencoder's second half, turns a code into a picture. Outside the outline it
had no faces to learn from. Each code is rescaled so that true faces span −1 to 1.

A pixel runs from 0 (black) to 1 (white), and the typical difference is the root mean square.
""",
    ),
}
