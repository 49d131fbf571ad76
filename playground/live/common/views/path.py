"""The weights that a run has passed through, at ever wider gaps between its steps."""

from itertools import zip_longest
from time import perf_counter

from playground.engine.arrays import Array
from playground.runs.run import Run

LARGE = 5_000  # parameters, past which fewer steps are kept


def kept_steps(end: int, parameters: int) -> list[int]:
    """Later gaps are powers of two, as are those between a run's checkpoints."""
    steps, per_doubling = [0], 8 if parameters <= LARGE else 2
    while (last := steps[-1]) < end:
        gap = max((1 << last.bit_length()) // (2 * per_doubling), 1)
        steps.append(min(last + gap, end))
    return steps


class Path:
    """Nothing is recorded while the view is closed. What is missing is trained again."""

    def __init__(self, run: Run) -> None:
        self.run = run
        self.weights: dict[int, Array] = {}
        self._changes = list(run.changes)

    def forget_outdated(self) -> bool:
        """True if the run no longer takes a part of the path."""
        run, first = self.run, self.run.end + 1
        if run.changes != self._changes:
            pair = next(p for p in zip_longest(run.changes, self._changes) if p[0] != p[1])
            first = min(first, *(change.step for change in pair if change))
            self._changes = list(run.changes)
        outdated = [step for step in self.weights if step >= first]
        for step in outdated:
            del self.weights[step]
        return bool(outdated)

    def complete(self, deadline: float) -> bool:
        """False: out of time, so call again. The run is left where it stood."""
        run, stood = self.run, self.run.snapshot
        steps = kept_steps(run.end, stood.w.size)
        known = self.weights | {stood.step: stood.w}
        for step in steps:
            if step not in known:
                if not run.go_to(step, deadline):
                    break
                known[step] = run.snapshot.w
                if perf_counter() > deadline:
                    break
        if run.step != stood.step:
            run.checkpoints.add(stood)  # so that the way back needs no training
            run.go_to(stood.step)
        self.weights = {step: known[step] for step in steps if step in known}
        return len(self.weights) == len(steps)
