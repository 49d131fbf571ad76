"""What the teaching pages may ask of the server. Each `content` is a file or other JSON."""

from typing import Annotated, Literal

from pydantic import Base64Bytes, Field

from playground.experiment.validation import Record
from playground.live.common.document import Digest
from playground.live.common.requests import Request
from playground.teaching import limits
from playground.teaching.classes.store import Secret

Root = Annotated[str, Field(max_length=500)]  # the app's address, as the browser sees it


class Catalog(Record):
    kind: Literal["catalog"]


class Open(Record):
    """A link or file: of a worksheet to work on or to edit, or of a part to add to one."""

    kind: Literal["worksheet", "part"]
    content: Base64Bytes


class Publish(Record):
    kind: Literal["publish", "start"]
    content: Base64Bytes
    root: Root = ""


class SavedModel(Record):
    """The model file of a run that the tab has saved."""

    kind: Literal["model"]
    root: Digest
    stored: tuple[Digest, ...]
    content: Base64Bytes  # the worksheet's part


class Find(Record):
    kind: Literal["find"]
    code: str = Field(max_length=40)  # as typed, or the id in a class's link


class AsStudent(Record):
    class_id: Secret
    token: Secret


class Join(AsStudent):
    kind: Literal["join"]
    name: str = Field(max_length=2 * limits.NAME_LENGTH)


class Progress(AsStudent):
    """The request's `session` is the student's seat, if the part is an exercise."""

    kind: Literal["report"]
    part: int | None = Field(ge=0, lt=limits.PARTS)
    done: tuple[bool, ...] = Field(max_length=limits.PARTS)
    minutes: int = Field(ge=0, le=10**6)  # at this part


class HandIn(AsStudent):
    kind: Literal["hand-in"]
    content: Base64Bytes


class AsTeacher(Record):
    key: Secret


class Whole(AsTeacher):
    kind: Literal["class", "delete", "csv", "archive"]
    root: Root = ""


class Board(AsTeacher):
    kind: Literal["board"]
    since: int = Field(0, ge=0, lt=2**62)


class ShowMarks(AsTeacher):
    kind: Literal["marks"]
    hides_names: bool = False


class SetOpen(AsTeacher):
    kind: Literal["joining"]
    is_open: bool


class OneStudent(AsTeacher):
    kind: Literal["remove", "fetch"]
    student: Secret


class RestoreClass(AsTeacher):
    kind: Literal["restore"]
    content: Base64Bytes  # the worksheet
    roster: Base64Bytes


class RestoreHandIn(AsTeacher):
    kind: Literal["restore-hand-in"]
    student: Secret
    handed_at: float = Field(gt=0)
    content: Base64Bytes


class TeachingRequest(Request):
    command: Annotated[
        Catalog
        | Open
        | Publish
        | SavedModel
        | Find
        | Join
        | Progress
        | HandIn
        | Whole
        | Board
        | ShowMarks
        | SetOpen
        | OneStudent
        | RestoreClass
        | RestoreHandIn,
        Field(discriminator="kind"),
    ]
