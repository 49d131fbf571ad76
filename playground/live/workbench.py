"""One student's run, and each way of changing it. A change that is refused changes nothing."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from playground.errors import InputError
from playground.experiment.amending import amended, retuned
from playground.experiment.exercise import Exercise
from playground.experiment.presets import preset
from playground.experiment.spec import Experiment, Training
from playground.files.links import Link
from playground.live.history import STROKE, History, Work, holds_work
from playground.runs.changes import Change, Draw, Edit, Tune
from playground.runs.marking import broken_locks
from playground.runs.run import Run
from playground.wording import listing


class Workbench:
    def __init__(self) -> None:
        self.history = History()
        self.work = Work(Run(preset()))
        self.linked_data = self.run.experiment.data  # of the last link that was opened

    @property
    def run(self) -> Run:
        return self.work.run

    @property
    def exercise(self) -> Exercise | None:
        return self.work.given.exercise if self.work.given else None

    def as_set_now(self, training: Training | None = None) -> Experiment:
        """The experiment that the controls show: changes made in the middle of the run count."""
        run = self.run
        now = {"training": training or run.training, "drawing": run.problem.drawing}
        return run.experiment.model_copy(update=now)

    def link(self, at_this_step: bool = True) -> Link:
        run = self.run
        changes = (*run.changes_so_far(), *(c for c in run.plan if c.step > run.step))
        link = Link(run.experiment, changes, exercise=self.exercise)
        if at_this_step and run.step:
            return replace(link, step=run.step, reached=run.score.train_loss)
        return link

    def start(self, run: Run, label: str, sliding: bool = False) -> None:
        self.require_unlocked(run.experiment, run.changes, run.step)
        self._go_on_with(Work(run, self.work.given), label, sliding)

    def configure(self, patch: dict[str, Any], label: str, sliding: bool) -> None:
        now = self.as_set_now()
        wanted = amended(now, patch)
        if wanted.data != now.data and set(patch["data"]).isdisjoint({"name", "kind"}):
            own_points = len(self.run.problem.points.targets)
            drawing = now.drawing.added_alone(own_points, wanted.data.class_count)
            wanted = wanted.model_copy(update={"drawing": drawing})
        if wanted != now:
            self.start(Run(wanted), label, sliding)

    def draw_new_weights(self) -> None:
        seed = (self.run.experiment.seed + 1 + secrets.randbelow(9_999)) % 10_000
        self.configure({"seed": seed}, "new weights", sliding=False)

    def reset(self) -> None:
        run = self.run
        if run.plan:  # a link's run starts over as the link gave it
            self.start(Run.planned(run.experiment, run.plan), "the reset")
        elif holds_work(run):
            self.start(self._restarted(keep_edits=bool(run.end or self.exercise)), "the reset")

    def tune(self, patch: dict[str, Any]) -> None:
        run, training = self.run, retuned(self.run.training, patch)
        if training == run.training:
            return
        if run.step:
            self.change(Tune(step=run.step, training=training))
            return
        # Nothing to mark on the curve: these are the run's first settings.
        fresh = self._restarted(training)
        self.require_unlocked(fresh.experiment)
        if run.end:
            self.history.leave(self.work, "the new settings")
        self.work = self.work._replace(run=fresh)

    def change(self, change: Change) -> None:
        self.require_unlocked(self.run.experiment, [change])
        self.run.change(change)

    def begin_stroke(self, draw: Draw) -> None:
        before = self.work._replace(run=Run.resumed(self.run.saved()))
        self.change(draw)
        self.history.leave(before, STROKE)

    def follow(self, link: Link) -> None:
        """Stand at the link's start. Training then makes its changes."""
        run = Run.planned(link.experiment, link.changes)
        self._go_on_with(Work(run, link if link.exercise else None), "opening the link")
        self.linked_data = link.experiment.data

    def catch_up_with(self, link: Link) -> None:
        """Keep the run if it is the link's own so far, and let training make the later changes."""
        run = self.run
        made = tuple(change for change in link.changes if change.step <= run.step)
        if (run.experiment, tuple(run.changes_so_far())) != (link.experiment, made):
            run = Run.planned(link.experiment, link.changes)
        elif made != link.changes:
            run.plan = link.changes
        self.work = Work(run, link if link.exercise else None)
        self.linked_data = link.experiment.data

    def set_exercise(self, exercise: Exercise | None) -> None:
        """Students get the settings as they are now, untrained."""
        if exercise is None:
            self._go_on_with(Work(Run.resumed(self.run.saved())), "leaving the exercise")
            return
        run = self._restarted()
        run.plan = tuple(run.changes)
        given = Link(run.experiment, run.plan, exercise=exercise)
        self._go_on_with(Work(run, given), "the exercise", sliding=True)

    def undo(self) -> None:
        self.work = self.history.undo(self.work)

    def redo(self) -> None:
        self.work = self.history.redo(self.work)

    def require_unlocked(
        self, experiment: Experiment, changes: Sequence[Change] = (), step: int = 0
    ) -> None:
        given = self.work.given
        if not given or not given.exercise:
            return
        locks = given.exercise, given.experiment, given.changes
        if broken := broken_locks(*locks, experiment, changes, step):
            raise InputError(f"That changes what this exercise locks: {listing(broken)}.")

    def _restarted(self, training: Training | None = None, keep_edits: bool = True) -> Run:
        """Weights set by hand before the first step are part of the starting weights."""
        fresh = Run(self.as_set_now(training), self.run.problem.encoder)
        for change in self.run.changes:
            if keep_edits and isinstance(change, Edit) and change.step == 0:
                fresh.change(change)
        return fresh

    def _go_on_with(self, work: Work, label: str, sliding: bool = False) -> None:
        self.history.leave(self.work, label, sliding)
        self.work = work
