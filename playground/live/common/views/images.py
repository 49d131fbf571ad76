"""One image on its way through the layers, and a picture for each unit."""

import math
from functools import lru_cache
from typing import Annotated

import numpy as np
from pydantic import AfterValidator, Field

from playground.engine.arrays import HALF, Array
from playground.engine.convolution import Convolution
from playground.engine.layers import Dropout
from playground.engine.network import LayerValues, Pass
from playground.engine.outputs import LINEAR, decide
from playground.errors import InputError
from playground.experiment.data.bundled import DIGIT_SIDE
from playground.experiment.data.handwriting import as_digit
from playground.experiment.problem import Problem
from playground.live.common.color_codes import as_bytes
from playground.live.common.views.fit import FitView
from playground.live.common.wire import Json

MOST_MISTAKES, MOST_STROKE_POINTS = 8, 400
FINEST_MAP = 24  # cells along a tile; the maps of the digits all divide it


def _within_the_limit(strokes: Strokes) -> Strokes:
    if sum(map(len, strokes)) > MOST_STROKE_POINTS:
        raise InputError(f"A drawing can have up to {MOST_STROKE_POINTS} points.")
    return strokes


Along = Annotated[int, Field(ge=0, le=10_000)]
Strokes = Annotated[
    tuple[tuple[tuple[Along, Along], ...], ...],
    Field(max_length=MOST_STROKE_POINTS),
    AfterValidator(_within_the_limit),
]


class ImageView:
    """The image is a point of the data, or what the student has drawn."""

    def __init__(self, problem: Problem, fit: FitView) -> None:
        self.problem, self.fit, self.network = problem, fit, problem.network
        self.side, self.passes = problem.points.image_side, Pass(problem.network, 1)
        self.pixels = problem.points.inputs  # by the points' numbers
        self.darkest = float(np.nanmax(abs(self.pixels))) or 1
        self.layers = [at for at in self.passes.values if not isinstance(at.layer, Dropout)]
        has_filters = isinstance(self.layers[0].layer, Convolution)
        self.map_side = FINEST_MAP if has_filters else self.side

    def __call__(self, index: int, strokes: Strokes) -> Json:
        problem, index = self.problem, min(index, len(self.problem.targets) - 1)
        is_drawn = bool(strokes) and self.side == DIGIT_SIDE
        pixels = _drawn(strokes) if is_drawn else self.pixels[problem.numbers[index]]
        Z = self.passes.forward(problem.encoder.encode(pixels[None]))
        image: Json = {"pixels": self._codes(pixels), "index": None if is_drawn else index}
        if problem.points.classes:
            predicted, mistakes = self.fit.predicted_classes(), self.fit.mistakes()
            image |= {
                "prediction": int(decide(Z)[0]),
                "outputs": self.network.output.function(Z),
                "mistake_count": len(mistakes),
                "mistakes": [
                    {"index": i, "prediction": int(predicted[i]), "pixels": self._codes_of(i)}
                    for i in mistakes[:MOST_MISTAKES].tolist()
                ],
            }
        if isinstance((first := self.layers[0]).layer, Convolution):
            image["filters"] = _each_scaled(first.W[:-1].T)
            image["pooled"] = _scaled_together(first.V) if first.layer.pool > 1 else None
        return image

    def maps(self) -> Array:
        """After a call: the picture of every unit, a row each."""
        return np.vstack([self._enlarged(self._pictures(at)) for at in self.layers])

    def picture(self, layer: int, unit: int) -> Array:
        return self._enlarged(self._pictures(self.passes.values[layer]))[unit]

    def _pictures(self, at: LayerValues) -> Array:
        """A filter's map before pooling, a first layer's weights, or else the unit's one value."""
        if isinstance(at.layer, Convolution):
            return _scaled_together(at.layer.activation.function(at.Z))
        if at is self.layers[0]:
            return _each_scaled(at.W[:-1].T)
        if at is not self.layers[-1]:
            return as_bytes(127 * at.V / max(abs(at.V).max(), 1))
        is_one_probability = len(at.Z) == 1 and self.network.output is not LINEAR
        Y = np.tanh(HALF * at.Z) if is_one_probability else self.network.output.function(at.Z)
        return as_bytes(127 * Y)

    def _enlarged(self, pictures: Array) -> Array:
        side = math.isqrt(pictures.shape[1])
        nearest = np.arange(self.map_side) * side // self.map_side
        return pictures[:, (nearest[:, None] * side + nearest).ravel()]

    def _codes_of(self, index: int) -> Array:
        return self._codes(self.pixels[self.problem.numbers[index]])

    def _codes(self, pixels: Array) -> Array:
        return as_bytes(np.nan_to_num(127 * pixels / self.darkest))


def _scaled_together(values: Array) -> Array:
    return as_bytes(127 * values / (abs(values).max() or 1))


def _each_scaled(rows: Array) -> Array:
    return as_bytes(127 * rows / np.maximum(abs(rows).max(axis=1, keepdims=True), 1e-30))


@lru_cache(maxsize=64)  # every frame asks again
def _drawn(strokes: Strokes) -> Array:
    return as_digit(strokes)
