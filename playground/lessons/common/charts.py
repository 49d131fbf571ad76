"""A grid of Plotly charts that change in place, play frames and take the pointer.

`st.plotly_chart` is remounted at every change, so it blinks.
"""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from pydantic import Field

from playground.experiment.validation import Record
from playground.lessons.common.figures.parts import Json
from playground.lessons.common.scene import current_scene


class Playback(Record):
    """One bar under the grid plays every `Moving` and `Growing` value in it."""

    captions: Sequence[str]  # one a frame, such as "step 120"
    seconds: float = 5
    # "play" starts at once, unless the student's system asks for less motion; then it is "end".
    opens: Literal["play", "start", "end"] = "play"


class Gesture(Record):
    """What the student did on a figure that has a "pointer", in the units of its x and y axes.

    "pointer": "point" reports a press and every move after it, "stroke" the whole path at its end.
    "handles" is like "point", but only for a press near a point of the trace with "grab".
    """

    chart: int = Field(ge=0)
    path: list[tuple[float, float]] = Field(min_length=1, max_length=2_000)
    # Of the trace with "grab": True, the point that was nearest to the press. With "grab": "near",
    # it is None unless the press was within a fingertip of that point.
    grabbed: int | None = Field(ge=0)


class Charts(NamedTuple):
    figures: list[Json] | None
    name: str
    alt: str
    height: int
    least_width: int
    playback: Playback | None
    on_gesture: Callable[[Gesture], None] | None


def charts(
    figures: list[Json] | None,
    name: str,
    alt: str,
    height: int,
    least_width: int,
    playback: Playback | None = None,
    on_gesture: Callable[[Gesture], None] | None = None,
) -> None:
    """The charts share the room that the screen has left. None dims and keeps the last ones.

    `name` is for downloaded files. On a narrow screen they wrap, and each is `height` pixels tall.
    A figure with "span": 2 takes two places in a row, where there is room.
    """
    current_scene().charts = Charts(figures, name, alt, height, least_width, playback, on_gesture)
