"""Every student's session, and the fair sharing of one server among them."""

import secrets
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from time import monotonic
from typing import Any, Protocol

from playground.background.scheduler import Scheduler
from playground.live.catalog import catalog
from playground.live.compare.requests import CompareRequest
from playground.live.compare.session import CompareSession
from playground.live.requests import Play, Request
from playground.live.session import Session
from playground.live.wire import Json

MOST_SESSIONS, MOST_BYTES, LONGEST_IDLE = 1_000, 1_000_000_000, 3 * 3600
TRAINING_SECONDS_PER_FRAME = 0.008  # of each 17 ms, shared among all who are training

AnyRequest = Request | CompareRequest


class AnySession(Protocol):
    @property
    def is_heavy(self) -> bool: ...

    def footprint(self) -> int: ...

    def answer(self, request: Any, seconds_per_frame: float) -> Json: ...


@dataclass
class Seat:
    session: AnySession
    in_use: threading.Lock = field(default_factory=threading.Lock)
    used_at: float = field(default_factory=monotonic)
    played_at: float = -LONGEST_IDLE
    footprint: int = 0


class Hub:
    def __init__(self, scheduler: Callable[[], Scheduler] | None = None) -> None:
        self.seats: dict[str | None, Seat] = {}
        self._scheduler = scheduler or cache(Scheduler)
        self._players, self._counted_at = 1, 0.0

    def answer(self, request: AnyRequest) -> Json:
        token, greeting = request.session, {}
        seat = self._seat_for(request)
        if request.command.kind == "hello":
            greeting = {"catalog": catalog(), "is_new": seat is None}
            if seat is None:
                token, seat = secrets.token_urlsafe(), Seat(self._session_for(request))
                self.seats[token] = seat
            greeting["session"] = token
        if seat is None:
            return {"lost": True}
        if not seat.in_use.acquire(blocking=False):  # still busy for a connection that broke
            return {"again": 0.1}
        try:
            seat.used_at = now = monotonic()
            reply = seat.session.answer(request, TRAINING_SECONDS_PER_FRAME / self._players)
            if isinstance(request.command, Play):
                seat.played_at = now
            else:
                seat.footprint = seat.session.footprint()
        finally:
            seat.in_use.release()
        if greeting or now > self._counted_at + 0.5:
            self._take_stock(now)
        return greeting | reply

    def is_heavy(self, request: AnyRequest) -> bool:
        seat = self._seat_for(request)
        return seat is not None and seat.session.is_heavy

    def _seat_for(self, request: AnyRequest) -> Seat | None:
        """A seat belongs to one page."""
        seat = self.seats.get(request.session)
        kind = Session if isinstance(request, Request) else CompareSession
        return seat if seat and isinstance(seat.session, kind) else None

    def _session_for(self, request: AnyRequest) -> AnySession:
        return Session() if isinstance(request, Request) else CompareSession(self._scheduler)

    def _take_stock(self, now: float) -> None:
        """Count who is training, and drop the longest idle past the limits: pages keep a copy."""
        seats = sorted(self.seats.copy().items(), key=lambda item: -item[1].used_at)
        self._players = max(sum(seat.played_at > now - 1 for _, seat in seats), 1)
        self._counted_at, total = now, 0
        for rank, (token, seat) in enumerate(seats):
            total += seat.footprint
            too_many = rank >= MOST_SESSIONS or (rank > 0 and total > MOST_BYTES)
            if too_many or seat.used_at < now - LONGEST_IDLE:
                self.seats.pop(token, None)
