"""Training a run to its end with no page: for the command line and for Python."""

import math
from collections.abc import Callable
from time import perf_counter

from playground.errors import InputError
from playground.experiment import limits
from playground.runs.run import Run

# A run that does not converge ends after this many steps or epochs, whichever is more.
MOST_STEPS, MOST_EPOCHS = 20_000, 10
PROGRESS_SECONDS = 0.2


def train_to_the_end(
    run: Run, epochs: int | None = None, progress: Callable[[Run], None] | None = None
) -> None:
    """For exactly that many epochs, or else until it converges."""
    until_converged = epochs is None
    if epochs is None:
        end = min(run.step + max(MOST_STEPS, MOST_EPOCHS * run.steps_per_epoch), limits.STEPS)
    elif (end := run.step + epochs * run.steps_per_epoch) > limits.STEPS:
        raise InputError(f"{epochs:,} epochs are past the limit of {limits.STEPS:,} steps.")
    while run.step < end and not run.has_diverged:
        deadline = perf_counter() + PROGRESS_SECONDS if progress else math.inf
        run.train(end - run.step, deadline=deadline, stop_when_converged=until_converged)
        if until_converged and run.has_converged:
            return
        if progress:
            progress(run)
