"""Whether a run keeps an exercise's locks and meets its goal: live, and for hand-ins."""

from collections.abc import Iterator, Sequence
from operator import attrgetter

from playground.errors import InputError
from playground.experiment.exercise import CONTROLS, Exercise, Goal, widths
from playground.experiment.spec import Experiment
from playground.runs.changes import Change, Draw, Edit, Tune
from playground.runs.run import Run
from playground.runs.scores import Score

STARTING_WEIGHTS = attrgetter("data", "features", "layers", "loss", "output", "initializer", "seed")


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
        "editing": any(isinstance(change, Edit) for change in own)
        or any(edit not in changes for edit in starting_edits(given, given_changes, experiment)),
        "training": step > 0,
    }

    def is_kept(name: str) -> bool:
        kept = CONTROLS[name].is_kept
        return all(any(kept(theirs, ours) for theirs in allowed) for ours in versions)

    broken = (name for name in exercise.fixed if by_the_run.get(name) or not is_kept(name))
    return [CONTROLS[name].label for name in broken]


def starting_edits(
    given: Experiment, given_changes: Sequence[Change], experiment: Experiment
) -> tuple[Edit, ...]:
    """The weights that the teacher set by hand. Other starting weights replace them too."""
    if STARTING_WEIGHTS(given) != STARTING_WEIGHTS(experiment):
        return ()
    return tuple(edit for edit in given_changes if isinstance(edit, Edit) and not edit.step)


def _versions(experiment: Experiment, changes: Sequence[Change]) -> Iterator[Experiment]:
    yield experiment
    for training in {change.training for change in changes if isinstance(change, Tune)}:
        yield experiment.model_copy(update={"training": training})


def require_fair_goal(exercise: Exercise, start: Run) -> None:
    """Refuses a goal that cannot be judged, or that the locks put out of reach."""
    goal, fixed, experiment = exercise.goal, set(exercise.fixed), start.experiment
    if not goal:
        return
    if goal.on == "held-out" and start.score.holdout_fit is None:
        raise InputError(
            "The goal is on the held-out points, but no point is held out. "
            "Hold some out, or set the goal on the training points."
        )
    sizes = (
        ("hidden units", goal.units, sum(widths(experiment)), {"layers", "units"}),
        ("features", goal.features, len(experiment.features), {"features"}),
    )
    for noun, most, given, controls in sizes:
        if most is not None and given > most and controls <= fixed:
            raise InputError(
                f"The goal allows fewer {noun} than the network has, and students cannot "
                "remove any. Free that control, or raise the limit."
            )


def judged_fit(goal: Goal | None, score: Score) -> tuple[str, float]:
    """The points that the goal is about, and the accuracy or R² on them."""
    if score.holdout_fit is None or (goal and goal.on == "training"):
        return "training", score.train_fit
    return "held-out", score.holdout_fit


def shortfall(goal: Goal, experiment: Experiment, score: Score) -> str | None:
    """What still keeps the run from the goal, or None if it is met."""
    fit = score.train_fit if goal.on == "training" else score.holdout_fit
    if goal.units is not None and (units := sum(widths(experiment))) > goal.units:
        return f"{units} hidden units are too many" if units > 1 else "a hidden unit is too many"
    if goal.features is not None and (features := len(experiment.features)) > goal.features:
        return f"{features} features are too many"
    if goal.steps is not None and score.step > goal.steps:
        return "too many steps"
    if fit is None:
        return "no point is held out"
    if 100 * fit < goal.percent - 1e-9:
        return f"the {'accuracy' if experiment.data.class_count else 'R²'} is too low"
    return None
