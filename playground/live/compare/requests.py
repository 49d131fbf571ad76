"""What the Compare page may ask of the live core."""

from typing import Annotated, Any, Literal

from pydantic import Base64Bytes, Field

from playground.experiment.validation import Record
from playground.live.requests import Index, LoadPreset, Play


class Simple(Record):
    kind: Literal["hello", "show", "step", "reset", "own-base"]


class Load(Record):
    kind: Literal["load"]
    what: Literal["link", "model"]
    content: Base64Bytes


class Change(Record):
    kind: Literal["change"]
    patch: dict[str, Any]  # of the comparison's options


class Seeds(Record):
    """An order holds only for as long as the page repeats it."""

    kind: Literal["seeds"]
    stop: bool = False


class Export(Record):
    kind: Literal["export"]
    variant: Index


class CompareRequest(Record):
    """The server trains ahead of the screen, so every request names the place that it means."""

    session: str | None = Field(default=None, max_length=64)
    scene: int | None = None  # the scene that the page already has
    at: float = Field(default=0, ge=0, le=1e9)  # a step, or seconds of compute time
    command: Annotated[
        Simple | Play | Load | LoadPreset | Change | Seeds | Export, Field(discriminator="kind")
    ]
