"""What both live pages may ask of the server."""

from typing import Annotated, Any, Literal

from pydantic import Base64Bytes, Field

from playground.experiment import limits
from playground.experiment.validation import Record
from playground.live.common.document import Digest
from playground.runs.changes import Step

MOST_FRAMES, MOST_FRAMES_PER_SECOND = 60, 60
Index = Annotated[int, Field(ge=0)]
Time = Annotated[float, Field(ge=0, le=limits.STEPS)]  # a step, or seconds of compute time


class Common(Record):
    """`hello` takes a seat, and `save` asks for the weights that the tab's document lacks."""

    kind: Literal["hello", "show", "step", "reset", "undo", "redo", "save"]


class Restore(Record):
    """Follows `hello`, and makes the seat agree with the tab's document."""

    kind: Literal["restore"]
    root: Digest | None = None  # None: the tab is new
    stored: tuple[Digest, ...] = ()


class Play(Record):
    kind: Literal["play"]
    frames: int = Field(ge=1, le=MOST_FRAMES)
    steps_per_frame: int | None = Field(ge=1, le=10_000)  # None: as many as there is time for
    frames_per_second: float = Field(MOST_FRAMES_PER_SECOND, gt=0, le=MOST_FRAMES_PER_SECOND)
    missed: int = Field(0, ge=0, le=MOST_FRAMES)  # frames for which the screen stood still
    stop_when_converged: bool = True
    until: Step = limits.STEPS


class LoadPreset(Record):
    kind: Literal["preset"]
    name: str


class OpenLink(Record):
    """With an `origin` that the document knows, that work is shown instead of the link."""

    kind: Literal["link"]
    content: Base64Bytes
    origin: Digest | None = None  # of the work that this tab wrote the address for


class OpenModel(Record):
    kind: Literal["model"]
    content: Base64Bytes


CommonCommand = Common | Restore | Play | LoadPreset | OpenLink | OpenModel


class Request(Record):
    """The server trains ahead of the screen, so every request names the place that it means."""

    session: str | None = Field(default=None, max_length=64)
    scene: int | None = None  # the scene that the page already has
    at: Time | None = None  # None: wherever the run stands
    end: Time | None = None  # the furthest that was shown; later steps are dropped
    gesture: str | None = Field(default=None, max_length=32)  # one Undo takes all of it back
    parts: dict[Digest, Base64Bytes] = Field(default={})  # those that the server has asked for
    command: Any

    @property
    def is_slow(self) -> bool:
        """Must it wait with the heavy work, even for a small network?"""
        return False
