"""Training a hand-in again from its seed, to see whether its own history explains its result.

Another processor rounds differently, and training magnifies that until the weights have nothing in
common. So it is enough that a replay meets the goal. It may take longer over that than the file
did, and it is tried again with other rounding.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from playground.errors import InputError
from playground.experiment.exercise import Goal
from playground.runs.changes import Draw
from playground.runs.marking import shortfall
from playground.runs.run import Run
from playground.runs.scores import Score, next_on_curve
from playground.teaching.hand_ins.work import work_of_a_pass, work_of_a_step
from playground.wording import counted

TRIES = 8
LONGER = 3  # a replay may take this many times the file's steps, within the goal's own limit
SAME_WEIGHTS = 1e-3  # the distance between them, as a share of their length
SAME_FIT, SIMILAR_FIT = 0.001, 0.02  # of accuracy or R²; with no goal, a similar fit will do
NUDGE = 2**-23  # the last digit of a float32
SET_UP = 5  # the work of starting a run, or of making a change, in passes over all the points


class Finding(NamedTuple):
    is_reproduced: bool
    sentence: str


def replayed(theirs: Run, goal: Goal | None, budget: float) -> Finding:
    try:
        return Replay(theirs, goal, budget).finding()
    except InputError as error:
        return Finding(False, f"The replay cannot follow its changes. {error}")


class Replay:
    """It takes only the experiment and the changes from the file, so it keeps the same locks."""

    def __init__(self, theirs: Run, goal: Goal | None, budget: float) -> None:
        self.theirs, self.goal, self.work_left = theirs, goal, budget
        self.last_step = LONGER * theirs.step
        if goal and goal.steps is not None:
            self.last_step = min(self.last_step, goal.steps)
        strokes = [change.step for change in theirs.changes if isinstance(change, Draw)]
        self.last_stroke = max(strokes, default=0)  # a score before it is on other points

    def finding(self) -> Finding:
        theirs, finished = self.theirs, 0
        for attempt in range(TRIES if theirs.step else 1):
            for ours in self._stages(attempt):
                if ours.step == theirs.step and self._has_their_weights(ours):
                    return Finding(True, "The replay reaches its weights.")
                if ours.step >= self.last_stroke and self._is_good_enough(ours.score):
                    does = "meets the goal" if self.goal else "scores about as well"
                    return Finding(True, f"The replay {does} at step {ours.step:,}.")
            if self.work_left < 0:
                break
            finished += 1
        return Finding(False, self._reason(finished))

    def _stages(self, attempt: int) -> Iterator[Run]:
        """One replay, at each step of its curve and at the file's, while the budget lasts."""
        theirs = self.theirs
        scoring = work_of_a_pass(theirs, len(theirs.problem.points.targets))
        if not self._pay(scoring * (SET_UP * (1 + len(theirs.changes)))):
            return
        ours = Run.planned(theirs.experiment, tuple(theirs.changes))
        rng = np.random.default_rng(attempt)
        stops = {theirs.step, self.last_step, *(change.step for change in theirs.changes)}
        yield ours
        for stop in sorted(stops):
            while ours.step < stop and not ours.has_diverged:
                steps = min(next_on_curve(ours.step), stop) - ours.step
                if not self._pay(steps * work_of_a_step(ours) + 3 * scoring):
                    return
                if attempt:  # one factor for all, so that units that are alike stay alike
                    ours.problem.network.w[:] *= 1 + rng.choice((-NUDGE, NUDGE))
                ours.train(steps)
                yield ours

    def _pay(self, work: float) -> bool:
        self.work_left -= work
        return self.work_left >= 0

    def _has_their_weights(self, ours: Run) -> bool:
        """The scores must agree too: among step units, the tiniest weights can decide."""
        w, their_w = ours.snapshot.w.astype(float), self.theirs.snapshot.w
        is_near = np.linalg.norm(w - their_w) <= SAME_WEIGHTS * np.linalg.norm(w)
        return bool(is_near) and self._scores_as_well(ours.score, SAME_FIT)

    def _is_good_enough(self, score: Score) -> bool:
        if self.goal:
            return not shortfall(self.goal, self.theirs.experiment, score)
        return self._scores_as_well(score, SIMILAR_FIT)

    def _scores_as_well(self, ours: Score, margin: float) -> bool:
        theirs = self.theirs.score
        fits = (ours.train_fit, theirs.train_fit), (ours.holdout_fit or 0, theirs.holdout_fit or 0)
        return all(fit >= their_fit - margin for fit, their_fit in fits)

    def _reason(self, finished: int) -> str:
        if self.work_left < 0 and not finished:
            return "Its replay takes more work than the limit allows, so it is not confirmed."
        if not self.theirs.step:
            return "It is at step 0, but its seed and changes give other weights or scaling."
        target = "the goal" if self.goal else "its score"
        return (
            f"Trained again with its settings for up to {counted(self.last_step, 'step')}, the "
            f"network reaches neither its weights nor {target}. "
            "Another processor's rounding can cause that."
        )
