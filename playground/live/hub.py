"""Every student's session, and how long the server keeps it."""

import secrets
import threading
import weakref
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from time import monotonic, perf_counter
from typing import Any, Protocol

from playground.background.scheduler import Scheduler
from playground.live.catalog import catalog
from playground.live.compare.requests import CompareRequest
from playground.live.compare.session import CompareSession
from playground.live.pacing import FrameCost, Pace
from playground.live.requests import Play, Request
from playground.live.session import Session
from playground.live.wire import Json, pack

MOST_STUDENTS, AT_WORK = 250, 300  # with a page open that they used within so many seconds
MOST_SESSIONS, MOST_BYTES = 1_000, 1_000_000_000
KEPT_AFTER_LEAVING, LONGEST_IDLE = 120, 3 * 3600  # seconds; a page keeps a copy of its run
FULL = (
    f"This server is full: {MOST_STUDENTS} students are at work on it. "
    "The page will open by itself when a place is free."
)

AnyRequest = Request | CompareRequest


class AnySession(Protocol):
    @property
    def is_heavy(self) -> bool: ...

    def footprint(self) -> int: ...

    def answer(self, request: Any, pace: Pace) -> Json: ...


@dataclass
class Seat:
    session: AnySession
    in_use: threading.Lock = field(default_factory=threading.Lock)
    used_at: float = field(default_factory=monotonic)
    seen_at: float = field(default_factory=monotonic)  # when its page was last known to be open
    playing_until: float = 0
    plays_heavy: bool = False
    footprint: int = 0


class Hub:
    def __init__(self, scheduler: Callable[[], Scheduler] | None = None) -> None:
        self.seats: dict[str | None, Seat] = {}
        self.waiting = 0  # for a turn to have their frames computed
        # The seat of each open line. A line that has closed drops out by itself.
        self._held = weakref.WeakKeyDictionary[object, str | None]()
        self._scheduler = scheduler or cache(Scheduler)
        self._counted_at = self._resting_until = 0.0
        self._frame_cost, self._light, self._heavy = FrameCost(), 0, 0

    @property
    def pace(self) -> Pace:
        return Pace.of(self._frame_cost.seconds, self._light, self._heavy, self.waiting)

    def answer(self, request: AnyRequest, line: object) -> bytes:
        token, greeting = request.session, {}
        seat = self._seat_for(request)
        if request.command.kind == "hello":
            greeting = {"catalog": catalog(), "is_new": seat is None}
            if seat is None:
                if self._students_at_work() >= MOST_STUDENTS:
                    return pack({"error": FULL})
                token, seat = secrets.token_urlsafe(), Seat(self._session_for(request))
                self.seats[token] = seat
            greeting["session"] = token
        if seat is None:
            return pack({"lost": True})
        self._held[line] = token
        is_heavy_play = isinstance(request.command, Play) and seat.session.is_heavy
        if is_heavy_play and (rest := self._resting_until - monotonic()) > 0:
            return pack({"again": min(rest, 0.2)})
        if not seat.in_use.acquire(blocking=False):  # still busy for a connection that broke
            return pack({"again": 0.1})
        try:
            answer = self._serve(seat, request, greeting)
        finally:
            seat.in_use.release()
        if greeting or monotonic() > self._counted_at + 0.5:
            self.take_stock()
        return answer

    def is_heavy(self, request: AnyRequest) -> bool:
        seat = self._seat_for(request)
        return seat is not None and seat.session.is_heavy

    def take_stock(self) -> int:
        """Count who is training, and drop the seats that were left or are too many: how many?"""
        self._counted_at = now = monotonic()
        seats = sorted(self.seats.copy().items(), key=lambda item: -item[1].used_at)
        are_heavy = [seat.plays_heavy for _, seat in seats if seat.playing_until > now]
        self._light, self._heavy = are_heavy.count(False), are_heavy.count(True)
        held, total = self._held_tokens(), 0
        for rank, (token, seat) in enumerate(seats):
            total += seat.footprint
            seat.seen_at = now if token in held else max(seat.seen_at, seat.used_at)
            is_too_many = rank >= MOST_SESSIONS or (rank > 0 and total > MOST_BYTES)
            is_left = now > min(seat.seen_at + KEPT_AFTER_LEAVING, seat.used_at + LONGEST_IDLE)
            if is_too_many or is_left:
                self.seats.pop(token, None)
        return max(len(seats) - len(self.seats), 0)

    def _serve(self, seat: Seat, request: AnyRequest, greeting: Json) -> bytes:
        seat.used_at, started, pace = monotonic(), perf_counter(), self.pace
        reply = seat.session.answer(request, pace)
        answer = pack(greeting | reply)
        if frames := len(reply.get("frames", ())):
            seconds, seat.plays_heavy = perf_counter() - started, seat.session.is_heavy
            if seat.plays_heavy:
                self._resting_until = monotonic() + pace.rest_after(seconds)
            else:
                self._frame_cost.add(seconds, frames, monotonic())
            seat.playing_until = seat.used_at + 1 + frames / pace.frames_per_second
        else:
            seat.footprint = seat.session.footprint()
        return answer

    def _held_tokens(self) -> set[str | None]:
        return {self._held.get(line) for ref in self._held.keyrefs() if (line := ref())}

    def _students_at_work(self) -> int:
        seats = filter(None, map(self.seats.get, self._held_tokens()))
        return sum(seat.used_at > monotonic() - AT_WORK for seat in seats)

    def _seat_for(self, request: AnyRequest) -> Seat | None:
        """A seat belongs to one page."""
        seat = self.seats.get(request.session)
        kind = Session if isinstance(request, Request) else CompareSession
        return seat if seat and isinstance(seat.session, kind) else None

    def _session_for(self, request: AnyRequest) -> AnySession:
        return Session() if isinstance(request, Request) else CompareSession(self._scheduler)
