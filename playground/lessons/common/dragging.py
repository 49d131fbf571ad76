"""Drags on a chart that move sliders, so that the keyboard can do the same."""

from collections.abc import Callable

import numpy as np

from playground.lessons.common import controls
from playground.lessons.common.charts import Gesture


def on_steps(value: float, step: float, most: float) -> float:
    """The nearest stop of a slider that runs from -most to most."""
    return round(float(np.clip(round(value / step) * step, -most, most)), 6) + 0.0


def moves(*names: str, digits: int = 1) -> Callable[[Gesture], None]:
    """The first slider follows the chart's x axis and the second, if there is one, its y axis."""

    def follow(gesture: Gesture) -> None:
        place = [round(value, digits) + 0.0 for value in gesture.path[-1]]  # + 0.0: never -0.0
        controls.put_all(dict(zip(names, place, strict=False)))

    return follow
