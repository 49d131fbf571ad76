"""What runs cost the server, in memory and in time."""

from collections.abc import Sequence

from playground.experiment import limits
from playground.live.common.plane import BLOCK
from playground.runs.run import Run

HEAVY = 5_000_000  # parameters × points, past which one frame takes about a millisecond


def footprint(run: Run) -> int:
    """Roughly the most bytes that a run holds: its layers' values, pictures and checkpoints."""
    problem = run.problem
    values = 6 * (problem.units + 10) * len(problem.targets) + 20 * problem.network.w.size
    return 4 * values + 8 * BLOCK * problem.units + run.checkpoints.most_bytes


def is_heavy(runs: Sequence[Run]) -> bool:
    """May a step or a frame of these runs take long enough to hold up other students?"""
    parameters = sum(run.problem.network.w.size for run in runs)
    if parameters * max(len(runs[0].problem.targets), BLOCK) > HEAVY:
        return True
    optimizers = ({run.trainer.settings.optimizer} | run.planned_optimizers for run in runs)
    return any(names & limits.SECOND_ORDER.keys() for names in optimizers)
