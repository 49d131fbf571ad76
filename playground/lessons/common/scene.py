"""A view is a function of its settings. What it asks to show is collected in a `Scene`.

Nothing here needs a page, so the same function serves Streamlit and the redraws during a drag.
"""

from collections.abc import Callable, Mapping, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from playground.background.worker import Job
from playground.experiment.spec import Experiment
from playground.files.links import Link
from playground.shell.address import Visit, reading
from playground.shell.computing import scheduler

if TYPE_CHECKING:
    from playground.lessons.common.charts import Charts


@dataclass(frozen=True, slots=True)
class View:
    label: str
    question: str
    # Declares the controls, the picture and the finding. Returns the case on the screen, if the
    # playground can run that very case.
    show: Callable[[], Experiment | Link | None]
    # Markdown, a click away: the method, and where we depart from a slide and why.
    # The rarer words of terms.py are explained in the views whose question or notes use them.
    notes: str = ""
    link_label: str = "Open this case in the playground"
    guide: str = ""  # what to try and why it matters, without giving the answer away


@dataclass(slots=True)
class Control:
    kind: str
    label: str
    name: str = ""
    value: Any = None
    options: Mapping[Any, str] = field(default_factory=dict)
    details: dict[str, Any] = field(default_factory=dict)
    children: list[Control] = field(default_factory=list)  # of a drawer


class Prediction(NamedTuple):
    question: str
    options: Sequence[str]
    right: str | None


@dataclass(slots=True)
class Scene:
    controls: list[Control] = field(default_factory=list)
    drawer: Control | None = None  # the one that is being filled
    charts: Charts | None = None
    caption: str = ""
    finding: str = ""
    refusal: str = ""
    formula: str = ""  # HTML, under the charts
    beside: str = ""  # HTML, next to the charts
    prediction: Prediction | None = None
    jobs: Sequence[Any] = ()
    jobs_done: int = 0
    csv: str | None = None
    link: Link | None = None


_SCENE = ContextVar[Scene | None]("scene", default=None)


def draw(view: View, visit: Visit) -> Scene:
    scene = Scene()
    token = _SCENE.set(scene)
    try:
        with reading(visit):
            case = view.show()
    finally:
        _SCENE.reset(token)
    scene.link = Link(case) if isinstance(case, Experiment) else case
    return scene


def is_in_view() -> bool:
    return _SCENE.get() is not None


def current_scene() -> Scene:
    if scene := _SCENE.get():
        return scene
    raise RuntimeError("This can be called only while a lesson's view is drawn.")


def finding(sentence: str) -> None:
    """What the picture shows. Build it from the numbers, so that it holds for any setting."""
    current_scene().finding = sentence


def caption(sentence: str) -> None:
    """A line above the charts, which says what they show."""
    current_scene().caption = sentence


def formula(html: str) -> None:
    current_scene().formula = html


def beside(*html: str) -> None:
    current_scene().beside += "".join(html)


def predict(question: str, options: Sequence[str], right: str | None) -> None:
    """Asked before the picture is shown. Compute `right`; it is None while jobs are missing."""
    assert right is None or right in options
    current_scene().prediction = Prediction(question, options, right)


def results_of[J: Job[Any]](jobs: Sequence[J]) -> dict[J, Any]:
    """Those that are in so far. The page orders the others, and redraws as they arrive."""
    scene, finished = current_scene(), scheduler().finished(jobs)
    scene.jobs, scene.jobs_done = jobs, len(finished)
    return finished
