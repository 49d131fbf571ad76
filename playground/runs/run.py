"""A run: a pure function of its experiment, the changes made on the way, and the step."""

import math
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from operator import attrgetter
from time import perf_counter

import numpy as np

from playground.engine.training import Snapshot
from playground.errors import InputError
from playground.experiment import limits
from playground.experiment.data.features import Encoder
from playground.experiment.drawing import Drawing
from playground.experiment.own_parts import NO_OWN_PARTS, OwnParts
from playground.experiment.problem import Problem
from playground.experiment.spec import Experiment, Training
from playground.runs.changes import Change, Draw, Tune, with_change
from playground.runs.checkpoints import Checkpoints
from playground.runs.convergence import Verdict, verdict
from playground.runs.scores import Score, Scorer, next_on_curve

STEP = attrgetter("step")
# A cost this large can overflow at one step and be finite again at the next. Such steps are taken
# one at a time, so that a run stops at the same step however its steps are grouped.
NEAR_OVERFLOW = 1e20


@dataclass(frozen=True, slots=True)
class SavedRun:
    """Enough to bring a run back as it stood at one step."""

    experiment: Experiment
    encoder: Encoder
    changes: tuple[Change, ...]
    curve: tuple[Score, ...]
    snapshot: Snapshot
    own: OwnParts = NO_OWN_PARTS


@dataclass(frozen=True, slots=True)
class Stretch:
    """What some steps of training, with no change in them, have added to a run."""

    snapshots: tuple[Snapshot, ...]  # the last is at its end
    curve: tuple[Score, ...]
    score: Score
    converged: Verdict | None
    diverged_at: int | None


