"""Each ready-made exercise needs work, and can be solved with its locks kept."""

import pytest

from playground.experiment.amending import amended
from playground.experiment.presets import dense
from playground.runs.marking import broken_locks, shortfall
from playground.runs.run import Run
from playground.teaching.exercise_bank import exercise_bank
from tests.runs.helpers import edit

BANK = exercise_bank()
SOLUTIONS = {
    "features": {"features": ["x1*x2"]},
    "ring": {"layers": dense("tanh", 3)},
    "nonlinearity": {"layers": dense("tanh", 4) + dense("linear", 4)},
    "small-spirals": {"layers": dense("sine", 8, 4)},
    "rate": {"training": {"learning_rate": 0.3}},
    "race": {"training": {"optimizer": "adam", "learning_rate": 0.1}},
    "overfitting": {"training": {"l2": 0.01}},
}


def trained(name, patch):
    run = Run(amended(BANK[name].start, patch))
    run.train(BANK[name].exercise.goal.steps or 1500, stop_when_converged=True)
    return run


def marks(name, run):
    _, start, exercise = BANK[name]
    broken = broken_locks(exercise, start, (), run.experiment, run.changes, run.step)
    return broken, shortfall(exercise.goal, run.experiment, run.score)


@pytest.mark.parametrize("name", SOLUTIONS)
def test_the_start_falls_short_and_a_solution_meets_the_goal(name):
    assert marks(name, trained(name, {}))[1]
    assert marks(name, trained(name, SOLUTIONS[name])) == ([], None)


def test_xor_can_be_set_by_hand_as_the_task_says():
    run = Run(BANK["xor-by-hand"].start)
    assert set(run.problem.X.flat) == {-1, 1}
    assert marks("xor-by-hand", run) == ([], "the accuracy is too low")
    for layer, columns in enumerate([[(1, 1, 1), (1, 1, -1)], [(1, -1, -0.5)]]):
        for unit, column in enumerate(columns):
            for row, value in enumerate(column):
                edit(run, value, layer, row, unit)
    assert marks("xor-by-hand", run) == ([], None)


def test_the_wide_network_meets_its_goal_at_an_earlier_step():
    assert max(score.holdout_fit for score in trained("overfitting", {}).curve) >= 0.92


def test_a_fourth_unit_is_one_too_many_for_the_ring():
    run = trained("ring", {"layers": dense("tanh", 4)})
    assert marks("ring", run) == ([], "4 hidden units are too many")
