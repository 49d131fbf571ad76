"""One queue and one cache for the whole class.

Long jobs have a worker of their own, so a short job never waits for one. Each worker serves next
the order that has had least of its time.
"""

import threading
import time
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from playground.background.cache import sized_cache
from playground.background.worker import Job, Worker, WorkerError
from playground.errors import InputError

MOST_STUDENTS = 200
CACHE_BYTES = 64_000_000
PATIENCE = 10  # seconds; a student who has not asked again by then has left the page
LONG = 1  # second
GRACE = 0.3  # seconds left to an unwanted job: about what a new worker would take to start


def is_long(job: Job[Any]) -> bool:
    """A job is short unless it has an `estimated_seconds` method that says otherwise."""
    return hasattr(job, "estimated_seconds") and job.estimated_seconds() > LONG


class Finished(NamedTuple):
    job: Job[Any]  # here so that the cache counts its size too: it may hold a table
    result: Any


@dataclass(eq=False, slots=True)
class WorkerSlot:
    takes_long_jobs: bool
    worker: Worker = field(default_factory=Worker)
    running: Job[Any] | None = None


@dataclass(slots=True)
class Order:
    jobs: Sequence[Job[Any]]
    expires: float = 0
    seconds_served: dict[WorkerSlot, float] = field(default_factory=dict)
    failure: WorkerError | None = None


class Scheduler:
    def __init__(self) -> None:
        self.slots = WorkerSlot(takes_long_jobs=False), WorkerSlot(takes_long_jobs=True)
        self._cache = sized_cache(CACHE_BYTES)
        self._orders: dict[Hashable, Order] = {}
        self._changed = threading.Condition()  # guards the three above
        for slot in self.slots:
            threading.Thread(target=self._work, args=[slot], name="scheduler", daemon=True).start()

    def finished[J: Job[Any]](self, jobs: Sequence[J], wait: float = 0) -> dict[J, Any]:
        """The results so far, after waiting up to `wait` seconds for all of them."""
        with self._changed:
            self._changed.wait_for(lambda: all(job in self._cache for job in jobs), wait)
            return {job: self._cache[job].result for job in jobs if job in self._cache}

    def order(self, student: Hashable, jobs: Sequence[Job[Any]]) -> None:
        """Replaces the student's last order, and holds only for as long as it is repeated."""
        with self._changed:
            self._drop_expired()
            last = self._orders.get(student)
            if not last and len(self._orders) >= MOST_STUDENTS:
                raise InputError(f"The queue is full: its limit is {MOST_STUDENTS} students.")
            order = self._orders[student] = last if last and last.jobs == jobs else Order(jobs)
            if order.failure:
                del self._orders[student]
                raise order.failure
            order.expires = time.monotonic() + PATIENCE
            if last and order is not last:
                self._abandon_unwanted_soon()
            self._changed.notify_all()

    def withdraw(self, student: Hashable) -> None:
        with self._changed:
            if self._orders.pop(student, None):
                self._abandon_unwanted_soon()

    def _drop_expired(self) -> None:
        now = time.monotonic()
        self._orders = {who: order for who, order in self._orders.items() if order.expires > now}

    def _abandon_unwanted_soon(self) -> None:
        for slot in self.slots:
            if slot.running is not None:
                threading.Timer(GRACE, self._abandon_if_unwanted, [slot, slot.running]).start()

    def _abandon_if_unwanted(self, slot: WorkerSlot, job: Job[Any]) -> None:
        with self._changed:
            if slot.running is job and not self._waiting_for(job):
                slot.running = None
                slot.worker.stop()

    def _waiting_for(self, job: Job[Any]) -> list[Order]:
        return [order for order in self._orders.values() if job in order.jobs]

    def _next_turn(self, slot: WorkerSlot) -> tuple[Order, Job[Any]] | None:
        self._drop_expired()
        sound = [order for order in self._orders.values() if not order.failure]
        for order in sorted(sound, key=lambda order: order.seconds_served.get(slot, 0)):
            for job in order.jobs:
                if job not in self._cache and is_long(job) == slot.takes_long_jobs:
                    return order, job
        return None

    def _work(self, slot: WorkerSlot) -> None:
        while True:
            with self._changed:
                while not (turn := self._next_turn(slot)):
                    self._changed.wait()
                order, job = turn
                slot.running, started = job, time.monotonic()
            try:
                outcome = slot.worker.run(job)
            except WorkerError as failure:
                outcome = failure
            with self._changed:
                if not isinstance(outcome, WorkerError):
                    self._cache[job] = Finished(job, outcome)
                elif slot.running is job:  # else it was stopped on purpose
                    for waiting in self._waiting_for(job):
                        waiting.failure = outcome
                seconds = time.monotonic() - started
                order.seconds_served[slot] = order.seconds_served.get(slot, 0) + seconds
                slot.running = None
                self._changed.notify_all()
