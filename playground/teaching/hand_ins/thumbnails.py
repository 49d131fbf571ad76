"""A small picture of what a run predicts, in the playground's colours and the same way up."""

import io

import numpy as np
from PIL import Image, ImageColor, ImageDraw

from playground.engine.arrays import Array
from playground.engine.outputs import decide
from playground.experiment.problem import Problem
from playground.live.common.color_codes import ColorCoder
from playground.live.common.plane import Extent, Plane, places
from playground.palette import CLASS_COLORS, POSITIVE

SIDE, CELLS = 144, 48  # pixels, and cells along each axis
MOST_POINTS = 500
STRENGTH = 0.55  # of the background's colours, so that the points stand out
HUES = np.array([ImageColor.getrgb(color) for color in CLASS_COLORS])
GREY = "#888888"


def thumbnail(problem: Problem) -> bytes:
    """A PNG. Faint is transparent, so it suits the light and the dark theme."""
    with np.errstate(all="ignore"):  # huge weights may overflow between the points
        picture = _curve(problem) if problem.inputs.shape[1] == 1 else _plane(problem)
    png = io.BytesIO()
    picture.save(png, "png")
    return png.getvalue()


def _plane(problem: Problem) -> Image.Image:
    extent, coder = Plane(problem).extent, ColorCoder(problem)
    Z = np.nan_to_num(problem.network.sums(problem.encoder.encode(extent.grid(CELLS))))
    codes, has_classes = coder(Z)["codes"], bool(problem.points.classes)
    hues = HUES[(decide(Z) if has_classes else codes > 0).astype(int)]
    depths = np.asarray(coder.key()["depths"]).take(abs(codes).astype(int)) * (
        STRENGTH if has_classes else 0.92
    )
    cells = np.column_stack([hues, 255 * depths]).astype(np.uint8).reshape(CELLS, CELLS, 4)
    picture = Image.fromarray(cells).resize((SIDE, SIDE), Image.Resampling.NEAREST)
    if has_classes:
        _dots(picture, _pixels(problem.inputs, extent), [CLASS_COLORS[t] for t in problem.targets])
    return picture


def _curve(problem: Problem) -> Image.Image:
    extent, points = Plane(problem).extent, places(problem.inputs, problem.targets)
    x = np.linspace(extent.left, extent.right, SIDE)[:, None]
    y = np.nan_to_num(problem.model().network.sums(problem.encoder.encode(x))[0])
    picture = Image.new("RGBA", (SIDE, SIDE))
    _dots(picture, _pixels(points, extent), [GREY] * len(points))
    line = _pixels(np.column_stack([x, y]), extent).clip(-SIDE, 2 * SIDE)
    ImageDraw.Draw(picture).line(line.ravel().tolist(), POSITIVE, width=3, joint="curve")
    return picture


def _pixels(points: Array, extent: Extent) -> Array:
    """From the top left corner."""
    size = (extent.right - extent.left, extent.bottom - extent.top)
    return SIDE * (points - (extent.left, extent.top)) / size


def _dots(picture: Image.Image, pixels: Array, colors: list[str]) -> None:
    pen, radius = ImageDraw.Draw(picture), 5 if len(pixels) < 30 else 1.5
    stride = len(pixels) // (MOST_POINTS + 1) + 1
    for (x, y), color in zip(pixels[::stride].tolist(), colors[::stride], strict=True):
        pen.ellipse((x - radius, y - radius, x + radius, y + radius), color)
