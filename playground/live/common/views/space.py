"""The points and a grid as a layer sees them, flattened onto two directions of its space."""

import numpy as np

from playground.engine.arrays import Array
from playground.engine.network import Pass
from playground.live.common.color_codes import ColorCoder
from playground.live.common.plane import Extent, Plane
from playground.live.common.wire import Json

MOST_POINTS = 1_000
MESH, LINE_EVERY = 33, 4  # the grid's lines are every fourth row and column of a mesh
CELLS = 32  # along the background
GRAIN = 1024  # places travel as whole numbers from 0 to this, across the picture


class SpaceView:
    def __init__(self, plane: Plane, coder: ColorCoder) -> None:
        self.problem, self.coder = plane.problem, coder
        self.network = network = plane.problem.network
        mesh = plane.features(MESH).reshape(-1, MESH, MESH)
        lines = np.hstack([mesh[:, ::LINE_EVERY], mesh.swapaxes(1, 2)[:, ::LINE_EVERY]])
        self.grid = lines.reshape(len(mesh), -1)
        if plane.problem.points.image_side:  # a grid over two pixels would say nothing
            self.grid = self.grid[:, :0]
        # The index of each layer that has a space. The inputs come first.
        self.layers = [-1, *(i for i, W in enumerate(network.W[:-1]) if W.size)]
        self._cells = Extent(0, 1, 0, 1).grid(CELLS).T
        self._X_seen: Array | None = None
        self._axes: dict[int, Array] = {}

    def __call__(self, number: int | None) -> Json | None:
        """After the layer with this number: 0 for the inputs, and None for the last one."""
        last = len(self.layers) - 1
        number = last if number is None else min(number, last)
        V = self._values(self.layers[number])
        if not np.isfinite(V).all():
            return None
        count = V.shape[1] - self.grid.shape[1]
        centred = V[:, :count] - V[:, :count].mean(axis=1, keepdims=True)
        spread = centred @ centred.T
        leads = self._leading_directions() if number == last else np.empty((len(V), 0))
        if len(V) <= 2:
            kind, axes = "units", np.eye(len(V), 2)
        else:
            kind = "output" if leads.size else "principal"
            # At first, the picture is turned to lie as the inputs do.
            like = self._axes.get(number)
            if like is None:
                like = centred @ self._X[[0, min(1, len(self._X) - 1)], :count].T
            axes = self._axes[number] = two_directions(spread, leads, like)

        flat = axes.T @ V
        low, high = flat[:, :count].min(axis=1), flat[:, :count].max(axis=1)
        margin = np.where(high > low, 0.1 * (high - low), 1)
        corner, size = (low - margin)[:, None], (high - low + 2 * margin)[:, None]
        places = np.rint(np.clip((flat - corner) / size, -30, 30) * GRAIN).T.astype(np.int16)
        space = {
            "layer": number,
            "units": len(V),
            "axes": kind,
            "extent": np.hstack([corner, corner + size]).ravel().tolist(),
            "share": float(np.trace(axes.T @ spread @ axes) / np.trace(spread))
            if spread.any()
            else 1,
            "stride": self._stride,
            "points": places[:count],
            "grid": places[count:],
            "line_length": MESH,
            "grain": GRAIN,
        }
        if number == last and (len(V) <= 2 or leads.shape[1] <= 2):
            # The prediction depends on these two directions alone, so the background is exact.
            W = self.network.W[-1].astype(float)
            Z = (W[:-1].T @ axes) @ (corner + size * self._cells) + W[-1][:, None]
            space["plane"] = self.coder(Z)
        return space

    def _values(self, layer: int) -> Array:
        """The layer's outputs at the points, and then along the grid."""
        if self._X_seen is not self.problem.X:  # drawing makes a new one
            self._X_seen = X = self.problem.X
            self._stride = -(-X.shape[1] // MOST_POINTS)
            self._X = np.hstack([X[:, :: self._stride], self.grid])
            self._passes = Pass(self.network, self._X.shape[1])
        if layer < 0:
            return self._X
        self._passes.forward(self._X)
        return self._passes.values[layer].V.astype(float)

    def _leading_directions(self) -> Array:
        """All that the prediction depends on: one output's weights, or how the classes' differ."""
        W = self.network.W[-1][:-1].astype(float)
        return W if W.shape[1] == 1 else W[:, 1:] - W[:, :1]


def two_directions(spread: Array, leads: Array, like: Array) -> Array:
    """Two unit vectors at right angles, as near to `like` as they can be, so that nothing flips.

    They span the `leads`. Where those leave a choice, they take the most of the points' spread,
    which alone can hide what a layer has achieved.
    """
    if leads.shape[1] == 1 and leads.any():
        across = leads[:, 0] / np.linalg.norm(leads)
        others = np.linalg.qr(leads, mode="complete").Q[:, 1:]
        up = others @ np.linalg.eigh(others.T @ spread @ others).eigenvectors[:, -1]
        return np.column_stack([across, up if up @ like[:, 1] >= 0 else -up])
    axes = np.linalg.eigh(leads @ leads.T if leads.any() else spread).eigenvectors[:, -2:]
    left, _, right = np.linalg.svd(axes.T @ like)
    return axes @ left @ right
