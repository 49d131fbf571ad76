"""What runs cost the server, in memory and in time."""

from collections.abc import Sequence

from playground.engine.network import PassCache
from playground.experiment import limits
from playground.live.common.plane import BLOCK
from playground.live.common.views import surface
from playground.runs.run import Run

HEAVY = 5_000_000  # parameters × points, past which one frame takes about a millisecond
SLICE_BYTES = 100_000  # for each feature, in the grids that a plane keeps


def footprint(run: Run) -> int:
    """Of a run in the playground, where the loss surface can be opened at any time."""
    return bare_footprint(run) + surface.most_bytes(run)


def bare_footprint(run: Run) -> int:
    """Roughly the most bytes that a run holds: its rows, layers' values and checkpoints."""
    problem, rows = run.problem, len(run.problem.targets)
    # Passes are kept for the scores, the batches and the plane, each with a Z and a V.
    is_image = bool(problem.points.image_side)  # then there is no plane
    at_once = PassCache(problem.network).block
    points_in_passes = 2 * min(rows, at_once) + (run.trainer.batch_size if is_image else BLOCK)
    of_rows = rows * (100 + 8 * len(problem.points.input_names) + 24 * len(problem.X))
    of_network = (
        10 * (problem.units + len(problem.X)) * points_in_passes + 80 * problem.network.w.size
    )
    of_slice = 0 if problem.points.fit_a_plane or is_image else SLICE_BYTES * len(problem.X)
    return of_rows + of_slice + of_network + run.checkpoints.most_bytes


def is_heavy(runs: Sequence[Run]) -> bool:
    """May a step or a frame of these runs take long enough to hold up other students?"""
    parameters = sum(run.problem.network.w.size for run in runs)
    if runs[0].problem.points.image_side:  # a filter's few weights are used at every place
        return True
    if parameters * max(len(runs[0].problem.targets), BLOCK) > HEAVY:
        return True
    optimizers = ({run.trainer.settings.optimizer} | run.planned_optimizers for run in runs)
    return any(names & limits.SECOND_ORDER.keys() for names in optimizers)
