"""The playground's work as parts of the tab's document, version 1, and back."""

from collections.abc import Callable, Collection, Mapping
from time import perf_counter
from typing import NamedTuple

from pydantic import Field

from playground.errors import InputError
from playground.experiment import limits
from playground.experiment.data.features import Encoder
from playground.experiment.drawing import Drawing
from playground.experiment.exercise import Exercise
from playground.experiment.spec import Experiment
from playground.experiment.validation import Record, validated
from playground.files.documents import parse_json
from playground.files.links import Link
from playground.live.common.document import Digest, Document
from playground.live.common.history import History, Place, Saved
from playground.live.common.saving import (
    Experiments,
    SavedCheckpoint,
    SavedExperiment,
    checkpoint_part,
)
from playground.live.train.workbench import Work
from playground.runs.changes import Change, Tune
from playground.runs.run import Run, SavedRun

LONGEST_REPLAY = 5  # seconds, of the steps after the last weights that a tab has saved


class SavedExercise(Record):
    exercise: Exercise | None
    experiment: SavedExperiment
    changes: tuple[Change, ...] = Field(max_length=limits.CHANGES, fail_fast=True)


class SavedWork(Record):
    experiment: SavedExperiment
    center: tuple[float, ...]
    scale: tuple[float, ...]
    changes: tuple[Change, ...] = Field(max_length=limits.CHANGES, fail_fast=True)
    is_planned: bool  # the changes are a link's, so training makes them again after a rewind
    imported: Digest | None  # the checkpoint from a model file, which no replay need reach
    given: SavedExercise | None
    has_linked_table: bool
    set_aside: Drawing


class Stored(NamedTuple):
    """A checkpoint in the document. It is valid while the changes up to its step are these."""

    digest: str
    size: int
    changes: list[Change]


class WorkStore:
    def __init__(self, document: Document, experiments: Experiments) -> None:
        self._document, self._experiments = document, experiments
        self._run: Run | None = None  # whose checkpoints are in `_stored`
        self._stored: dict[int, Stored] = {}
        self._replaying: Run | None = None  # whose plan only replays its student's own changes

    def write(self, work: Work, sizes: dict[str, int]) -> bytes:
        run, given, imported = work.run, work.given, None
        if run.imported_at is not None:
            content = checkpoint_part(run, run.checkpoints.latest(run.imported_at))
            sizes[imported := self._document.add(content)] = len(content)
        saved = SavedWork(
            experiment=self._experiments.write(run.experiment, sizes),
            center=run.problem.encoder.center,
            scale=run.problem.encoder.scale,
            changes=run.plan or tuple(run.changes),
            is_planned=bool(run.plan),
            imported=imported,
            given=SavedExercise(
                exercise=given.exercise,
                experiment=self._experiments.write(given.experiment, sizes),
                changes=given.changes,
            )
            if given
            else None,
            has_linked_table=work.has_linked_table,
            set_aside=work.set_aside,
        )
        return saved.model_dump_json().encode()

    def checkpoints(self, run: Run, sizes: dict[str, int], new_weights: bool) -> dict[int, str]:
        """Those still valid. With `new_weights`: the step shown, the end, and one before it."""
        self._stored = valid = {
            step: stored
            for step, stored in self._stored.items()
            if run is self._run and step <= run.end and stored.changes == _changes_by(run, step)
        }
        if new_weights:
            # The page may be a few frames behind the end, and can then use only the earlier one.
            earlier = sorted(step for step in valid if step < run.end and step != run.step)[-1:]
            valid = {step: valid[step] for step in (*earlier, run.step, run.end) if step in valid}
            for snapshot in (run.snapshot, run.checkpoints.latest(run.end)):
                if snapshot.step and snapshot.step not in valid:
                    content = checkpoint_part(run, snapshot)
                    valid[snapshot.step] = Stored(self._document.add(content), len(content), [])
        sizes |= {stored.digest: stored.size for stored in valid.values()}
        return {step: stored.digest for step, stored in valid.items()}

    def adopt(self, run: Run, saved: Saved) -> None:
        self._run = run
        self._stored = {
            step: Stored(digest, saved.sizes[digest], _changes_by(run, step))
            for step, digest in saved.checkpoints.items()
            if step <= run.end and digest in self._document
        }

    def read(self, saved: Saved, end: int, take_up: Callable[[Work], None]) -> None:
        """The run then stands at its latest checkpoint, and `catch_up` takes it on to its end."""
        work = validated(SavedWork, parse_json(self._document.read(saved.work)))
        given = (
            Link(
                self._experiments.read(work.given.experiment),
                work.given.changes,
                exercise=work.given.exercise,
            )
            if work.given
            else None
        )
        usable = [
            digest
            for step, digest in saved.checkpoints.items()
            if step <= end and digest in self._document
        ]
        run = self._run_of(work, self._experiments.read(work.experiment), usable)
        take_up(Work(run, given, work.has_linked_table, work.set_aside))
        self._replaying = None if work.is_planned else run
        self.adopt(run, saved)

    def catch_up(self, run: Run, end: int, deadline: float) -> bool:
        """False: out of time, so call again."""
        if run.end < end and run.diverged_at is None:
            if run.go_to(run.end, deadline):
                run.train(end - run.end, deadline=deadline)
            if run.end < end and perf_counter() >= deadline:
                return False
        if run is self._replaying:
            run.plan, self._replaying = (), None
        return True

    def _run_of(self, work: SavedWork, experiment: Experiment, digests: list[str]) -> Run:
        encoder = Encoder(work.center, work.scale, experiment.features)
        imported = [self._checkpoint(work.imported)] if work.imported else []
        checkpoints = sorted([*imported, *map(self._checkpoint, digests)], key=lambda c: c.step)
        if not checkpoints:
            return Run.planned(experiment, work.changes, encoder)

        def saved_at(checkpoint: SavedCheckpoint) -> SavedRun:
            changes = tuple(change for change in work.changes if change.step <= checkpoint.step)
            tunes = [change.training for change in changes if isinstance(change, Tune)]
            snapshot = checkpoint.snapshot(tunes[-1] if tunes else experiment.training)
            return SavedRun(experiment, encoder, changes, checkpoint.scores(), snapshot)

        *earlier, latest = checkpoints
        run = Run.resumed(saved_at(latest))
        for checkpoint in earlier:
            run.checkpoints.anchor(saved_at(checkpoint).snapshot)
        run.plan, run.imported_at = work.changes, imported[0].step if imported else None
        run.diverged_at = latest.step if latest.has_diverged else None
        return run

    def _checkpoint(self, digest: str) -> SavedCheckpoint:
        return validated(SavedCheckpoint, parse_json(self._document.read(digest)))


def rebuilt(root: str, stored: Collection[str], parts: Mapping[str, bytes], place: Place) -> Work:
    """The work in a tab's document, at the step shown. `parts` are some of those `stored`."""
    document, found = Document(), list[Work]()
    document.in_tab = set(stored)
    for content in parts.values():
        document.add(content)
    saved = validated(History, parse_json(document.read(root))).now
    document.fetch(saved.sizes)
    store, deadline = WorkStore(document, Experiments(document)), perf_counter() + LONGEST_REPLAY
    store.read(saved, int(place.end), found.append)
    (work,) = found
    if not (
        store.catch_up(work.run, int(place.end), deadline)
        and work.run.go_to(int(place.at), deadline)
    ):
        raise InputError("Its weights are not saved yet. Open it, wait a moment, and try again.")
    return work


def _changes_by(run: Run, step: int) -> list[Change]:
    return [change for change in run.changes if change.step <= step]
