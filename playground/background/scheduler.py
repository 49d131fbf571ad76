"""One worker and one cache for the whole class. The students take turns, a job each."""

import pickle
import threading
import time
from collections import OrderedDict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from playground.background.worker import Job, Worker, WorkerError
from playground.errors import InputError

MOST_STUDENTS = 200
CACHE_BYTES = 64_000_000
PATIENCE = 10  # seconds; a student who has not asked again by then has left the page

J = TypeVar("J", bound=Job[Any])


class Cache:
    """Results by job. Past its size it forgets those that were used longest ago."""

    def __init__(self, most_bytes: int) -> None:
        self._room = most_bytes
        self._entries: OrderedDict[object, tuple[object, int]] = OrderedDict()

    def __contains__(self, job: object) -> bool:
        return job in self._entries

    def __getitem__(self, job: object) -> Any:
        self._entries.move_to_end(job)
        return self._entries[job][0]

    def add(self, job: object, result: object) -> None:
        size = len(pickle.dumps((job, result)))
        self._entries[job] = result, size
        self._room -= size
        while self._room < 0:
            _, (_, freed) = self._entries.popitem(last=False)
            self._room += freed


@dataclass(slots=True)
class Order:
    jobs: Sequence[Job[Any]]
    expires: float
    failure: WorkerError | None = None


class Scheduler:
    def __init__(self) -> None:
        self.worker = Worker()
        self._cache = Cache(CACHE_BYTES)
        self._orders: OrderedDict[Hashable, Order] = OrderedDict()  # whose turn is next comes first
        self._running: Job[Any] | None = None
        self._changed = threading.Condition()  # guards the three above
        threading.Thread(target=self._work, name="scheduler", daemon=True).start()

    def finished(self, jobs: Sequence[J]) -> dict[J, Any]:
        with self._changed:
            return {job: self._cache[job] for job in jobs if job in self._cache}

    def order(self, student: Hashable, jobs: Sequence[Job[Any]]) -> None:
        """Replaces the student's last order, and holds only for as long as it is repeated."""
        with self._changed:
            self._drop_expired()
            last = self._orders.get(student)
            if last and last.failure:
                del self._orders[student]
                raise last.failure
            if not last and len(self._orders) >= MOST_STUDENTS:
                raise InputError(f"The queue is full: its limit is {MOST_STUDENTS} students.")
            self._orders[student] = Order(jobs, time.monotonic() + PATIENCE)
            self._abandon_unwanted()
            self._changed.notify()

    def withdraw(self, student: Hashable) -> None:
        with self._changed:
            self._orders.pop(student, None)
            self._abandon_unwanted()

    def _drop_expired(self) -> None:
        for student, order in list(self._orders.items()):
            if order.expires < time.monotonic():
                del self._orders[student]

    def _abandon_unwanted(self) -> None:
        if self._running and not self._waiting_for(self._running):
            self._running = None
            self.worker.stop()

    def _waiting_for(self, job: Job[Any]) -> list[Order]:
        return [order for order in self._orders.values() if job in order.jobs]

    def _take_turn(self) -> Job[Any] | None:
        self._drop_expired()
        for student, order in list(self._orders.items()):
            self._orders.move_to_end(student)
            job = next((job for job in order.jobs if job not in self._cache), None)
            if job and not order.failure:
                return job
        return None

    def _work(self) -> None:
        while True:
            with self._changed:
                self._running = None
                job = self._running = self._changed.wait_for(self._take_turn)
            assert job
            try:
                result = self.worker.run(job)
            except WorkerError as failure:
                with self._changed:
                    if self._running:  # else it was stopped on purpose
                        for order in self._waiting_for(job):
                            order.failure = failure
            else:
                with self._changed:
                    self._cache.add(job, result)
