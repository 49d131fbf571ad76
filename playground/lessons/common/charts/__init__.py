"""A grid of Plotly charts that change in place, play frames and take the pointer.

`st.plotly_chart` is remounted at every change, so it blinks.
"""

from base64 import b64encode
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Literal

import numpy as np
import plotly
import streamlit as st
from pydantic import Field
from pydantic_core import to_json

from playground.experiment.validation import Record, validated
from playground.lessons.common.figures.motion import Growing, Moving
from playground.lessons.common.figures.parts import Json
from playground.shell.modules import loader, served

WEB = Path(__file__).with_name("web")
PLOTLY_FOLDER = Path(plotly.__file__).with_name("package_data")


class Playback(Record):
    """One bar under the grid plays every `Moving` and `Growing` value in it."""

    captions: Sequence[str]  # one a frame, such as "step 120"
    seconds: float = 5
    # "play" starts at once, unless the student's system asks for less motion; then it is "end".
    opens: Literal["play", "start", "end"] = "play"


class Gesture(Record):
    """What the student did on a figure that has a "pointer", in the units of its x and y axes.

    "pointer": "point" reports a press and every move after it, "stroke" the whole path at its end.
    """

    chart: int
    path: list[tuple[float, float]] = Field(min_length=1, max_length=2_000)
    # If a trace has "grab": True, its point that was nearest to the press.
    grabbed: int | None = Field(ge=0)


def charts(
    figures: list[Json] | None,
    key: str,
    alt: str,
    height: int,
    least_width: int,
    playback: Playback | None = None,
    on_gesture: Callable[[Gesture], None] | None = None,
) -> None:
    """As many charts to a row as `least_width` allows. None dims and keeps the last ones.

    A figure with "span": 2 takes two places in a row, where there is room.
    """

    def pass_on() -> None:
        if on_gesture and (gesture := st.session_state[key].gesture):
            on_gesture(validated(Gesture, gesture))

    # Plotly's own styles and its tooltips do not reach into a shadow root.
    grid = st.components.v2.component("charts", js=loader(WEB), isolate_styles=False)
    data = {
        "library": f"component/{served(PLOTLY_FOLDER)}/plotly.min.js",
        "figures": None if figures is None else list(map(_as_json, figures)),
        "playback": playback and playback.model_dump(),
        "alt": alt,
        "height": height,
        "leastWidth": least_width,
    }
    grid(key=key, data=data, on_gesture_change=pass_on)


def _as_json(figure: Json) -> str:
    return to_json(figure, fallback=_encoded, inf_nan_mode="null").decode()


def _encoded(value: object) -> object:
    """Arrays of numbers travel as float32, in which NaN leaves a gap."""
    if isinstance(value, Moving):
        return {"$moving": value.values}
    if isinstance(value, Growing):
        return {"$growing": value.values}
    array = np.asarray(value)
    if array.dtype.kind == "O":
        raise TypeError(f"A figure cannot hold a {type(value).__name__}.")
    if array.dtype.kind == "U" or not array.ndim:
        return array.tolist()
    with np.errstate(over="ignore"):
        return {"$array": b64encode(array.astype("<f4").tobytes()).decode(), "shape": array.shape}
