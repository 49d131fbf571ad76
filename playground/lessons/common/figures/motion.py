"""Parts of a figure that change from frame to frame. The browser plays them; nothing is resent.

Quickest are the x, y and text of scatter traces that name their `mode`, the z of a map with a fixed
scale, and the x, y and z of 3-D scatter traces in a scene whose three ranges are fixed. Anything
else, such as an axis's range, redraws its whole chart in each frame that changes it.
"""

from typing import Any


class Varying:
    def __init__(self, values: Any) -> None:
        self.values = values


class Moving(Varying):
    """Stands for any value of a trace or a layout. Frame k shows `values[k]`."""


class Growing(Varying):
    """Stands for a trace's x, y or z. The first frame shows one of the values, and the last all."""
