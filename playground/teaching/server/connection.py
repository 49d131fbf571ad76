"""One teaching page's line to the server: from a request to its reply."""

import asyncio
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from pydantic_core import to_json

from playground.errors import InputError
from playground.live.common.document import MissingPartsError
from playground.live.common.requests import Request
from playground.live.common.wire import Json, pack
from playground.live.server.connection import LONGEST_REQUEST, Line
from playground.live.train.session import TrainSession
from playground.teaching import limits
from playground.teaching.classes.glance import Glance, glance_at
from playground.teaching.classes.store import GoneError, Report, id_of
from playground.teaching.server import requests, teachers, worksheets
from playground.teaching.server.requests import TeachingRequest
from playground.teaching.server.school import School
from playground.teaching.worksheets.answers import read_answers
from playground.teaching.worksheets.worksheet import read_worksheet, write_worksheet

# The board must not wait for files to be read, nor a hand-in for replays.
REPORTS, FILES = ThreadPoolExecutor(1, "reports"), ThreadPoolExecutor(3, "class-files")
MARKS = ThreadPoolExecutor(2, "marks")
QUEUES = {"report": REPORTS, "board": REPORTS} | dict.fromkeys(("marks", "csv", "archive"), MARKS)
DIRECTION_MARKS = dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A)])


class TeachingConnection(Line):
    record = TeachingRequest
    long_kinds = (
        "worksheet",
        "part",
        "publish",
        "start",
        "model",
        "hand-in",
        "restore",
        "restore-hand-in",
    )

    def __init__(self, school: School, address: str = "") -> None:
        super().__init__()
        self._school, self._address, self._page = school, address, object()
        self._glance = Glance()
        self._glanced_at: object = None  # the snapshot of the run
        self._seat: str | None = None

    def reply(self, text: str) -> bytes:
        request = self.admit(text)
        if isinstance(request, bytes):
            return request
        self._look(request, wait=1)
        return self.answer(request)

    async def reply_in_turn(self, text: str) -> bytes:
        in_thread = asyncio.get_running_loop().run_in_executor
        if len(text) > LONGEST_REQUEST:
            return await in_thread(FILES, self.reply, text)
        request = self.admit(text)
        if isinstance(request, bytes):
            return request
        if self._school.hub.is_heavy(request):
            await in_thread(FILES, self._look, request, 1)
        else:
            self._look(request, wait=0)  # between two turns of frames, so that none finds it busy
        return await in_thread(QUEUES.get(request.command.kind, FILES), self.answer, request)

    def _look(self, request: Request, wait: float) -> None:
        """A run that stands still costs nothing, and a busy seat keeps its last picture."""
        if request.command.kind != "report":
            return
        if request.session != self._seat:
            self._seat, self._glance, self._glanced_at = request.session, Glance(), None
        with self._school.hub.borrowed(request, wait) as session:
            if isinstance(session, TrainSession) and session.run.snapshot is not self._glanced_at:
                self._glance, self._glanced_at = glance_at(session.bench), session.run.snapshot

    def respond(self, request: Any) -> bytes:
        command = request.command
        try:
            if isinstance(command, requests.AsTeacher):
                return pack(teachers.answer(command, self._school.store))
            if isinstance(command, requests.AsStudent):
                return pack(self._for_student(command))
            return pack(self._for_anyone(request))
        except MissingPartsError as missing:
            return pack({"need": missing.digests})
        except GoneError as gone:
            return pack({"error": str(gone), "gone": gone.state})
        except InputError as refusal:
            return pack({"error": str(refusal)})

    def _for_anyone(self, request: TeachingRequest) -> Json:
        store, pages = self._school.store, self._school.pages
        match command := request.command:
            case requests.Open(kind="part"):
                return worksheets.part(command.content, pages)
            case requests.Open():
                return worksheets.opened(command.content, pages)
            case requests.Publish(kind="start"):
                key = store.start(write_worksheet(read_worksheet(command.content)))
                return {"key": key, "class_id": id_of(key)}
            case requests.Publish():
                return worksheets.published(command.content, command.root)
            case requests.SavedModel():
                return worksheets.saved_model(request, command)
            case requests.Find(code=code):
                is_id = len(code) == len(id_of())
                class_id = (
                    code if is_id else self._school.codes.class_id(code, self._page, self._address)
                )
                return worksheets.as_given(store.worksheet(class_id), pages) | {
                    "class_id": class_id
                }
        return worksheets.catalog(pages)

    def _for_student(self, command: requests.AsStudent) -> Json:
        store, student = self._school.store, (command.class_id, command.token)
        if isinstance(command, requests.Join):
            return {"name": store.join(*student, _tidy(command.name))}
        if isinstance(command, requests.HandIn):
            read_answers(command.content)
            return {"handed_at": store.hand_in(*student, command.content)}
        about = self._glance._asdict() | command.model_dump(include={"part", "done", "minutes"})
        link, picture = about.pop("link"), about.pop("picture")
        handed_at = store.report(*student, Report(to_json(about).decode(), link, picture))
        return {"handed_at": handed_at, "lacks_seat": bool(self._seat and not picture)}


def _tidy(name: str) -> str:
    """Control characters could make one name look like another, or break a line of the CSV."""
    words = "".join(c for c in " ".join(name.split()) if unicodedata.category(c) != "Cc")
    if not (words := words.translate(DIRECTION_MARKS).strip()):
        raise InputError("Give a name, so that your teacher knows whose work it is.")
    return words[: limits.NAME_LENGTH + len(" (300)")]
