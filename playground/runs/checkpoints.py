"""A bounded set of snapshots, from which any step can be reached by training a little."""

from collections import deque

from playground.engine.training import Snapshot

BYTES = 12_000_000
RECENT = 48  # more than a browser holds frames ahead of its screen, so a pause replays nothing


class Checkpoints:
    def __init__(self, start: Snapshot) -> None:
        each = 3 * start.w.nbytes + 1_000  # the weights, and up to two vectors of memory
        self.capacity = min(max(BYTES // each, 8), 512)
        self.spacing = 64
        self._anchors = {start.step: start}
        self._spaced: dict[int, Snapshot] = {}
        self._recent: deque[Snapshot] = deque(maxlen=min(RECENT, self.capacity))
        self._end: tuple[Snapshot, ...] = ()
        self.most_bytes = each * (self.capacity + min(RECENT, self.capacity))

    def next_due(self, step: int) -> int:
        return step - step % self.spacing + self.spacing

    def add(self, snapshot: Snapshot) -> None:
        self._recent.append(snapshot)
        if snapshot.step % self.spacing == 0:
            self._spaced[snapshot.step] = snapshot
        if len(self._spaced) > self.capacity:
            self.spacing *= 2
            self._spaced = {at: kept for at, kept in self._spaced.items() if at % self.spacing == 0}

    def anchor(self, snapshot: Snapshot) -> None:
        """Keep this one for good: it is the start, or was trained on another server."""
        self._anchors[snapshot.step] = snapshot

    def keep_end(self, snapshot: Snapshot) -> None:
        """The last step of a run that is being rewound, so that the way back needs no training."""
        self._end = (snapshot,)

    def replace(self, snapshot: Snapshot) -> None:
        """The state at this step was changed by hand, so all from here on is out of date."""
        anchored = snapshot.step in self._anchors
        self.forget_after(snapshot.step - 1)
        if anchored:
            self.anchor(snapshot)
        self.add(snapshot)

    def forget_after(self, step: int) -> None:
        self._anchors = {at: kept for at, kept in self._anchors.items() if at <= step}
        self._spaced = {at: kept for at, kept in self._spaced.items() if at <= step}
        self._end = tuple(kept for kept in self._end if kept.step <= step)
        recent = [kept for kept in self._recent if kept.step <= step]
        self._recent = deque(recent, self._recent.maxlen)

    def spaced_after(self, step: int) -> list[Snapshot]:
        return [kept for at, kept in self._spaced.items() if at > step]

    def latest(self, step: int) -> Snapshot:
        """The last one at or before this step."""
        every = (*self._anchors.values(), *self._spaced.values(), *self._recent, *self._end)
        return max((kept for kept in every if kept.step <= step), key=lambda kept: kept.step)