class Run:
    """`step` is where the run stands; `end`, the furthest step that it has been trained to."""

    snapshot: Snapshot  # of this step, as is the score
    score: Score

    def __init__(
        self, experiment: Experiment, encoder: Encoder | None = None, own: OwnParts = NO_OWN_PARTS
    ) -> None:
        self.experiment = experiment
        self.problem = Problem(experiment, encoder, own)
        self.trainer = self.problem.start()
        self.scorer = Scorer(self.problem, self.trainer)
        self.changes: list[Change] = []
        self.plan: tuple[Change, ...] = ()  # changes that training makes as it gets to them
        self.end = 0
        self.converged: Verdict | None = None  # at most one between two changes
        self.diverged_at: int | None = None  # the last step with finite numbers
        self.imported_at: int | None = None  # the step whose weights came from a model file
        self.is_resumed = False  # from saved weights, and not from its seed
        self.seconds_per_step = math.inf
        if not self._settle():
            raise InputError("The data holds numbers too far apart to train on.")
        self.curve = [self.score]
        self.checkpoints = Checkpoints(self.snapshot)

    @classmethod
    def planned(
        cls, experiment: Experiment, plan: tuple[Change, ...], encoder: Encoder | None = None
    ) -> Run:
        run = cls(experiment, encoder)
        run._check(plan)
        run.plan = plan
        run._follow_plan()
        return run

    @classmethod
    def resumed(cls, saved: SavedRun) -> Run:
        run = cls(saved.experiment, saved.encoder, saved.own)
        run._check(saved.changes)
        run.changes, run.is_resumed = list(saved.changes), True
        run._apply_changes_due()
        starts_finite = run._settle()
        run.checkpoints.replace(run.snapshot)
        if not (starts_finite and run._restore(saved.snapshot)):
            raise InputError("The weights are so large that the loss overflows.")
        run.checkpoints.anchor(run.snapshot)
        run.end = run.imported_at = run.step
        run._record_anew(saved.curve)
        return run

    def saved(self) -> SavedRun:
        changes, curve = tuple(self.changes_so_far()), tuple(self.curve_so_far())
        encoder, own = self.problem.encoder, self.problem.own
        return SavedRun(self.experiment, encoder, changes, curve, self.snapshot, own)

    @property
    def step(self) -> int:
        return self.trainer.step

    @property
    def training(self) -> Training:
        """The settings in force at this step."""
        tunes = [change for change in self.changes_so_far() if isinstance(change, Tune)]
        return tunes[-1].training if tunes else self.experiment.training

    @property
    def last_changed(self) -> int:
        """The step of the latest change so far, or 0."""
        so_far = bisect_right(self.changes, self.step, key=STEP)
        return self.changes[so_far - 1].step if so_far else 0

    @property
    def planned_optimizers(self) -> set[str]:
        return {change.training.optimizer for change in self.plan if isinstance(change, Tune)}

    @property
    def steps_per_epoch(self) -> int:
        return math.ceil(self.trainer.points / self.trainer.batch_size)

    @property
    def has_diverged(self) -> bool:
        return self.diverged_at == self.step

    @property
    def has_converged(self) -> bool:
        return self.converged is not None and self.converged.step == self.step

    def changes_so_far(self) -> list[Change]:
        return self.changes[: bisect_right(self.changes, self.step, key=STEP)]

    def curve_so_far(self) -> list[Score]:
        return self.curve[: bisect_right(self.curve, self.step, key=STEP)]

    def train(
        self,
        steps: int,
        *,
        deadline: float = math.inf,
        at_least: int = 1,
        stop_when_converged: bool = False,
    ) -> None:
        """Train on from here, in place of any later steps: `at_least` some, even out of time."""
        self.cut()
        target, owed = min(self.step + steps, limits.STEPS), self.step + at_least
        while self.step < target and not self.has_diverged:
            due = next_on_curve(self.step)
            planned = self.plan[bisect_right(self.plan, self.step, key=STEP) :][:1]
            self._move_towards(min(target, due, *map(STEP, planned)), deadline, owed)
            self.end = self.step
            if self.step == due:
                self._record(self.score)
            if planned and planned[0].step == self.step:
                self._follow_plan()
            is_late = self.step >= owed and perf_counter() >= deadline
            if is_late or (stop_when_converged and self.has_converged):
                return

    def stretch_since(self, step: int) -> Stretch:
        snapshots = (*self.checkpoints.spaced_after(step), self.snapshot)
        curve = tuple(self.curve[bisect_right(self.curve, step, key=STEP) :])
        return Stretch(snapshots, curve, self.score, self.converged, self.diverged_at)

    def adopt(self, stretch: Stretch) -> None:
        """In place of training: an equal run has already gone on from this one's last step."""
        for snapshot in stretch.snapshots:
            self.checkpoints.add(snapshot)
        self.snapshot, self.score = stretch.snapshots[-1], stretch.score
        self.trainer.restore(self.snapshot)
        self.curve += stretch.curve
        self.end, self.converged = self.step, stretch.converged
        self.diverged_at = stretch.diverged_at

    def go_to(self, step: int, deadline: float = math.inf) -> bool:
        """Rewind or replay to a step already trained. False: out of time, so call again."""
        step = min(max(step, 0), self.end)
        if step == self.step:
            return True
        if self.step == self.end:
            self.checkpoints.keep_end(self.snapshot)
        nearest = self.checkpoints.latest(step)
        if not nearest.step <= self.step < step:
            self._restore(nearest)
        while self.step < step and not self.has_diverged:
            later = self.changes[bisect_right(self.changes, self.step, key=STEP) :]
            self._move_towards(min(step, later[0].step) if later else step, deadline)
            if self.step < step and perf_counter() >= deadline:
                return False
        return True

    def cut(self) -> None:
        """Forget all that lies after this step."""
        if self.end == self.step:
            return
        self.end, self.changes = self.step, self.changes_so_far()
        self.checkpoints.forget_after(self.step)
        self.diverged_at = None
        if self.imported_at and self.imported_at > self.step:
            self.imported_at = None
        self._record_anew(self.curve_so_far())  # a change now forgotten had erased the verdict

    def change(self, change: Change) -> None:
        """Make a change at this step, in place of any later steps. A refused one costs nothing."""
        self._make(change)
        self.plan = ()

    def _follow_plan(self) -> None:
        plan, self.plan = self.plan, ()  # a change that is refused ends the plan
        for change in plan:
            if change.step == self.step:
                self._make(change)
        self.plan = plan

    def _check(self, changes: tuple[Change, ...]) -> None:
        """Refuse now what would be refused on the way."""
        for change in changes:
            if isinstance(change, Draw):
                self.problem.redraw(self.problem.drawing.then(change.drawing))
            else:
                change.check(self.problem)
        self.problem.redraw(self.experiment.drawing)

    def _make(self, change: Change) -> None:
        if change.step != self.step:
            raise ValueError(f"The run stands at step {self.step}, not at {change.step}.")
        changes = with_change(self.changes_so_far(), change)
        if len(changes) > limits.CHANGES:
            raise InputError(f"A run can hold {limits.CHANGES:,} changes. Reset it to go on.")
        before = self.snapshot
        try:
            self._apply(change)
            if not self._settle():
                raise InputError("With that value the loss overflows.")
        except InputError:
            self._restore(before)
            raise
        self.cut()
        self.changes = changes
        self.checkpoints.replace(self.snapshot)
        self.converged = self.diverged_at = None
        self.seconds_per_step = math.inf
        self.curve = [*(score for score in self.curve if score.step < self.step), self.score]

    def _move_towards(self, target: int, deadline: float, owed: int = 0) -> None:
        """One stretch of training. If it overflows, stand at the last step that does not."""
        started, before = perf_counter(), self.snapshot
        steps = min(target, self.checkpoints.next_due(self.step)) - self.step
        if self.score.cost > NEAR_OVERFLOW:
            steps = 1
        elif deadline < math.inf:
            in_time = int((deadline - started) / self.seconds_per_step)
            steps = min(steps, max(in_time, owed - self.step, 1))
        self.trainer.train(steps)
        self.seconds_per_step = (perf_counter() - started) / steps
        self._apply_changes_due()
        if self._settle() and (steps == 1 or self.score.cost <= NEAR_OVERFLOW):
            self.checkpoints.add(self.snapshot)
            return
        self._restore(before)
        if steps == 1:
            self.diverged_at = self.step
        else:
            self._move_towards(self.step + steps // 2, deadline)

    def _apply_changes_due(self) -> None:
        first = bisect_right(self.changes, self.step - 1, key=STEP)
        for change in self.changes[first : bisect_right(self.changes, self.step, key=STEP)]:
            self._apply(change)

    def _apply(self, change: Change) -> None:
        if isinstance(change, Draw):
            self._redraw(self.problem.drawing.then(change.drawing))
            self.problem.require(self.training)
        else:
            change.check(self.problem)
            change.apply(self.trainer)

    def _redraw(self, drawing: Drawing) -> None:
        if drawing != self.problem.drawing:
            self.problem.redraw(drawing)
            self.trainer.change_points(*self.problem.training_points)
            self.scorer = Scorer(self.problem, self.trainer)

    def _restore(self, snapshot: Snapshot) -> bool:
        so_far = self.changes[: bisect_right(self.changes, snapshot.step, key=STEP)]
        strokes = [change.drawing for change in so_far if isinstance(change, Draw)]
        self._redraw(self.experiment.drawing.then(*strokes))
        self.trainer.restore(snapshot)
        return self._settle()

    def _settle(self) -> bool:
        """Take the snapshot and the score of this step. False: one of their numbers overflowed."""
        with np.errstate(all="ignore"):
            self.snapshot, self.score = self.trainer.snapshot(), self.scorer.score()
        vectors = (self.snapshot.w, *self.snapshot.memory.vectors)
        finite_score = math.isfinite(sum(filter(None, self.score)))
        return finite_score and bool(np.isfinite(np.concatenate(vectors)).all())

    def _record(self, score: Score) -> None:
        self.curve.append(score)
        if self.converged is None and score.step > (since := self.last_changed):
            self.converged = verdict(self.problem, self.curve, since, self.steps_per_epoch)

    def _record_anew(self, curve: Iterable[Score]) -> None:
        self.curve, self.converged = [], None
        for score in curve:
            self._record(score)
