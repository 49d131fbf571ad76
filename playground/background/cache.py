"""Results by job. Past its size the cache forgets those that were used longest ago."""

import pickle
from collections import OrderedDict
from typing import Any


class Cache:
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
        # The newest stays whatever its size, or its job would be run again without end.
        while self._room < 0 and len(self._entries) > 1:
            _, (_, freed) = self._entries.popitem(last=False)
            self._room += freed
