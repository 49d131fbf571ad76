"""In a lecture, most students train the same link. A run is a pure function, so its frames are
computed and packed once, and the others take them with the weights at their end."""

from collections.abc import Hashable
from threading import Lock
from typing import NamedTuple
from weakref import WeakKeyDictionary

from cachetools import LRUCache

from playground.experiment.exercise import Exercise
from playground.live.common.document import digest_of
from playground.live.common.frames import FrameOptions, Renderer
from playground.live.common.pacing import SHARED_BATCH, Pace
from playground.live.common.requests import MOST_FRAMES_PER_SECOND, Play
from playground.live.common.wire import PackedFrames
from playground.runs.changes import Change
from playground.runs.run import Run, Stretch

MOST_BYTES = 40_000_000  # about six minutes of the opening network in a hall
FEWEST_PLAYERS = 10
VIEWS = ("weights", "gradients")  # the others may depend on what their student has seen before


class Batch(NamedTuple):
    frames: PackedFrames
    stretch: Stretch

    def size(self) -> int:
        weights = sum(3 * snapshot.w.nbytes + 1_000 for snapshot in self.stretch.snapshots)
        return len(self.frames.content) + weights + 200 * len(self.stretch.curve)


class SharedFrames:
    def __init__(self) -> None:
        self._batches: LRUCache[Hashable, Batch] = LRUCache(MOST_BYTES, Batch.size)
        # For each key: the one run that has asked for it, or None once there are more.
        self._asker: LRUCache[Hashable, int | None] = LRUCache(2_000)
        self._digests = WeakKeyDictionary[Run, tuple[tuple[Change, ...], str]]()
        self._turn = Lock()

    def key(
        self,
        renderer: Renderer,
        exercise: Exercise | None,
        play: Play,
        view: FrameOptions,
        pace: Pace,
    ) -> Hashable | None:
        """All that the next frames depend on. None: they are this student's alone."""
        run, plane = renderer.run, renderer.plane
        # Weights from a file or a tab could be anything, so nobody else may be given their frames.
        is_own = run.is_resumed or (run.changes and not run.plan)
        is_usual = play.frames_per_second == MOST_FRAMES_PER_SECOND and play.frames <= SHARED_BATCH
        if is_own or pace.players < FEWEST_PLAYERS or view.view not in VIEWS:
            return None
        if not (is_usual and play.steps_per_frame):
            return None
        asked = play.steps_per_frame, play.stop_when_converged, play.until
        with self._turn:
            key = self._digest(run), plane.slice and plane.slice.pair, exercise, view, asked
            if self._asker.setdefault(key, id(run)) == id(run):
                return None
            self._asker[key] = None
        return key, run.step

    def take(self, key: Hashable, run: Run) -> PackedFrames | None:
        """Takes the run to their end, if someone has computed these frames."""
        with self._turn:
            batch = self._batches.get(key)
        if not batch:
            return None
        run.adopt(batch.stretch)
        return batch.frames._replace(is_computed=False)

    def offer(self, key: Hashable, batch: Batch) -> None:
        if batch.size() < MOST_BYTES:
            with self._turn:
                self._batches[key] = batch

    def _digest(self, run: Run) -> str:
        if run not in self._digests or self._digests[run][0] is not run.plan:
            parts = run.experiment.model_dump_json(), run.problem.encoder, run.plan
            self._digests[run] = run.plan, digest_of(repr(parts).encode())
        return self._digests[run][1]
