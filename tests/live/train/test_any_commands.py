"""Whatever a student does, in any order, is answered or refused, and can be saved and reopened."""

import logging
import random

import pytest

from playground.engine.activations import ACTIVATIONS
from playground.engine.initializers import INITIALIZERS
from playground.engine.losses import LOSSES
from playground.engine.optimizers import OPTIMIZERS
from playground.engine.outputs import OUTPUTS
from playground.engine.schedules import SCHEDULES
from playground.experiment.data.features import FEATURES
from playground.experiment.data.generators import GENERATORS
from playground.files.model_file import read_run, write_run


def any_layer(rng):
    units = rng.randint(1, 4)
    dense = {"units": units, "activation": rng.choice(list(ACTIVATIONS))}
    return rng.choice([dense, dense, {"kind": "radial", "units": units}, {"kind": "dropout"}])


def any_command(rng):
    def one(table):
        return rng.choice(list(table))

    patches = [
        {"data": {"name": one(GENERATORS), "size": 30}},
        {"holdout": rng.choice([0, 0.5, 0.9])},
        {"layers": [any_layer(rng) for _ in range(rng.randint(0, 3))]},
        {"features": rng.sample(list(FEATURES), rng.randint(1, 3))},
        {"loss": one(LOSSES)},
        {"output": one(OUTPUTS)},
        {"initializer": one(INITIALIZERS)},
    ]
    settings = [
        {"optimizer": one(OPTIMIZERS), "damped": rng.random() < 0.5},
        {"learning_rate": rng.choice([0.01, 1, 1000]), "schedule": one(SCHEDULES)},
        {"batch_size": rng.choice([1, 7, 10_000, None])},
        {"l1": rng.choice([0, 0.01]), "l2": rng.choice([0, 100])},
    ]
    place = {name: rng.randint(0, 2) for name in ("layer", "row", "unit")}
    return rng.choice(
        [
            ("configure", {"patch": rng.choice(patches), "label": ""}),
            ("tune", {"patch": rng.choice(settings)}),
            ("play", {"frames": 3, "steps_per_frame": rng.choice([1, 10])}),
            ("play", {"frames": 3, "steps_per_frame": 10}),
            ("edit", place | {"value": rng.choice([0, -2, 1e6])}),
            (rng.choice(["show", "step", "reset", "undo", "redo"]), {}),
        ]
    )


@pytest.mark.parametrize("seed", range(12))
def test_any_sequence_of_commands(student, seed, caplog):
    rng = random.Random(seed)
    student.configure(data={"size": 30}, layers=[{"units": 3}])
    for _ in range(60):
        kind, command = any_command(rng)
        view = {"unit": [rng.randint(0, 3), rng.randint(0, 3)], "probe": [rng.random(), 1e6]}
        step = rng.choice([None, None, rng.randint(0, 30)])
        student.ask(kind, at=step, end=step if rng.random() < 0.2 else None, view=view, **command)
        saved = student.file()
        assert write_run(read_run(saved)) == saved
    assert not [record for record in caplog.records if record.levelno >= logging.ERROR]
