"""A run is a pure function of its experiment, its changes and the step.

Seeded random sessions train, rewind, retune, edit, export and reopen. After each action the run
must equal, bit for bit, a bare trainer that was taken there from step 0 in a straight line.
"""

import random

import pytest

from playground.engine.optimizers import OPTIMIZERS
from playground.experiment.problem import Problem
from playground.files.model_file import read_run, write_run
from playground.runs import checkpoints
from tests.runs.helpers import edit, run_of, state, tune

NETWORKS = [
    [],
    [{"units": 3}],
    [{"units": 4, "activation": "elu"}, {"kind": "dropout"}, {"units": 2}],
    [{"kind": "dropout", "rate": 0.1}, {"kind": "radial", "units": 3}],
]
TUNINGS = {
    "optimizer": [name for name in OPTIMIZERS if OPTIMIZERS[name].uses_rate],
    "batch_size": [1, 5, 7, 24, None],
    "learning_rate": [0.003, 0.03],
    "schedule": ["constant", "cosine"],
    "l1": [0, 0.01],
    "l2": [0, 0.01],
    "beta": [None, 0.5],
}


def straight_replay(experiment, actions, step):
    trainer = Problem(experiment).start()
    for at, action in actions:
        if at <= step:
            trainer.train(at - trainer.step)
            if isinstance(action, tuple):
                row, value = action
                trainer.network.W[-1][row, 0] = value
            else:
                trainer.change(action.settings())
    trainer.train(step - trainer.step)
    return trainer.snapshot()


def session(seed, tunings, stretches):
    pick = random.Random(seed).choice
    data = {"name": pick(["moons", "blobs", "waves"]), "size": 30}
    training = {name: pick(values) for name, values in tunings.items()}
    run = run_of(data=data, layers=NETWORKS[seed % 4], training=training, seed=seed)
    actions = []  # our own record: (step, new training or (row, value))
    for _ in range(30):
        kind = pick(["train", "train", "rewind", "rewind", "tune", "tune", "edit", "reopen"])
        if kind == "rewind":
            step = pick([pick(range(run.end + 1)), pick([0, run.end, *dict(actions)])])
            deadline = pick([0, float("inf")]) if run.end < 200 else float("inf")
            while not run.go_to(step, deadline):
                pass
            assert run.step == step
        else:
            actions = [(at, action) for at, action in actions if at <= run.step]
        if kind == "train":
            run.train(pick(stretches))
        elif kind == "tune":
            name = pick(list(tunings))
            tune(run, **{name: pick(tunings[name])})
            actions.append((run.step, run.training))
        elif kind == "edit":
            row, value = pick([0, 1]), pick([0, -0.7])
            edit(run, value, layer=len(run.experiment.layers), row=row)
            actions.append((run.step, (row, value)))
        elif kind == "reopen":
            reopened = read_run(write_run(run))
            assert (reopened.score, reopened.curve) == (run.score, run.curve_so_far())
            run = reopened
        yield run, straight_replay(run.experiment, actions, run.step)


@pytest.mark.parametrize("seed", range(24))
def test_any_session_equals_a_straight_replay(seed, monkeypatch):
    monkeypatch.setattr(checkpoints, "BYTES", 0)  # so few checkpoints that they are soon thinned
    for run, expected in session(seed, TUNINGS, stretches=[1, 3, 64, 70, 330]):
        assert state(run.snapshot) == state(run.trainer.snapshot()) == state(expected)
        assert run.training.settings() == expected.settings
        steps = [score.step for score in run.curve]
        assert steps == sorted(set(steps))
        assert all(score == run.score for score in run.curve if score.step == run.step)


@pytest.mark.parametrize("seed", range(4))
def test_so_does_one_with_second_order_steps(seed):
    tunings = TUNINGS | {"optimizer": ["newton", "levenberg-marquardt", "adam"]}
    for run, expected in session(seed, tunings, stretches=[1, 3]):
        assert state(run.snapshot) == state(expected)
