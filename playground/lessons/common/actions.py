"""What a student does to a view: moving a control, or a gesture on a chart."""

from pydantic import Field

from playground.errors import InputError
from playground.experiment.validation import Record
from playground.lessons.common.charts import Gesture
from playground.lessons.common.scene import View, draw
from playground.shell.address import MOST_SETTINGS, Text, Visit, reading


class Action(Record):
    number: int = 0  # it rises, so that an action that is sent twice is applied once
    settings: dict[Text, Text] = Field(default={}, max_length=MOST_SETTINGS)
    gesture: Gesture | None = None


def apply(action: Action, view: View, texts: dict[str, str]) -> None:
    """Changes the settings in `texts`."""
    if len(texts | action.settings) > MOST_SETTINGS:
        raise InputError(f"A page keeps at most {MOST_SETTINGS} settings.")
    texts |= action.settings
    if action.gesture:
        visit = Visit("", "", texts)
        charts = draw(view, visit).charts
        if charts and charts.on_gesture:
            with reading(visit):
                charts.on_gesture(action.gesture)
