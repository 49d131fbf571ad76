"""What both live pages do with a request: keep the tab's document, and make actions undoable.

A session is only a cache. The tab's document can rebuild it at any time, on any server.
"""

import math
from abc import ABC, abstractmethod
from time import perf_counter
from typing import Any, ClassVar

from playground.errors import InputError
from playground.experiment.validation import validated
from playground.files.documents import parse_json
from playground.live.common.document import Document, MissingPartsError
from playground.live.common.history import Entry, History, Place, Saved, new_origin
from playground.live.common.pacing import Pace
from playground.live.common.requests import Common, OpenLink, OpenModel, Play, Request, Restore
from playground.live.common.saving import Experiments
from playground.live.common.wire import Json, PackedFrames

SECONDS_PER_REQUEST = 0.05
GESTURE_PAUSE = 1  # seconds; what was trained in a longer pause of a gesture is worth an Undo
LARGEST_PROMPT_CHECKPOINT = 100_000  # bytes; a larger one waits for `save`, not to delay a click


class NoRoomError(InputError):
    def __init__(self) -> None:
        super().__init__(
            "The server has too little memory left for so many rows and units. "
            "It will have more when other students have finished."
        )


class Session(ABC):
    history: History
    _root: str  # the digest of `history`

    # For each command that can change the work: how Undo names it.
    UNDO_LABELS: ClassVar[dict[str, str]] = {
        "step": "replacing the later steps",
        "reset": "the reset",
        "preset": "the preset",
        "link": "opening the link",
        "model": "opening the file",
    }

    def __init__(self) -> None:
        self.document = Document()
        self.experiments = Experiments(self.document)
        self.room = math.inf  # the most bytes that this session may hold
        self.goal: Place | None = None  # where the last command has yet to take the timeline
        self._outcome: Json = {}  # of that command
        self._gesture: str | None = None  # that made the last entry for Undo
        self._gestured_at = -math.inf
        self._origin = new_origin()

    def begin(self) -> None:
        """A subclass calls this once it has its opening work."""
        self._keep(History(now=self._saved()))
        self._opening_work = self.history.now.work

    @property
    @abstractmethod
    def is_heavy(self) -> bool:
        """May a single step, frame or command take long enough to hold up other students?"""

    @property
    @abstractmethod
    def place(self) -> Place: ...

    @property
    @abstractmethod
    def timeline(self) -> object:
        """The same object for as long as the same steps can be shown."""

    @property
    @abstractmethod
    def title(self) -> str:
        """By which a student can recognise the work of a closed tab."""

    @abstractmethod
    def work_footprint(self) -> int: ...

    @abstractmethod
    def go_to(self, place: Place, deadline: float) -> bool:
        """False: out of time, so call again."""

    @abstractmethod
    def write(self, sizes: dict[str, int], new_weights: bool) -> tuple[bytes, dict[int, str]]:
        """The part that describes the work, and its checkpoints. Notes other parts in `sizes`."""

    @abstractmethod
    def read(self, saved: Saved, place: Place) -> None:
        """Takes up this work, and sets `goal`. A refusal changes nothing."""

    @abstractmethod
    def obey(self, command: Any) -> Json | None: ...

    @abstractmethod
    def play(self, request: Any, pace: Pace) -> Json | PackedFrames: ...

    @abstractmethod
    def still(self, request: Any) -> Json:
        """All that the page shows while it is not training."""

    def adopt_checkpoints(self, saved: Saved) -> None:  # noqa: B027  (Compare has none)
        """From now on, `write` gives these for as long as they are valid."""

    def footprint(self) -> int:
        return self.work_footprint() + self.document.footprint()

    def require_room(self, work_bytes: int) -> None:
        if work_bytes > max(self.room - self.document.footprint(), self.work_footprint()):
            raise NoRoomError

    def answer(self, request: Request, pace: Pace) -> Json | PackedFrames:
        try:
            reply = self._answer(request, pace)
        except MissingPartsError as missing:
            return {"need": missing.digests}
        except InputError as refusal:  # of `restore`, so the tab's document must stay as it is
            return {"error": str(refusal), "is_temporary": isinstance(refusal, NoRoomError)}
        if isinstance(reply, PackedFrames):
            return reply
        is_save = request.command.kind == "save"
        is_current = self.is_document_current and not is_save
        if "again" in reply or ("frames" in reply and is_current):
            return reply
        reply["undo_offers"] = self._undo_offers()
        return reply if is_current else reply | self._document_update(is_save)

    @property
    def is_document_current(self) -> bool:
        """If not, the next reply must bring the tab what it lacks."""
        return self._root == self.document.root

    def asked_place(self, request: Request) -> Place:
        return self.place._replace(**request.model_dump(include={"at", "end"}, exclude_none=True))

    def _undo_offers(self) -> Json:
        past, future = self.history.past, self.history.future
        return {
            "undo": past[-1].label if past else None,
            "redo": future[-1].label if future else None,
            "restores_run": bool(past) and past[-1].is_discarded_run,
            "gesture": self._gesture,
        }

    def entry(self, label: str) -> Entry:
        """The work as it stands, for Undo to come back to."""
        return Entry(label=label, saved=self._saved(new_weights=True), place=self.place)

    def leave(self, entry: Entry | None) -> None:
        """Records the work as it now is, after an action that Undo takes back to `entry`."""
        history = self.history.after(entry) if entry else self.history
        self._gesture = None if entry else self._gesture
        self._keep(history.model_copy(update={"now": self._saved()}))

    def _answer(self, request: Request, pace: Pace) -> Json | PackedFrames:
        command, deadline = request.command, perf_counter() + SECONDS_PER_REQUEST
        try:
            self.document.receive(request.parts)
            if isinstance(command, Restore):
                self._restore(command, self.asked_place(request))
            elif self.goal:
                pass  # the page is repeating a command that has been obeyed already
            elif isinstance(command, Play):
                return self.play(request, pace)
            elif not self.go_to(self.asked_place(request), deadline):
                return {"again": 0}
            else:
                self._outcome = self._carry_out(request) or {}
        except InputError as refusal:
            if isinstance(command, Restore):
                raise
            self._outcome = {"error": str(refusal)}
        if self.goal and not self.go_to(self.goal, deadline):
            return {"again": 0}
        outcome, self._outcome, self.goal = self._outcome, {}, None
        is_aside = command.kind in ("save", "export", "seeds") and "error" not in outcome
        return outcome if is_aside else self.still(request) | outcome

    def _carry_out(self, request: Request) -> Json | None:
        match command := request.command:
            case Common(kind="undo" | "redo"):
                move = self.history.undone if command.kind == "undo" else self.history.redone
                self._take_up(*move(self._saved(new_weights=True), self.place))
            case Common(kind="save"):
                self.adopt_checkpoints(self._saved(new_weights=True))
                self.leave(None)
            case OpenLink() if self._returns_to(command):
                pass
            case _ if command.kind in self.UNDO_LABELS:
                return self._obey_undoably(command, request.gesture)
            case _:
                return self.obey(command)
        return None

    def _obey_undoably(self, command: Any, gesture: str | None) -> Json | None:
        """Whatever changes the work or shortens its timeline leaves an entry for Undo."""
        continues = gesture is not None and gesture == self._gesture
        is_quick = continues and perf_counter() < self._gestured_at + GESTURE_PAUSE
        label, timeline = getattr(command, "label", self.UNDO_LABELS[command.kind]), self.timeline
        before = None if is_quick else self.entry(label)
        try:
            outcome = self.obey(command)
            if isinstance(command, OpenLink):
                self._origin = new_origin()
            return outcome
        finally:
            if before:
                before = self._as_left(before, timeline)
            if before and continues and not before.is_discarded_run:
                before = None
            if before and isinstance(command, OpenLink | OpenModel) and self._is_untouched(before):
                before = None
            self.leave(before)
            self._gesture, self._gestured_at = gesture if before else self._gesture, perf_counter()

    def _as_left(self, before: Entry, timeline: object) -> Entry | None:
        """None if the last command changed nothing."""
        keeps_steps = (self.goal or self.place).end >= before.place.end
        if keeps_steps and self._saved().work == before.saved.work:
            return None
        return before.model_copy(update={"is_same_run": keeps_steps and self.timeline is timeline})

    def _is_untouched(self, entry: Entry) -> bool:
        """Is it what a new tab shows? A student who came by a link has never seen that."""
        has_history = self.history.past or self.history.future
        return entry.saved.work == self._opening_work and not (has_history or entry.place.end)

    def _returns_to(self, link: OpenLink) -> bool:
        if link.origin == self._origin:
            return True
        if entry := self.history.latest_from(link.origin):
            self._take_up(self.history.after(self.entry("going back")), entry)
        return bool(entry or not link.content)

    def _restore(self, restore: Restore, place: Place) -> None:
        self.document.root, self.document.in_tab = restore.root, set(restore.stored)
        if restore.root in (None, self._root):
            self.goal, self._outcome = self.goal or place, {}
            return
        history = validated(History, parse_json(self.document.read(restore.root or "")))
        self._take_up(history, Entry(label="", saved=history.now, place=place))
        self._root = restore.root or ""

    def _take_up(self, history: History, entry: Entry) -> None:
        self.document.fetch(entry.saved.sizes.keys() - self.experiments.tables_in_memory)
        self.read(entry.saved, entry.place)
        self._origin, self._gesture, self._outcome = entry.saved.origin, None, {}
        self._keep(history.model_copy(update={"now": entry.saved}))

    def _saved(self, new_weights: bool = False) -> Saved:
        sizes: dict[str, int] = {}
        content, checkpoints = self.write(sizes, new_weights)
        sizes[work := self.document.add(content)] = len(content)
        return Saved(work=work, checkpoints=checkpoints, sizes=sizes, origin=self._origin)

    def _keep(self, history: History) -> None:
        self.history = history
        self._root = self.document.add(history.model_dump_json().encode())

    def _document_update(self, is_save: bool) -> Json:
        history, sizes = self.history, self.history.sizes
        held_back = [
            digest
            for saved in history.saved
            for digest in saved.checkpoints.values()
            if sizes[digest] > LARGEST_PROMPT_CHECKPOINT and not is_save
        ]
        about = {"origin": self._origin, "title": self.title, "is_edited": len(history.saved) > 1}
        return {"document": self.document.update(self._root, sizes, held_back) | about}
