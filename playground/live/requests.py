"""What a page may ask of the live core."""

from typing import Annotated, Any, Literal

from pydantic import Base64Bytes, Field

from playground.experiment import limits
from playground.experiment.drawing import Drawing
from playground.experiment.exercise import Exercise
from playground.experiment.validation import Record
from playground.runs.changes import Step

MOST_FRAMES, MOST_FRAMES_PER_SECOND = 60, 60
Coordinate = Annotated[float, Field(ge=-1e31, le=1e31)]
Index = Annotated[int, Field(ge=0)]


class Simple(Record):
    kind: Literal[
        "hello",
        "show",
        "step",
        "reset",
        "new-weights",
        "undo",
        "redo",
        "start-again",
        "forget-table",
    ]


class Play(Record):
    kind: Literal["play"]
    frames: int = Field(ge=1, le=MOST_FRAMES)
    steps_per_frame: int | None = Field(ge=1, le=10_000)  # None: as many as there is time for
    frames_per_second: float = Field(MOST_FRAMES_PER_SECOND, gt=0, le=MOST_FRAMES_PER_SECOND)
    missed: int = Field(0, ge=0, le=MOST_FRAMES)  # frames for which the screen stood still
    stop_when_converged: bool = True
    until: Step = limits.STEPS


class Configure(Record):
    """A change to the experiment, which starts a new run."""

    kind: Literal["configure"]
    patch: dict[str, Any]
    label: str = Field(max_length=80)  # what Undo will offer to undo
    sliding: bool = False  # one of many from a slider, to be undone together


class Retune(Record):
    kind: Literal["tune"]
    patch: dict[str, Any]


class SetWeight(Record):
    kind: Literal["edit"]
    layer: Index
    row: Index
    unit: Index
    value: float


class LoadPreset(Record):
    kind: Literal["preset"]
    name: str


class Open(Record):
    kind: Literal["open"]
    content: Base64Bytes
    what: Literal["model", "link", "table"] = "model"
    # For the page's own record of a run that the server has lost: the step that was shown.
    lost_at: Step | None = None


class Columns(Record):
    """How to read the table that was opened. What is not given is guessed."""

    kind: Literal["columns"]
    inputs: list[str] | None = Field(default=None, min_length=1, max_length=2)
    target: str | None = None
    task: Literal["classification", "regression"] | None = None
    decimal_mark: Literal[".", ","] | None = None
    use: bool = False  # else only a preview


class Stroke(Record):
    kind: Literal["draw"]
    drawing: Drawing
    is_new: bool = True  # else the stroke goes on, and Undo takes back all of it


class SetExercise(Record):
    kind: Literal["exercise"]
    exercise: Exercise | None


class Share(Record):
    kind: Literal["share"]
    page: str = Field(max_length=500)  # as the browser sees it, so a proxy changes nothing
    what: Literal["start", "step", "exercise"]


class Export(Record):
    kind: Literal["export"]
    what: Literal["model", "curves"]


class View(Record):
    unit: tuple[Index, Index] | None = None  # layer and unit
    probe: tuple[Coordinate, Coordinate] | None = None
    sharp: bool = False


class Request(Record):
    """The server trains ahead of the screen, so every request names the step that it means."""

    session: str | None = Field(default=None, max_length=64)
    scene: int | None = None  # the scene that the page already has
    step: Step | None = None  # None: wherever the run stands
    cut: bool = False  # no later step was ever shown
    view: View = View()
    command: Annotated[
        Simple
        | Play
        | Configure
        | Retune
        | SetWeight
        | Stroke
        | LoadPreset
        | Open
        | Columns
        | Export
        | SetExercise
        | Share,
        Field(discriminator="kind"),
    ]
