"""Runs a lesson's view with no browser, and keeps what it showed."""

import re
from importlib import import_module
from typing import NamedTuple
from unittest.mock import patch

import numpy as np
import plotly.graph_objects as go
from streamlit.testing.v1 import AppTest

from playground.files.links import Link, read_link, write_link
from playground.lessons.common.figures.motion import Growing, Moving
from playground.runs.run import Run


class Seen(NamedTuple):
    text: str
    figures: list
    link: Link


def _script(show):
    import streamlit as st

    from playground.shell.address import current, visit

    with visit("lesson"):
        st.session_state["case"] = show()
        assert not current().faults
        assert not current().unread
        current().address = None  # there is no browser to write it in


def views_of(lesson):
    return import_module(f"playground.lessons.{lesson}.views").VIEWS


def module_of(lesson, name):
    return views_of(lesson)[name].show.__module__


def view(lesson, name, **settings):
    app = AppTest.from_function(_script, args=(views_of(lesson)[name].show,), default_timeout=60)
    app.query_params.update({key.replace("_", "-"): str(value) for key, value in settings.items()})
    with patch(f"{module_of(lesson, name)}.charts") as charts:
        app.run()
    assert not app.exception
    text = " ".join(element.value for element in app.markdown)
    assert not re.search(r"\b(nan|inf)\b", text)
    case = app.session_state["case"]
    link = read_link(write_link(case if isinstance(case, Link) else Link(case)))
    return Seen(text, [figure for call in charts.call_args_list for figure in call.args[0]], link)


def last_frame(value):
    if isinstance(value, Moving):
        return last_frame(value.values[-1])
    if isinstance(value, Growing):
        return value.values
    if isinstance(value, dict):
        return {key: last_frame(part) for key, part in value.items() if key != "grab"}
    if isinstance(value, list | tuple):
        return [last_frame(part) for part in value]
    return value.item() if isinstance(value, np.ndarray) and not value.ndim else value


def check_with_plotly(figures):
    """Plotly refuses a property or a value that it does not know."""

    def themed(value, key=""):
        if isinstance(value, dict):
            return {key: themed(part, key) for key, part in value.items()}
        if isinstance(value, list):
            return [themed(part, key) for part in value]
        is_color = key.endswith("color") and isinstance(value, str)
        return "black" if is_color and value in ("ink", "paper") else value

    assert figures
    for figure in map(last_frame, figures):
        go.Figure(themed(figure["data"]), themed(figure["layout"]))


def model_in_playground(link):
    """The network that the playground shows when it has opened this link."""
    run = Run(link.experiment)
    for change in link.changes:
        run.change(change)
    run.train(link.step)
    return run.problem.model()
