"""The built-in data sets."""

from collections import ChainMap
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from playground.engine.arrays import Array
from playground.experiment.data import bundled
from playground.experiment.data.points import Points


@dataclass(frozen=True, slots=True)
class Recipe:
    rng: np.random.Generator
    size: int
    noise: float  # a standard deviation: of a point's position, or of its target in regression
    classes: int
    turns: float

    def labels(self, classes: int) -> Array:
        return np.arange(self.size) % classes

    def square(self) -> Array:
        return self.rng.uniform(-1, 1, (self.size, 2))

    def jitter(self, values: Array) -> Array:
        return values + self.rng.normal(0, self.noise, values.shape)


def labelled(inputs: Array, labels: Array) -> Points:
    labels = labels.astype(np.intp)
    return Points(inputs, labels, tuple(map(str, range(labels.max() + 1))), target_name="class")


def polar(radius: Array | float, angle: Array) -> Array:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def spirals(recipe: Recipe) -> Points:
    arm = recipe.labels(recipe.classes)
    along = np.linspace(0, 1, recipe.size)
    angle = 2 * np.pi * (recipe.turns * along + arm / recipe.classes)
    return labelled(recipe.jitter(polar(0.1 + 0.9 * along, angle)), arm)


def two_spirals(recipe: Recipe) -> Points:
    i = np.arange(97)
    arm = polar(6.5 * (104 - i) / 104, i * np.pi / 16)
    return labelled(np.vstack([arm, -arm]), np.repeat([0, 1], 97))


def xor(recipe: Recipe) -> Points:
    return labelled(np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]]), np.array([0, 1, 1, 0]))


def quadrants(recipe: Recipe) -> Points:
    quadrant = recipe.labels(4)
    signs = np.array([[1, 1], [-1, 1], [-1, -1], [1, -1]])[quadrant]
    inputs = signs * recipe.rng.uniform(0.05, 1, signs.shape)
    return labelled(recipe.jitter(inputs), quadrant % 2)


def circles(recipe: Recipe) -> Points:
    inside = recipe.labels(2)
    share = recipe.rng.random(recipe.size)
    radius = np.where(inside, 0.45 * np.sqrt(share), 0.7 + 0.3 * share)
    angle = recipe.rng.uniform(0, 2 * np.pi, recipe.size)
    return labelled(recipe.jitter(polar(radius, angle)), inside)


def moons(recipe: Recipe) -> Points:
    lower = recipe.labels(2)
    upper_moon = polar(2 / 3, recipe.rng.uniform(0, np.pi, recipe.size)) - (1 / 3, 1 / 6)
    return labelled(recipe.jitter(np.where(lower[:, None], -upper_moon, upper_moon)), lower)


def blobs(recipe: Recipe) -> Points:
    blob = recipe.labels(recipe.classes)
    centres = polar(0.7, 2 * np.pi * blob / recipe.classes + np.pi / 5)
    width = min(0.16, 0.6 / recipe.classes)
    return labelled(recipe.jitter(recipe.rng.normal(centres, width)), blob)


def checkerboard(recipe: Recipe) -> Points:
    row, column = np.divmod(recipe.labels(16), 4)
    within = recipe.rng.uniform(0.04, 0.96, (recipe.size, 2))
    inputs = (np.column_stack([column, row]) + within) / 2 - 1
    return labelled(recipe.jitter(inputs), (row + column) % 2)


def surface(height: Callable[[Array, Array], Array]) -> Callable[[Recipe], Points]:
    def sample(recipe: Recipe) -> Points:
        inputs = recipe.square()
        return Points(inputs, recipe.jitter(height(*inputs.T)))

    return sample


def hill_and_hollow(x1: Array, x2: Array) -> Array:
    hill = np.exp(-5 * ((x1 - 0.4) ** 2 + (x2 - 0.4) ** 2))
    return hill - np.exp(-5 * ((x1 + 0.5) ** 2 + (x2 + 0.2) ** 2))


def canvas(recipe: Recipe) -> Points:
    labels = np.arange(recipe.classes)
    return labelled(polar(0.85, 2 * np.pi * (labels / recipe.classes + 5 / 8)).round(2), labels)


@dataclass(frozen=True, slots=True)
class Generator:
    label: str
    description: str
    make: Callable[[Recipe], Points]
    knobs: tuple[str, ...] = ("size", "noise")  # the parts of a recipe that it uses
    usual_classes: int = 2  # 0 for regression
    usual_holdout: float = 0.2
    inputs: int = 2
    image_side: int = 0


# Those of two inputs, which a plane shows whole.
GENERATORS = {
    "spirals": Generator(
        "Spirals",
        "One arm for each class.",
        spirals,
        knobs=("size", "noise", "turns", "classes"),
    ),
    "two-spirals": Generator(
        "Two spirals",
        "Lang and Witbrock's benchmark of 1988: 194 points, three turns.",
        two_spirals,
        knobs=(),
        usual_holdout=0.0,
    ),
    "xor": Generator(
        "XOR, four points",
        "Class 1 where exactly one input is 1.",
        xor,
        knobs=(),
        usual_holdout=0.0,
    ),
    "quadrants": Generator("XOR, quadrants", "Class 1 where the signs differ.", quadrants),
    "circles": Generator("Circles", "A disc inside a ring.", circles),
    "moons": Generator("Moons", "Two interlocking half circles.", moons),
    "blobs": Generator(
        "Blobs",
        "One normal cloud for each class.",
        blobs,
        knobs=("size", "noise", "classes"),
        usual_classes=3,
    ),
    "checkerboard": Generator("Checkerboard", "Four squares by four.", checkerboard),
    "iris": Generator(
        "Iris",
        "Petal length and width, in cm, of Anderson's 150 irises (Fisher, 1936).",
        lambda recipe: bundled.iris_petals(),
        knobs=(),
        usual_classes=3,
    ),
    "hills": Generator(
        "Hill and hollow",
        "Regression: two bell curves, one up and one down.",
        surface(hill_and_hollow),
        usual_classes=0,
    ),
    "waves": Generator(
        "Waves",
        "Regression: t = sin(πx₁) cos(πx₂).",
        surface(lambda x1, x2: np.sin(np.pi * x1) * np.cos(np.pi * x2)),
        usual_classes=0,
    ),
    "canvas": Generator(
        "Draw your own",
        "One point for each class, to which you add by drawing.",
        canvas,
        knobs=("classes",),
        usual_holdout=0.0,
    ),
}
MANY_INPUTS = {
    "iris4": Generator(
        "Iris, four columns",
        "Sepal and petal length and width, in cm, of Anderson's 150 irises (Fisher, 1936).",
        lambda recipe: bundled.iris(),
        knobs=(),
        usual_classes=3,
        inputs=4,
    ),
    "digits": Generator(
        "Digits",
        "1,797 handwritten digits of 8 × 8 pixels (Alpaydin and Kaynak, 1998; UCI, CC BY 4.0).",
        lambda recipe: bundled.digits(),
        knobs=(),
        usual_classes=10,
        inputs=bundled.DIGIT_SIDE**2,
        image_side=bundled.DIGIT_SIDE,
    ),
}
DATA_SETS = ChainMap(MANY_INPUTS, GENERATORS)
