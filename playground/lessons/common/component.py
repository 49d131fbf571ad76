"""Puts a view's scene on a Streamlit page, and applies what the student does to it."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import plotly
import streamlit as st
from pydantic import Field

from playground.errors import InputError
from playground.experiment.validation import Record, validated
from playground.lessons.common.actions import Action, apply
from playground.lessons.common.encoding import encoded
from playground.lessons.common.figures.parts import Json
from playground.lessons.common.formulas import as_html
from playground.lessons.common.redraws import SHOWN_VIEWS
from playground.lessons.common.scene import Scene, View, draw
from playground.shell import computing
from playground.shell.address import Text, Visit
from playground.shell.modules import loader, served

WEB = Path(__file__).with_name("web")
PLOTLY_FOLDER = Path(plotly.__file__).with_name("package_data")
KEY, APPLIED = "scene", "applied_action"


class Sent(Record):
    """Every action that the page has not yet seen applied."""

    scene: Text
    actions: list[Action] = Field(max_length=100)


def show_scene(
    name: str,
    view: View,
    visit: Visit,
    on_change: Callable[[], None] = lambda: None,
    skip_prediction: dict[str, str] | None = None,
    slide: Json | None = None,
    on_slide: Callable[[object], None] = lambda number: None,
) -> Scene:
    """The view is `name` of the lesson `visit.page`, and its settings are in `visit.texts`.

    `skip_prediction`: the settings that record that it was asked, or None not to ask.
    `slide`: the `number` and `count` of slides, in a presentation.
    """
    address = f"{visit.page}/{name}"
    SHOWN_VIEWS[address] = view
    scene_id = f"{address}/{slide['number']}" if slide else address
    scene = draw(view, visit)
    if computing.order(scene.jobs, scene.jobs_done) > scene.jobs_done:
        scene = draw(view, visit)
    is_running = computing.is_running(scene.jobs, scene.jobs_done)

    def apply_actions() -> None:
        with suppress(InputError):
            sent = validated(Sent, _sent("actions"))
            for action in sent.actions if sent.scene == scene_id else []:
                if action.number > st.session_state.get(APPLIED, 0):
                    st.session_state[APPLIED] = action.number
                    apply(action, view, visit.texts)
            visit.faults.clear()
            on_change()

    def change_slide() -> None:
        if (number := _sent("slide")) is not None:
            on_slide(number)

    progress = {"done": scene.jobs_done, "count": len(scene.jobs), "isRunning": is_running}
    data = {
        "library": f"component/{served(PLOTLY_FOLDER)}/plotly.min.js",
        "id": scene_id,
        "view": address,
        "texts": visit.texts,
        "applied": st.session_state.get(APPLIED, 0),
        "scene": encoded(scene),
        "guide": "" if slide else as_html(view.guide),
        "prediction": scene.prediction and scene.prediction._asdict(),
        "skipPrediction": skip_prediction,
        "progress": progress | {"csv": scene.csv} if scene.jobs else None,
        "slide": slide,
    }
    # Plotly's own styles and its tooltips do not reach into a shadow root.
    component = st.components.v2.component("scene", js=loader(WEB), isolate_styles=False)
    component(
        key=KEY,
        data=data,
        on_actions_change=apply_actions,
        on_stop_change=lambda: computing.set_stopped(scene.jobs),
        on_resume_change=lambda: computing.set_stopped(()),
        on_slide_change=change_slide,
    )
    with st.container(key="polling"):
        if is_running:
            computing.rerun_on_news(scene.jobs, scene.jobs_done)
    return scene


def _sent(name: str) -> object:
    """None if the student has left the page: Streamlit may call its callbacks even then."""
    return st.session_state.get(KEY, {}).get(name)
