"""Deciding, from the curve alone, that more training would show nothing new."""

from bisect import bisect_left
from collections.abc import Sequence
from operator import attrgetter
from statistics import fmean
from typing import NamedTuple

from playground.experiment.problem import Problem
from playground.runs.scores import Score

PATIENCE = 300  # steps
PATIENCE_WITH_A_POOR_FIT = 1_500  # small starting weights can sit on a plateau for long, then leave
LEVEL = 0.005  # a relative change in cost


class Verdict(NamedTuple):
    step: int
    sentence: str


def verdict(problem: Problem, curve: Sequence[Score], since: int, epoch: int) -> Verdict | None:
    """Judge the curve's last score. Settings last changed at `since`; `epoch` is in steps."""
    now, elapsed = curve[-1], curve[-1].step - since
    is_classes = bool(problem.points.classes)
    fitted = now.cost < problem.loss.negligible and (now.train_fit == 1 or not is_classes)
    if fitted and (since == 0 or elapsed >= PATIENCE):
        right = "every training point is right, and " if is_classes else ""
        small = f"the training loss is below {problem.loss.negligible:g}"
        return Verdict(now.step, f"Converged: {right}{small}.")

    is_good = now.train_fit >= 0.9
    window = max(PATIENCE if is_good else PATIENCE_WITH_A_POOR_FIT, 4 * epoch, now.step // 4)
    if elapsed < window:
        return None
    recent = curve[bisect_left(curve, now.step - window, key=attrgetter("step")) :]
    costs = [score.cost for score in recent]
    earlier, later = fmean(costs[: len(costs) // 2]), fmean(costs[len(costs) // 2 :])
    # Equal halves alone could be a dip and a recovery, or wild swings.
    if abs(earlier - later) > LEVEL * earlier or max(costs) > 1.5 * min(costs):
        return None
    what = "training loss" if now.cost == now.train_loss else "training loss plus the penalty"
    word = "Converged" if is_good else "Stalled"
    return Verdict(now.step, f"{word}: the {what} has been level for {window:,} steps.")
