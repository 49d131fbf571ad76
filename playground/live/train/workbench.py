"""One student's run, and each way of changing it. A change that is refused changes nothing."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from playground.errors import InputError
from playground.experiment.amending import amended, tuned
from playground.experiment.drawing import Drawing
from playground.experiment.exercise import Exercise
from playground.experiment.presets import preset
from playground.experiment.spec import Experiment, Training
from playground.files.links import Link
from playground.runs.changes import Change, Edit, Tune
from playground.runs.marking import broken_locks, require_fair_goal, starting_edits
from playground.runs.run import Run
from playground.wording import listing


class Work(NamedTuple):
    run: Run
    given: Link | None = None  # the exercise that the run is an attempt at, with its start
    has_linked_table: bool = False  # its table came in a link, so the address may hold it too
    set_aside: Drawing = Drawing()  # drawn points whose class the data has lost, until it is back


class Workbench:
    def __init__(self, admit: Callable[[Run], None]) -> None:
        """`admit` may refuse a new run."""
        self.work, self._admit = Work(Run(preset())), admit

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
        link = Link(run.experiment, changes, exercise=self.exercise, start=self.work.given)
        if at_this_step and run.step:
            return replace(link, step=run.step, reached=run.score.train_loss)
        return link

    def take_up(self, work: Work) -> None:
        self._admit(work.run)
        self.work = work

    def start(self, run: Run) -> None:
        self._require_locks_kept(run.experiment, run.changes, run.step)
        if run.experiment.data == self.run.experiment.data:
            self.take_up(self.work._replace(run=run))
        else:
            self.take_up(Work(run, self.work.given))

    def configure(self, patch: dict[str, Any]) -> None:
        """Drawn points stay while the data set does, whatever its size, noise or classes."""
        now, set_aside = self.as_set_now(), self.work.set_aside
        wanted = amended(now, patch)
        if wanted == now:
            return
        if getattr(wanted.data, "name", None) != getattr(now.data, "name", None):
            set_aside = Drawing()
        elif wanted.data != now.data:
            own_points = len(self.run.problem.points.targets)
            drawn = now.drawing.then(set_aside).without_erased(own_points)
            drawing, set_aside = drawn.split_at_class(wanted.data.class_count)
            wanted = wanted.model_copy(update={"drawing": drawing})
        run, given = Run(wanted), self.work.given
        if given and given.exercise and "editing" in given.exercise.fixed:
            for edit in starting_edits(given.experiment, given.changes, wanted):
                run.change(edit)
        self.start(run)
        self.work = self.work._replace(set_aside=set_aside)

    def draw_new_weights(self) -> None:
        self.configure({"seed": (self.run.experiment.seed + 1 + secrets.randbelow(9_999)) % 10_000})

    def reset(self) -> None:
        run = self.run
        if run.plan:  # a link's run starts over as the link gave it
            self.start(Run.planned(run.experiment, run.plan))
        elif run.end or run.changes:
            self.start(self._restarted(keep_edits=bool(run.end or self.exercise)))

    def tune(self, patch: dict[str, Any]) -> None:
        run, training = self.run, tuned(self.run.training, patch)
        if training == run.training:
            return
        if run.step:
            self.change(Tune(step=run.step, training=training))
        else:  # nothing to mark on the curve: these are the run's first settings
            self.start(self._restarted(training))

    def change(self, change: Change) -> None:
        self.require_unlocked(self.run.experiment, [change])
        self.run.change(change)

    def follow(self, link: Link) -> None:
        """Stand at the link's start. Training then makes its changes."""
        run = Run.planned(link.experiment, link.changes)
        self.take_up(Work(run, link.given, has_linked_table=True))

    def open(self, run: Run, given: Link | None) -> None:
        """A file's own exercise comes with it. Any other file must keep the present locks."""
        if given:
            self.take_up(Work(run, given))
        else:
            self.start(run)

    def start_again(self, given: Link) -> None:
        is_linked = self.work.has_linked_table and given.experiment.data == self.run.experiment.data
        self.take_up(Work(Run.planned(given.experiment, given.changes), given, is_linked))

    def set_exercise(self, exercise: Exercise | None, keeps_start: bool) -> None:
        """Unless it keeps its start, students get the settings as they are now, untrained."""
        run, given = self.run, self.work.given
        if exercise is None:
            self.work = self.work._replace(given=None)
            return
        if not (given and (keeps_start or (run.plan and run.plan == given.changes))):
            run = self._restarted()
            given = Link(run.experiment, tuple(run.changes))
        require_fair_goal(exercise, Run.planned(given.experiment, given.changes))
        self.start_again(replace(given, exercise=exercise))

    def require_unlocked(
        self, experiment: Experiment, changes: Sequence[Change] = (), step: int = 0
    ) -> None:
        """`changes` are those to add to the run."""
        given = self.work.given
        self._require_locks_kept(experiment, (*(given.changes if given else ()), *changes), step)

    def _require_locks_kept(
        self, experiment: Experiment, changes: Sequence[Change], step: int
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
