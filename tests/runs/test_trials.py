"""A remedy that is named works when it is applied, and the cause that is named is the real one."""

import random

import pytest

from playground.experiment.amending import amended
from playground.experiment.exercise import CONTROLS, Exercise
from playground.experiment.presets import dense
from playground.runs import trials
from playground.runs.run import Run
from playground.runs.trials import Trials, diagnose_by_trying, has_stalled, sentence
from tests.runs.helpers import edit, run_of, state

FAULTS = [
    {"layers": []},
    {"layers": dense("tanh", 1)},
    {"layers": dense("linear", 8, 8)},
    {"layers": dense("step", 2)},
    {"layers": dense("sigmoid", *[4] * 7), "training": {"optimizer": "sgd", "learning_rate": 0.3}},
    {"layers": dense("relu", 8, 8), "training": {"learning_rate": 3}},
    {"initializer": "zeros"},
    {"training": {"l2": 1}},
    {"training": {"l1": 0.1}},
    {"training": {"learning_rate": 10}},
    {"training": {"optimizer": "sgd", "learning_rate": 1e-4}},
    {"features": ["x1"]},
]


def stalled(name="spirals", **patch):
    run = run_of(name, **patch)
    while not has_stalled(run):
        assert run.step < 2000
        run.train(100)
    return run


@pytest.mark.parametrize(
    ("patch", "cause", "remedy"),
    [
        ({"name": "xor", "layers": dense("relu", 4)}, "This start was unlucky", "New weights"),
        ({"layers": dense("tanh", 1)}, "The network is too small", "A larger network"),
        ({"training": {"l2": 0.1}}, "The penalty holds", "Training with no penalty"),
        ({"name": "vanishing"}, "Vanishing gradient", "Using tanh"),
    ],
)
def test_the_commonest_failures_get_their_cause_and_remedy(patch, cause, remedy):
    said = diagnose_by_trying(stalled(**patch))
    assert said.startswith(cause)
    assert f". {remedy}" in said
    assert said.endswith("solved it in 4 of 4 tries.")


@pytest.mark.parametrize(
    "seed",
    [seed if seed < 2 else pytest.param(seed, marks=pytest.mark.thorough) for seed in range(36)],
)
def test_a_remedy_that_is_named_works_when_it_is_applied(seed):
    data = {"name": random.Random(seed).choice(["spirals", "circles", "quadrants"]), "seed": seed}
    run = stalled(data=data, seed=seed, **FAULTS[seed % len(FAULTS)])
    outcome = Trials.of(run).run()
    assert outcome.solved
    cured = Run(amended(run.experiment, outcome.remedy.patch))
    cured.train(3000, stop_when_converged=True)
    assert cured.score.train_fit >= 0.95 > run.score.train_fit
    assert cured.score.holdout_fit >= 0.88


def test_on_noisy_data_it_says_that_nothing_helps():
    run = stalled(data={"name": "circles", "noise": 0.3, "size": 200}, layers=dense("tanh", 4))
    assert Trials.of(run).run().remedy is None
    assert "none gave a good fit. The data may be too noisy" in diagnose_by_trying(run)


@pytest.mark.thorough
def test_a_remedy_that_falls_short_is_named_with_what_it_reaches():
    run = stalled(data={"name": "moons", "noise": 0.3}, training={"learning_rate": 1e-6})
    outcome = Trials.of(run).run()
    cured = Run(amended(run.experiment, outcome.remedy.patch))
    cured.train(2000)
    assert "none gave a good fit. A rate of 0.01 reached" in sentence(run, outcome)
    assert outcome.reached == pytest.approx(cured.score.holdout_fit, abs=0.05)


def test_under_an_exercise_only_what_is_unlocked_and_within_the_goal_is_tried():
    run = stalled(data={"name": "circles"}, layers=[])

    def remedy(*free, **goal):
        locked = [name for name in CONTROLS if name not in free]
        exercise = Exercise(locked=locked, goal={"percent": 95, **goal})
        found = Trials.of(run, exercise).run().remedy
        return found and found.name

    assert remedy("layers", "units", "activation", "features") == "larger"
    assert remedy("layers", "units", "activation", "features", units=0) == "features"
    assert remedy("features", features=2) is None


def test_a_plateau_is_not_blamed_on_anything():
    run = stalled("vanishing", layers=dense("sigmoid", 4, 4), training={"learning_rate": 0.5})
    said = diagnose_by_trying(run)
    assert said.startswith("This is only a plateau")
    run.train(int(said.split()[-1].strip(".").replace(",", "")) - run.step)
    assert run.score.train_fit >= 0.95


def test_sound_settings_are_not_blamed_for_what_an_edit_did():
    run = run_of(data={"name": "circles"}, layers=dense("tanh", 8))
    for unit in range(8):
        edit(run, 1000, row=2, unit=unit)
    run.train(400)
    assert diagnose_by_trying(run).endswith("New weights solved it in 4 of 4 tries.")


def test_trying_stops_at_its_budget_claims_no_more_than_it_did_and_changes_nothing(monkeypatch):
    monkeypatch.setattr(trials, "MOST_WORK", 4e8)
    run = stalled(layers=dense("tanh", 1))
    before = state(run.snapshot)
    said = diagnose_by_trying(run)
    assert "none gave a good fit" in said
    assert "noisy" not in said
    assert state(run.snapshot) == before
