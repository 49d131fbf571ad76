"""What only the Compare page may ask of the server."""

from typing import Annotated, Any, Literal

from pydantic import Field

from playground.experiment.validation import Record
from playground.live.common.requests import CommonCommand, Index, Request, Time


class UseOwnBase(Record):
    kind: Literal["own-base"]


class SetOptions(Record):
    kind: Literal["options"]
    patch: dict[str, Any]
    then_at: Time | None = None  # the place to show, if the timeline gets another unit


class Seeds(Record):
    """The repeats run only for as long as the page goes on asking for them."""

    kind: Literal["seeds"]
    stop: bool = False


class Export(Record):
    kind: Literal["export"]
    variant: Index


class CompareRequest(Request):
    command: Annotated[
        CommonCommand | UseOwnBase | SetOptions | Seeds | Export, Field(discriminator="kind")
    ]
