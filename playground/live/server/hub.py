"""Every student's seat: who gets one, how much memory it may take, and how long it is kept."""

import secrets
import threading
import weakref
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from time import monotonic, perf_counter
from typing import Literal

from playground.background.scheduler import Scheduler
from playground.live.common.catalog import catalog
from playground.live.common.pacing import FrameCost, Pace
from playground.live.common.requests import Play, Request
from playground.live.common.session import Session
from playground.live.common.wire import Json, PackedFrames, pack
from playground.live.compare.requests import CompareRequest
from playground.live.compare.session import CompareSession
from playground.live.train.session import TrainSession
from playground.live.train.shared_frames import SharedFrames

MOST_STUDENTS, AT_WORK = 250, 300  # with a page open that they used within so many seconds
MOST_SESSIONS, MOST_BYTES = 1_000, 1_000_000_000
OWN_BYTES = 12_000_000  # that a seat may take however full the server is: enough for any preset
KEPT_AFTER_LEAVING, LONGEST_IDLE = 120, 1800  # seconds; the tab's document can rebuild a seat
FULL = (
    f"This server is full: {MOST_STUDENTS} students are at work on it. "
    "The page will open by itself when a place is free."
)


@dataclass
class Seat:
    session: Session
    in_use: threading.Lock = field(default_factory=threading.Lock)
    used_at: float = field(default_factory=monotonic)
    seen_at: float = field(default_factory=monotonic)  # when its page was last known to be open
    playing_until: float = 0
    plays: Literal["light", "heavy", "sharing"] = "light"  # sharing: on frames made for another
    footprint: int = 0


class Hub:
    def __init__(
        self,
        scheduler: Callable[[], Scheduler] | None = None,
        address_for_others: Callable[[str], str | None] = str,
    ) -> None:
        self.seats: dict[str | None, Seat] = {}
        self.waiting = 0  # for a turn to have their frames computed
        # The seat of each open line. A line that has closed drops out by itself.
        self._held = weakref.WeakKeyDictionary[object, str | None]()
        self._scheduler = scheduler or cache(Scheduler)
        self._address_for_others = address_for_others
        self._counted_at = self._resting_until = 0.0
        self._frame_cost, self._playing = FrameCost(), Counter[str]()
        self._shared_frames = SharedFrames()

    @property
    def pace(self) -> Pace:
        light, heavy, sharing = (self._playing[kind] for kind in ("light", "heavy", "sharing"))
        return Pace.of(self._frame_cost.seconds, light, heavy, self.waiting, sharing)

    def answer(self, request: Request, line: object) -> bytes:
        seat = self._seat_for(request)
        if request.command.kind == "hello":
            return pack(self._greet(request, seat, line))
        if seat is None:
            return pack({"lost": True})
        self._held[line] = request.session
        is_heavy_play = isinstance(request.command, Play) and seat.session.is_heavy
        if is_heavy_play and (rest := self._resting_until - monotonic()) > 0:
            return pack({"again": min(rest, 0.2)})
        if not seat.in_use.acquire(blocking=False):  # still busy for a connection that broke
            return pack({"again": 0.1})
        try:
            answer = self._serve(seat, request)
        finally:
            seat.in_use.release()
        if monotonic() > self._counted_at + 0.5:
            self.take_stock()
        return answer

    def is_heavy(self, request: Request) -> bool:
        seat = self._seat_for(request)
        return seat is not None and (seat.session.is_heavy or request.is_slow)

    def is_sharing(self, request: Request) -> bool:
        seat = self._seat_for(request)
        return seat is not None and seat.plays == "sharing"

    @contextmanager
    def borrowed(self, request: Request, wait: float) -> Iterator[Session | None]:
        """To look at, for a class's board. None: there is no such seat, or it is still busy."""
        seat = self._seat_for(request)
        if seat is None or not seat.in_use.acquire(timeout=wait):
            yield None
            return
        try:
            yield seat.session
        finally:
            seat.in_use.release()

    def take_stock(self) -> int:
        """Count who is training, and drop the seats that were left. Returns how many."""
        self._counted_at = now = monotonic()
        seats = sorted(self.seats.copy().items(), key=lambda item: -item[1].used_at)
        self._playing = Counter(seat.plays for _, seat in seats if seat.playing_until > now)
        held = self._held_tokens()
        for rank, (token, seat) in enumerate(seats):
            seat.seen_at = now if token in held else max(seat.seen_at, seat.used_at)
            is_too_many = rank >= MOST_SESSIONS and token not in held
            is_left = now > min(seat.seen_at + KEPT_AFTER_LEAVING, seat.used_at + LONGEST_IDLE)
            if is_too_many or is_left:
                self.seats.pop(token, None)
        return max(len(seats) - len(self.seats), 0)

    def _greet(self, request: Request, seat: Seat | None, line: object) -> Json:
        """Each `hello` gets a new token, so that two tabs can never share a seat."""
        # A page that goes on to a worksheet's next exercise leaves one seat for another.
        own = self.seats.get(self._held.get(line))
        is_newcomer = not seat and not (own and own.used_at > monotonic() - AT_WORK)
        if is_newcomer and self._students_at_work() >= MOST_STUDENTS:
            return {"error": FULL}
        if seat:
            self.seats.pop(request.session, None)
        token = self._held[line] = secrets.token_urlsafe()
        self.seats[token] = seat or Seat(self._session_for(request))
        self.take_stock()
        return {"session": token, "catalog": catalog()}

    def _serve(self, seat: Seat, request: Request) -> bytes:
        seat.used_at, started, pace = monotonic(), perf_counter(), self.pace
        if not isinstance(request.command, Play):
            others = sum(other.footprint for other in self.seats.copy().values()) - seat.footprint
            seat.session.room = max(MOST_BYTES - others, OWN_BYTES)
        reply = seat.session.answer(request, pace)
        if not isinstance(reply, PackedFrames):
            reply = PackedFrames(pack(reply), len(reply.get("frames", ())))
        if not reply.frames:
            seat.footprint = seat.session.footprint()
            return reply.content
        seconds = perf_counter() - started
        seat.playing_until = seat.used_at + 1 + reply.frames / pace.frames_per_second
        if not reply.is_computed:
            seat.plays = "sharing"
        elif seat.session.is_heavy:
            seat.plays, self._resting_until = "heavy", monotonic() + pace.rest_after(seconds)
        else:
            seat.plays = "light"
            self._frame_cost.add(seconds, reply.frames, monotonic())
        return reply.content

    def _held_tokens(self) -> set[str | None]:
        return {self._held.get(line) for ref in self._held.keyrefs() if (line := ref())}

    def _students_at_work(self) -> int:
        seats = filter(None, map(self.seats.get, self._held_tokens()))
        return sum(seat.used_at > monotonic() - AT_WORK for seat in seats)

    def _seat_for(self, request: Request) -> Seat | None:
        """A seat belongs to one page."""
        seat = self.seats.get(request.session)
        kind = CompareSession if isinstance(request, CompareRequest) else TrainSession
        return seat if seat and isinstance(seat.session, kind) else None

    def _session_for(self, request: Request) -> Session:
        if isinstance(request, CompareRequest):
            return CompareSession(self._scheduler)
        return TrainSession(self._address_for_others, self._scheduler, self._shared_frames)
