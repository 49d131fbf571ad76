"""A small picture of what a run predicts, in the playground's colours and the same way up."""

import io

import numpy as np
from PIL import Image, ImageColor, ImageDraw

from playground.engine.arrays import Array
from playground.engine.network import PassCache
from playground.engine.outputs import decide
from playground.experiment.problem import Problem
from playground.live.common.color_codes import ColorCoder
from playground.live.common.plane import Plane
from playground.palette import CLASS_COLORS

CELL = 3  # pixels
MOST_POINTS = 500
STRENGTH = 0.55  # of the background's colours, so that the points stand out
# A pixel is one byte, which names a hue and how opaque it is. Such a PNG is the quickest to write.
DEPTHS = 25
PALETTE = bytes(
    value
    for color in CLASS_COLORS
    for depth in range(DEPTHS)
    for value in (*ImageColor.getrgb(color), 255 * depth // (DEPTHS - 1))
)
BLUE, GREY = 1, len(CLASS_COLORS) - 1


class Thumbnails:
    """Of one problem as it trains. Its points are drawn only once."""

    def __init__(self, problem: Problem, side: int = 144) -> None:
        self.problem, self.drawing, self._side = problem, problem.drawing, side
        self._plane, self._coder = Plane(problem), ColorCoder(problem)
        self._passes = PassCache(problem.network)
        self._features = self._plane.features(side // CELL)
        strength = STRENGTH if problem.points.classes else 0.92
        self._depths = np.rint(np.asarray(self._coder.key()["depths"]) * strength * (DEPTHS - 1))
        self._dots = self._draw_dots()

    def png(self) -> bytes:
        """Faint is transparent, so it suits the light and the dark theme."""
        with np.errstate(all="ignore"):  # huge weights may overflow between the points
            Z = np.nan_to_num(self._passes.sums(self._features))
            picture = self._curve(Z) if self._plane.is_curve else self._colours(Z)
        picture.putpalette(PALETTE, "RGBA")
        png = io.BytesIO()
        picture.save(png, "png", compress_level=1)
        return png.getvalue()

    def _colours(self, Z: Array) -> Image.Image:
        codes, cells = self._coder(Z)["codes"], self._side // CELL
        hues = decide(Z) if self.problem.points.classes else codes > 0
        colours = (DEPTHS * hues + self._depths.take(abs(codes))).astype(np.uint8)
        pixels = colours.reshape(cells, cells).repeat(CELL, axis=0).repeat(CELL, axis=1)
        return Image.fromarray(np.where(self._dots, self._dots, pixels))

    def _curve(self, Z: Array) -> Image.Image:
        problem, cells = self.problem, self._side // CELL
        x = self._plane.extent.grid(cells)[:cells, 0]
        y = Z[0, :cells].astype(float) * problem.target_scale + problem.target_center
        line = self._pixels(np.column_stack([x, y])).clip(-self._side, 2 * self._side)
        picture = Image.fromarray(self._dots).copy()
        ImageDraw.Draw(picture).line(line.ravel().tolist(), _opaque(BLUE), width=3, joint="curve")
        return picture

    def _draw_dots(self) -> Array:
        problem, picture = self.problem, Image.new("L", (self._side, self._side))
        if problem.points.classes or self._plane.is_curve:
            inputs = problem.encoder.filled(problem.inputs)
            pixels = self._pixels(self._plane.places(inputs, problem.targets))
            hues = problem.targets.tolist() if problem.points.classes else [GREY] * len(pixels)
            pen, radius = ImageDraw.Draw(picture), self._side / (29 if len(pixels) < 30 else 96)
            stride = len(pixels) // (MOST_POINTS + 1) + 1
            for (x, y), hue in zip(pixels[::stride].tolist(), hues[::stride], strict=True):
                pen.ellipse((x - radius, y - radius, x + radius, y + radius), _opaque(hue))
        return np.asarray(picture)

    def _pixels(self, points: Array) -> Array:
        """From the top left corner."""
        left, right, bottom, top = self._plane.extent
        return self._side * (points - (left, top)) / (right - left, bottom - top)


def _opaque(hue: int) -> int:
    return DEPTHS * hue + DEPTHS - 1
