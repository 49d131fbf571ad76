"""Whether a run keeps an exercise's locks and meets its goal: live, and for hand-ins."""

from collections.abc import Iterator, Sequence

from playground.experiment.exercise import CONTROLS, Exercise, Goal, widths
from playground.experiment.spec import Experiment
from playground.runs.changes import Change, Draw, Edit, Tune
from playground.runs.scores import Score


def broken_locks(
    exercise: Exercise,
    given: Experiment,
    given_changes: Sequence[Change],
    experiment: Experiment,
    changes: Sequence[Change],
    step: int,
) -> list[str]:
    """The labels of the locked controls that the student changed, at any step."""
    own = [change for change in changes if change not in given_changes]
    allowed = list(_versions(given, given_changes))
    versions = list(_versions(experiment, own))
    by_the_run = {
        "drawing": any(isinstance(change, Draw) for change in own),
        "editing": any(isinstance(change, Edit) for change in own),
        "training": step > 0,
    }

    def is_kept(name: str) -> bool:
        kept = CONTROLS[name].is_kept
        return all(any(kept(theirs, ours) for theirs in allowed) for ours in versions)

    broken = (name for name in exercise.fixed if by_the_run.get(name) or not is_kept(name))
    return [CONTROLS[name].label for name in broken]


def _versions(experiment: Experiment, changes: Sequence[Change]) -> Iterator[Experiment]:
    yield experiment
    for training in {change.training for change in changes if isinstance(change, Tune)}:
        yield experiment.model_copy(update={"training": training})


def shortfall(goal: Goal, experiment: Experiment, score: Score) -> str | None:
    """What still keeps the run from the goal, or None if it is met."""
    fit = score.train_fit if goal.on == "training" else score.holdout_fit
    if goal.units is not None and (units := sum(widths(experiment))) > goal.units:
        return f"{units} hidden units are too many" if units > 1 else "a hidden unit is too many"
    if goal.steps is not None and score.step > goal.steps:
        return "too many steps"
    if fit is None:
        return "no point is held out"
    if 100 * fit < goal.percent - 1e-9:
        return f"the {'accuracy' if experiment.data.class_count else 'R²'} is too low"
    return None
