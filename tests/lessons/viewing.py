"""Runs a lesson's view with no browser, and keeps what it showed."""

import re
from functools import cache
from importlib import import_module
from types import SimpleNamespace
from typing import NamedTuple
from unittest.mock import patch

import numpy as np
import plotly.graph_objects as go

from playground.files.links import Link, read_link, write_link
from playground.lessons.common.actions import Action, apply
from playground.lessons.common.charts import Gesture
from playground.lessons.common.figures.motion import Growing, Moving
from playground.lessons.common.scene import Scene, draw
from playground.runs.run import Run
from playground.shell.address import Visit


class Seen(NamedTuple):
    text: str
    figures: list
    link: Link | None
    scene: Scene


def views_of(lesson):
    return import_module(f"playground.lessons.{lesson.replace('-', '_')}.views").VIEWS


@cache
def result(job):
    return job.run()


def jobs_done_at_once(done=None):
    """All of a view's jobs, or the first `done` of them, run here and not in the worker."""
    worker = SimpleNamespace(finished=lambda jobs: {job: result(job) for job in jobs[:done]})
    return patch("playground.lessons.common.scene.scheduler", lambda: worker)


def as_texts(settings):
    return {key.replace("_", "-"): str(value) for key, value in settings.items()}


def view(lesson, name, done=None, **settings):
    """As a link with these settings opens it."""
    texts = as_texts(settings)
    visit = Visit(lesson, "", texts, unread=set(texts))
    with jobs_done_at_once(done):
        scene = draw(views_of(lesson)[name], visit)
    assert not visit.faults
    assert not visit.unread
    text = " ".join([scene.caption, scene.finding, scene.formula, scene.beside])
    assert not re.search(r"\b(nan|inf)\b", text)
    link = scene.link and read_link(write_link(scene.link))
    return Seen(text, (scene.charts and scene.charts.figures) or [], link, scene)


def dragged(lesson, name, chart, start, end, **settings):
    """The settings after a drag that takes hold of the grip nearest to `start`."""
    traces = view(lesson, name, **settings).figures[chart]["data"]
    grips = next(trace for trace in traces if "grab" in trace)
    grabbed = int(np.nanargmin(np.hypot(grips["x"] - start[0], grips["y"] - start[1])))
    texts, gesture = as_texts(settings), Gesture(chart=chart, path=[end], grabbed=grabbed)
    apply(Action(gesture=gesture), views_of(lesson)[name], texts)
    return texts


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
    return run_in_playground(link).problem.model()


def run_in_playground(link):
    """As the playground shows it when it has opened this link."""
    run = Run(link.experiment)
    for change in link.changes:
        run.change(change)
    run.train(link.step)
    return run
