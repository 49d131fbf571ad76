"""A disc inside a ring, on its way into a hidden space of two units and one of three."""

import numpy as np

from playground.engine.arrays import Array
from playground.experiment.data.generators import polar
from playground.lessons.common.figures.motion import Moving
from playground.lessons.common.figures.parts import GREEN, GREY, Json, figure
from playground.lessons.common.figures.plane import class_points, plane
from playground.lessons.common.maths.replay import Replay
from playground.lessons.warping.figures.spaces import HIDDEN, INPUTS, mesh, warped
from playground.lessons.warping.maths import morph, spaces

FRAMES = 45
CAPTIONS = ["the input, laid flat", *["on the way"] * (FRAMES - 1), "the hidden outputs"]


def _circles() -> Array:
    """X (2 × points) along circles about the origin, each ended by NaN."""
    turn = np.append(np.linspace(0, 2 * np.pi, 80), np.nan)
    return np.vstack([polar(radius, turn) for radius in np.linspace(0.3, 2.1, 7)]).T


CIRCLES = _circles()


def _lifted(run: Replay, X: Array) -> Array:
    """Frames from the input, shrunk to fit the hidden space, to the hidden outputs."""
    V = spaces(run.networks[-1], X)[-1]
    flat = np.pad(X / INPUTS[1], ((0, len(V) - 2), (0, 0)))
    return morph([flat, V], FRAMES)


def in_the_plane(run: Replay) -> Json:
    output = np.zeros((FRAMES + 1, 3))
    output[-1] = run.networks[-1].W[-1][:, 0]
    points = _lifted(run, run.problem.X)
    traces = warped(_lifted(run, CIRCLES), points, run.problem.targets, Moving(output))
    return plane(traces, HIDDEN, HIDDEN, "Two units, and a line", ("v₁", "v₂"))


def in_space(run: Replay) -> Json:
    V, labels = _lifted(run, run.problem.X), run.problem.targets
    W = run.networks[-1].W[-1][:, 0]
    unit_W = W / np.linalg.norm(W[:3])
    normal, offset = unit_W[:3], unit_W[3]
    points = [
        trace
        | {"z": Moving(V[:, 2, labels == label])}
        | {"marker": trace["marker"] | {"size": 3.5, "line": {}}}
        for label, trace in enumerate(class_points(Moving(V), labels))
    ]
    circles = mesh(_lifted(run, CIRCLES)) | {"line": {"color": GREY, "width": 2}}
    traces = [trace | {"type": "scatter3d"} for trace in (circles, *points)]
    scene: Json = {
        f"{name}axis": {"title": {"text": text}, "range": HIDDEN, "tickvals": (-1, 0, 1)}
        for name, text in zip("xyz", ("v₁", "v₂", "v₃"), strict=True)
    }
    scene |= {"aspectmode": "cube", "camera": _nearly_edge_on(normal, offset)}
    title, margin = "Three units, and a plane: drag to turn", {"l": 0, "r": 0, "t": 28, "b": 0}
    return figure([*traces, _cut(normal, offset)], title, scene=scene, margin=margin)


def _nearly_edge_on(normal: Array, offset: float) -> Json:
    """From just above the output's plane, so that both its sides show. The cube's side is 1."""
    sideways = np.cross(normal, (0, 0, 1))
    height = 0.2 * np.sign(normal[2]) - offset / np.ptp(HIDDEN)
    eye = 2.45 * sideways / np.linalg.norm(sideways) + height * normal
    return {"eye": dict(zip("xyz", eye.tolist(), strict=True)), "center": {"z": -0.15}}


def _cut(normal: Array, offset: float) -> Json:
    """The plane normal·v + offset = 0, in the last frame. The scene's edges cut it to size."""
    across, up = np.linalg.svd([normal])[2][1:]
    x, y, z = (3 * np.array([across, up, -across, -up]) - offset * normal).T
    triangles = {"i": [0, 0], "j": [1, 2], "k": [2, 3]}
    style = {"color": GREEN, "opacity": Moving([0] * FRAMES + [0.45]), "hoverinfo": "skip"}
    return {"type": "mesh3d", "x": x, "y": y, "z": z, **triangles, **style}
