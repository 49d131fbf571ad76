"""What only the playground may ask of the server."""

from typing import Annotated, Any, Literal

from pydantic import Base64Bytes, Field

from playground.experiment import limits
from playground.experiment.drawing import Drawing
from playground.experiment.exercise import Exercise
from playground.experiment.validation import Record
from playground.files.links.views import View
from playground.live.common.frames import FrameOptions
from playground.live.common.requests import CommonCommand, Index, Request


class Simple(Record):
    kind: Literal["new-weights", "start-again", "forget-table"]


class Configure(Record):
    """A change to the experiment, which starts a new run."""

    kind: Literal["configure"]
    patch: dict[str, Any]
    label: str = Field(max_length=80)  # what Undo will offer to undo


class TuneTraining(Record):
    kind: Literal["tune"]
    patch: dict[str, Any]


class EditWeight(Record):
    kind: Literal["edit"]
    layer: Index
    row: Index
    unit: Index
    value: float


class DrawPoints(Record):
    kind: Literal["draw"]
    drawing: Drawing


class OpenTable(Record):
    kind: Literal["table"]
    content: Base64Bytes


class Columns(Record):
    """How to read the table that was opened. What is not given is guessed."""

    kind: Literal["columns"]
    inputs: list[str] | None = Field(default=None, min_length=1, max_length=limits.INPUTS)
    target: str | None = None
    task: Literal["classification", "regression"] | None = None
    decimal_mark: Literal[".", ","] | None = None
    use: bool = False  # else only a preview


class SetExercise(Record):
    kind: Literal["exercise"]
    exercise: Exercise | None
    keeps_start: bool = False  # else the settings as they are now become the exercise's start


class Share(Record):
    kind: Literal["share"]
    page: str = Field(max_length=500)  # as the browser sees it, so a proxy changes nothing
    what: Literal["start", "step", "exercise"]
    shown: View = View()


class Export(Record):
    kind: Literal["export"]
    what: Literal["model", "curves", "exercise", "numpy", "torch", "html"]


class TrainRequest(Request):
    view: FrameOptions = FrameOptions()
    command: Annotated[
        CommonCommand
        | Simple
        | Configure
        | TuneTraining
        | EditWeight
        | DrawPoints
        | OpenTable
        | Columns
        | SetExercise
        | Share
        | Export,
        Field(discriminator="kind"),
    ]

    @property
    def is_slow(self) -> bool:
        return isinstance(self.command, Export) and self.command.what in ("torch", "html")
