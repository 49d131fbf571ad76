"""One hand-in: its scores from its weights, and how it stands against an exercise.

The weights, the network and the points are verified. How the weights were reached (the training
settings, the changes and the step) is the file's own word.
"""

from dataclasses import dataclass

import numpy as np

from playground.errors import InputError
from playground.experiment.exercise import CONTROLS, Exercise
from playground.experiment.problem import Problem
from playground.files.links import Link, read_link
from playground.files.model_file import read_run
from playground.hand_ins.collecting import Submission
from playground.hand_ins.describing import Description, described
from playground.runs.changes import Draw
from playground.runs.marking import broken_locks, shortfall
from playground.runs.run import Run
from playground.runs.scores import Score

# From the best to the worst. A file that no exercise judges is only scored.
PASSED, SCORED, OTHER_POINTS, FAILED, ALTERED, UNREADABLE = RESULTS = (
    "passed",
    "scored",
    "passed on other points",
    "failed",
    "altered",
    "unreadable",
)
NOT_ITS_SCALING = "Its input scaling is not that of its training points. Was the file edited?"


@dataclass(frozen=True, slots=True)
class HandIn:
    name: str
    description: Description | None = None  # None, with the score: the file cannot be read
    score: Score | None = None
    problem: str = ""
    kept_locks: bool | None = None  # None: nothing is locked
    broken_locks: tuple[str, ...] = ()
    met_goal: bool | None = None  # None: there is no goal
    shortfall: str = ""
    other_points: tuple[str, ...] = ()  # what makes its points differ from the exercise's

    @property
    def result(self) -> str:
        if self.problem:
            return ALTERED if self.score else UNREADABLE
        if self.kept_locks is None and self.met_goal is None:
            return SCORED
        if False in (self.kept_locks, self.met_goal):
            return FAILED
        return OTHER_POINTS if self.other_points else PASSED


def read_exercise(address: str) -> Link:
    """An address with no settings is the usual run to a browser, but here it is a slip."""
    if "=" not in address:
        raise InputError("That is not an exercise's link: it has no settings. Copy all of it.")
    link = read_link(address)
    return link.given or link


def check(submission: Submission, link: Link | None) -> tuple[HandIn, Run | None]:
    """The run is there for a picture. It is large, so keep only the hand-in."""
    name = submission.name
    try:
        run = read_run(submission.read())
    except InputError as error:
        return HandIn(name, problem=str(error)), None
    except OSError as error:
        return HandIn(name, problem=f"{error.strerror}."), None

    problem = "" if _has_its_own_scaling(run) else NOT_ITS_SCALING
    if link is None:
        return HandIn(name, described(run), run.score, problem), run
    exercise = link.exercise or Exercise()
    broken = broken_locks(
        exercise, link.experiment, link.changes, run.experiment, run.changes, run.step
    )
    short = shortfall(exercise.goal, run.experiment, run.score) if exercise.goal else None
    hand_in = HandIn(
        name,
        described(run),
        run.score,
        problem,
        kept_locks=not broken if exercise.fixed else None,
        broken_locks=tuple(broken),
        met_goal=not short if exercise.goal else None,
        shortfall=short or "",
        other_points=_other_points(run, link),
    )
    return hand_in, run


def _has_its_own_scaling(run: Run) -> bool:
    """The scaling is fitted to the training points, so it also gives away a swap of those."""
    theirs, fitted = run.problem.encoder, Problem(run.experiment).encoder
    gaps = np.subtract([theirs.center, theirs.scale], [fitted.center, fitted.scale])
    return bool((abs(gaps) <= 1e-6 * np.array(fitted.scale)).all())


def _other_points(run: Run, link: Link) -> tuple[str, ...]:
    """Locked or not, a score on other points says little about the exercise."""
    given, theirs = link.experiment, run.experiment
    differs = {name: not CONTROLS[name].is_kept(given, theirs) for name in ("data", "holdout")}
    strokes = [change.drawing for change in link.changes if isinstance(change, Draw)]
    drawings = (given.drawing.then(*strokes[:count]) for count in range(len(strokes) + 1))
    differs["drawing"] = run.problem.drawing.then() not in drawings
    return tuple(CONTROLS[name].label for name, is_other in differs.items() if is_other)
