"""Deciding, from the curve alone, that more training would show nothing new."""

from bisect import bisect_right
from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple

from playground.experiment.problem import Problem
from playground.runs.scores import Score

PATIENCE = 300  # steps
PATIENCE_WITH_A_POOR_FIT = 1_500  # small starting weights can sit on a plateau for long, then leave
LEVEL = 0.005  # a relative change in cost
# Under a penalty, the cost on real data creeps down long after the predictions have settled.
SHORT_PATIENCE, SHORT_PATIENCE_WITH_A_POOR_FIT = 20, 100
SHARE_OF_THE_FALL = 0.01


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
    what = "training loss" if now.cost == now.train_loss else "training loss plus the penalty"
    word = "Converged" if is_good else "Stalled"
    window = max(
        SHORT_PATIENCE if is_good else SHORT_PATIENCE_WITH_A_POOR_FIT, 4 * epoch, now.step // 4
    )
    is_real_data = problem.experiment.data.kind == "table" or len(problem.points.input_names) > 2
    may_creep = is_real_data and now.cost > now.train_loss and not since
    if may_creep and elapsed >= 2 * window:
        costs = _costs_since(now.step - window, curve)
        if max(costs) - min(costs) < min(
            SHARE_OF_THE_FALL * (curve[0].cost - now.cost), now.cost / 10
        ):
            little = f"moved by less than {SHARE_OF_THE_FALL:.0%} of its whole fall"
            return Verdict(now.step, f"{word}: in the last {window:,} steps, the {what} {little}.")

    window = max(PATIENCE if is_good else PATIENCE_WITH_A_POOR_FIT, 4 * epoch, now.step // 4)
    if elapsed >= window:
        costs = _costs_since(now.step - window, curve)
        earlier, later = _halves(costs)
        # Equal halves alone could be a dip and a recovery, or wild swings.
        if abs(earlier - later) <= LEVEL * earlier and max(costs) <= 1.5 * min(costs):
            level = "level" if max(costs) <= 1.05 * min(costs) else "level, on average,"
            return Verdict(now.step, f"{word}: the {what} has been {level} for {window:,} steps.")

    # Small batches or a large rate keep the curve swinging for ever, so it never looks level.
    window = max(PATIENCE_WITH_A_POOR_FIT, 4 * epoch, now.step // 2)
    if elapsed > window:
        costs = _costs_since(now.step - window, curve)
        earlier, later = _halves(costs)
        if later >= earlier and min(costs) > min(_costs_since(since, curve)):
            no_low = f"the curve of the {what} shows no new low in the last {window:,} steps"
            return Verdict(now.step, f"Stopped improving: {no_low}.")
    return None


def _costs_since(step: int, curve: Sequence[Score]) -> list[float]:
    """The curve has gaps, so this starts with its last score at or before the step."""
    first = bisect_right(curve, step, key=attrgetter("step")) - 1
    return [score.cost for score in curve[first:]]


def _halves(costs: list[float]) -> tuple[float, float]:
    """The means of the first and of the last half."""
    half = len(costs) // 2
    return sum(costs[:half]) / half, sum(costs[-half:]) / half
