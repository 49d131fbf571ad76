"""What the status line says of a run, with the remedies that the class's worker has tried."""

from collections.abc import Callable

from playground.background.scheduler import Scheduler
from playground.background.worker import WorkerError
from playground.errors import InputError
from playground.live.common.wire import Json
from playground.live.train.workbench import Workbench
from playground.runs.marking import shortfall
from playground.runs.trials import Outcome, Trials, has_stalled, sentence

NOTHING_TRIED = Outcome()


class Remarks:
    def __init__(self, bench: Workbench, scheduler: Callable[[], Scheduler]) -> None:
        self._bench, self._scheduler = bench, scheduler
        self._student = object()  # the scheduler keeps this, and so must not keep the run
        self._about: object = None
        self._trials: Trials
        self._outcome: Outcome | None = None

    def __call__(self, tries_remedies: bool) -> Json:
        run, exercise = self._bench.run, self._bench.exercise
        is_tried = tries_remedies and has_stalled(run) and not self._is_goal_met()
        outcome = self._outcome_so_far() if is_tried else NOTHING_TRIED
        remedy = outcome.remedy if outcome and not exercise else None
        return {
            "converged": run.converged.sentence if run.converged and run.has_converged else None,
            "failing": sentence(run, outcome or NOTHING_TRIED, bool(exercise and exercise.fixed)),
            "diverged": run.has_diverged,
            "is_trying": outcome is None,
            "remedy": remedy and remedy.patch,
        }

    def _is_goal_met(self) -> bool:
        run, exercise = self._bench.run, self._bench.exercise
        if not exercise or not exercise.goal:
            return False
        return not shortfall(exercise.goal, run.experiment, run.score)

    def _outcome_so_far(self) -> Outcome | None:
        run, exercise = self._bench.run, self._bench.exercise
        about = self._bench.as_set_now(), bool(run.changes_so_far()), exercise
        if about != self._about:
            self._about, self._trials, self._outcome = about, Trials.of(run, exercise), None
        if not self._outcome:
            scheduler, trials = self._scheduler(), self._trials
            try:
                scheduler.order(self._student, [trials])
                self._outcome = scheduler.finished([trials]).get(trials)
            except InputError, WorkerError:  # the queue is full, or the worker has died
                self._outcome = NOTHING_TRIED
            if self._outcome:
                scheduler.withdraw(self._student)
        return self._outcome
