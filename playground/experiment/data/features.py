"""From a point in the data's own units to the numbers that enter the network."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from playground.engine.arrays import Array
from playground.experiment.data.points import Categories, Points

# "x3" is the third input. "x3=0" is 1 where that input holds its first category, and else 0.
OF_ONE_INPUT = re.compile(r"x([1-9][0-9]{0,2})(?:=(0|[1-9][0-9]{0,2}))?")
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
ROUNDING = 1e-13  # values that differ by no more than this share of their size are one value


@dataclass(frozen=True, slots=True)
class Feature:
    label: str  # an input has one name on the pages, whether it is scaled or not
    function: Callable[[Array], Array]  # of U, the standardised inputs × points
    inputs_needed: int = 2


class Features(dict[str, Feature]):
    """Lists the features of the first two inputs. Those of further ones follow from their names."""

    def __missing__(self, name: str) -> Feature:
        if not (match := OF_ONE_INPUT.fullmatch(name)):
            raise KeyError(name)
        number, label = int(match[1]), "x" + match[1].translate(SUBSCRIPTS)
        if match[2] is None:
            return Feature(label, lambda U: U[number - 1], number)
        return Feature(f"{label} = {match[2]}", lambda U: U[number - 1] == int(match[2]), number)


FEATURES = Features(
    {
        "x1": Feature("x₁", lambda U: U[0], 1),
        "x2": Feature("x₂", lambda U: U[1]),
        "x1^2": Feature("x₁²", lambda U: U[0] * U[0], 1),
        "x2^2": Feature("x₂²", lambda U: U[1] * U[1]),
        "x1*x2": Feature("x₁x₂", lambda U: U[0] * U[1]),
        "sin(pi*x1)": Feature("sin πx₁", lambda U: np.sin(np.pi * U[0]), 1),
        "sin(pi*x2)": Feature("sin πx₂", lambda U: np.sin(np.pi * U[1])),
    }
)


def usual_features(input_count: int, categories: Categories = ()) -> tuple[str, ...]:
    """Each input as it is. Three or more categories have no order, so each gets a feature."""
    names: list[str] = []
    for number, own in enumerate(categories or [()] * input_count, start=1):
        names += [f"x{number}={k}" for k in range(len(own))] if len(own) > 2 else [f"x{number}"]
    return tuple(names)


@dataclass(frozen=True)
class Encoder:
    """Fills in missing inputs, standardises them, u = (x - center) / scale, and computes features.

    An input of text is given as the index of its category, and a missing input as NaN.
    """

    center: tuple[float, ...]
    scale: tuple[float, ...]
    features: tuple[str, ...]
    categories: Categories = ()
    fill: tuple[float, ...] = ()  # empty if the data lacks no input

    @classmethod
    def fitted_to(
        cls, points: Points, rows: Array, features: tuple[str, ...], scaling: bool = True
    ) -> Encoder:
        """To the chosen rows alone, so that nothing is learned from held-out points."""
        inputs, fill = points.inputs[rows], ()
        if np.isnan(points.inputs).any():
            fill = tuple(typical_values(inputs, points.categories).tolist())
            inputs = np.where(np.isnan(inputs), fill, inputs)
        center, scale = np.zeros(inputs.shape[1]), np.ones(inputs.shape[1])
        if scaling and points.image_side:  # all pixels alike, or a filter would see another image
            center[:], scale[:] = inputs.mean(), spread(inputs.ravel())
        elif scaling:
            center, scale = inputs.mean(axis=0), spread(inputs)
            unordered = [i for i, own in enumerate(points.categories) if len(own) > 2]
            center[unordered], scale[unordered] = 0, 1
        return cls(tuple(center.tolist()), tuple(scale.tolist()), features, points.categories, fill)

    def filled(self, inputs: Array) -> Array:
        return np.where(np.isnan(inputs), self.fill, inputs) if self.fill else inputs

    def standardise(self, inputs: Array) -> Array:
        center, scale = self._arrays
        U = self.filled(inputs) - center
        U /= scale
        return U

    def encode(self, inputs: Array) -> Array:
        """X (features × points) for `inputs` (points × inputs)."""
        U = self.standardise(inputs).T
        if self._is_plain:
            return U
        return np.array([FEATURES[name].function(U) for name in self.features], float)

    @cached_property
    def _arrays(self) -> tuple[Array, Array]:
        return np.array(self.center, float), np.array(self.scale, float)

    @cached_property
    def _is_plain(self) -> bool:
        return self.features == usual_features(len(self.center))


def spread(values: Array) -> Array:
    """The standard deviation of each column, or 1 where a column does not vary."""
    deviation, low, high = values.std(axis=0), values.min(axis=0), values.max(axis=0)
    return np.where((high - low > ROUNDING * abs(high)) & (deviation > 0), deviation, 1.0)


def typical_values(inputs: Array, categories: Categories = ()) -> Array:
    """Each column's median, or its commonest category. Missing values do not count."""
    typical = np.zeros(inputs.shape[1])
    for i, column in enumerate(inputs.T):
        present = column[~np.isnan(column)]
        if len(present) and categories and categories[i]:
            typical[i] = np.bincount(present.astype(np.intp)).argmax()
        elif len(present):
            typical[i] = np.median(present)
    return typical
