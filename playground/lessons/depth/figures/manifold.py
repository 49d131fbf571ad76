"""An autoencoder's copies and codes, and the faces that its decoder draws."""

import numpy as np

from playground.engine.arrays import Array
from playground.lessons.common.figures.mosaic import album, mosaic, photograph, wall
from playground.lessons.common.figures.motion import Growing, Moving
from playground.lessons.common.figures.parts import GREEN, HELD_OUT, PINK, Json, axis, figure, guide
from playground.lessons.common.figures.series import dots, line, log_axis
from playground.lessons.depth.maths.autoencoder import EXAMPLES, MESH, STEPS, History
from playground.lessons.depth.maths.faces import SIDE, lattice

CODES = (-1.2, 1.2)
ATLAS = 7  # faces along each side
NAMES = ("code c₁", "code c₂")


def originals() -> Array:
    return lattice(MESH)[1][:, EXAMPLES].T.reshape(-1, SIDE, SIDE)


def waiting() -> Json:
    return album(originals()[None], "Some of the faces")


def copies(history: History) -> Json:
    made = history.copies.swapaxes(1, 2).reshape(len(history.steps), -1, SIDE, SIDE)
    tiles = np.stack(np.broadcast_arrays(originals(), made), axis=1)
    return album(tiles, "Faces, and their copies below")


def threads(codes: Array) -> Moving:
    """The rows of each frame as one line with gaps."""
    with_gaps = np.pad(codes, [(0, 0), (0, 0), (0, 1)], constant_values=np.nan)
    return Moving(with_gaps.reshape(len(codes), -1))


def code_mesh(history: History) -> Json:
    """A code of one unit is drawn against the true smile, which leaves room to see it."""
    c1, *others = history.codes.swapaxes(0, 1)
    up = others[0] if others else np.broadcast_to(lattice(MESH)[0][1].reshape(MESH, -1), c1.shape)
    same_turn = threads(c1.swapaxes(1, 2)), threads(up.swapaxes(1, 2))
    return figure(
        [
            line(threads(c1), threads(up), GREEN, "same smile", width=1.8),
            line(*same_turn, PINK, "same turn", "dot", width=1.8),
        ],
        "The codes of fresh faces",
        xaxis=axis(NAMES[0], range=(c1.min() - 0.1, c1.max() + 0.1), showgrid=False),
        yaxis=axis(
            NAMES[1] if others else "true smile",
            range=(up.min() - 0.1, up.max() + 0.1),
            showgrid=False,
        ),
    )


def error_curve(history: History) -> Json:
    steps = Growing(np.array(history.steps))
    return figure(
        [
            line(steps, Growing(history.errors), HELD_OUT, "autoencoder", "dash"),
            guide("best linear code", "dot", [0, STEPS], [history.flat_error] * 2),
        ],
        "Error on fresh faces",
        xaxis=axis("step", range=(0, STEPS)),
        yaxis=log_axis("share of the variation missed", 0.005, 1.5),
    )


def atlas(history: History, code: tuple[float, float]) -> Json:
    """Each face is what the decoder makes of the code at its centre."""
    centres = np.linspace(*CODES, 2 * ATLAS + 1)[1::2]
    places = np.reshape(np.meshgrid(centres, centres[::-1]), (2, -1))
    tiles = history.decode(places).T.reshape(ATLAS, ATLAS, SIDE, SIDE)
    mesh = history.mesh()
    edge = np.hstack([mesh[:, 0], mesh[:, :, -1], mesh[:, -1, ::-1], mesh[:, ::-1, 0]])
    traces = [
        photograph(mosaic(tiles), CODES, CODES),
        line(edge[0], edge[1], GREEN, "the edge of the true faces' codes", width=4),
        dots([code[0]], [code[1]], PINK, "your code", size=16, line={"color": "#fff", "width": 2})
        | {"cliponaxis": False},
    ]
    title = "Drag over the codes"
    return wall(traces, CODES, CODES, title, axis(NAMES[0]), axis(NAMES[1])) | {"pointer": "point"}


def portrait(picture: Array, title: str) -> Json:
    return album(picture.reshape(1, 1, SIDE, SIDE), title)
