"""What a replay may cost. It is counted in work, so that no mark depends on the machine's speed.

One unit of work is about what a step of the opening network takes: 8 + 8 units on 400 points.
"""

from playground.experiment import limits
from playground.runs.run import Run

UNIT = 550_000  # in products of one weight with one point, to which the next two are converted
ACTIVATION = 30  # for each unit and point
CALLS = 100_000  # for each layer, however small: numpy's own overhead


def budget_for_each(files: int) -> int:
    """Equal shares, so that a costly file takes nothing from the others."""
    sharing = min(max(files, 1), limits.HAND_INS)
    return min(limits.REPLAY_WORK, limits.BATCH_REPLAY_WORK // sharing)


def work_of_a_pass(run: Run, points: int) -> float:
    network = run.problem.network
    for_each_point = network.w.size + ACTIVATION * sum(layer.units for layer in network.layers)
    return (points * for_each_point + CALLS * len(network.layers)) / UNIT


def work_of_a_step(run: Run) -> float:
    network, trainer = run.problem.network, run.trainer
    gradient, parameters = work_of_a_pass(run, trainer.batch_size), network.w.size
    if trainer.settings.optimizer == "newton":  # a complex gradient for each parameter
        return 10 * parameters * gradient + 3 * parameters**3 / UNIT
    if trainer.settings.optimizer == "levenberg-marquardt":  # JᵀJ, and a few solves
        rows = trainer.batch_size * network.layers[-1].units
        return 60 * gradient + parameters**2 * (rows + parameters) / UNIT
    return gradient
