"""Small runs that between them use every part of the model file."""

import numpy as np

from playground.experiment.drawing import Drawing
from playground.experiment.presets import dense
from playground.runs.changes import Draw
from tests.runs.helpers import edit, run_of, tune

MOONS = {"name": "moons", "size": 40, "noise": 0.1}
AGES = np.arange(20.0, 44)
BIRDS = {
    "kind": "table",
    "input_names": ["bill (mm)", "Größe"],
    "target_name": "kind",
    "inputs": [AGES.tolist(), (4000 + 7 * AGES % 5 * 300).tolist()],
    "targets": [0] * 12 + [1] * 12,
    "classes": ["Adélie", "=King"],
}
PRICES = {
    "kind": "table",
    "input_names": ["age"],
    "target_name": "price",
    "inputs": [AGES.tolist()],
    "targets": (250_000 + 90 * (AGES - 30) ** 2).tolist(),
}
SHIFTS = {
    "kind": "table",
    "input_names": ["age", "shift", "trained", "hours"],
    "target_name": "late",
    "inputs": [AGES.tolist(), [0, 1, 2, None] * 6, [0, 1, 1] * 8, [None, *range(23)]],
    "categories": [[], ["day", "evening", "night"], ["no", "yes"], []],
    "targets": [0] * 12 + [1] * 12,
    "classes": ["no", "yes"],
    "has_copies": True,
}
FILTERS = {"kind": "convolution", "units": 2}
NEW_IN_VERSION_2 = {
    "text-and-gaps": {"data": SHIFTS},
    "skip-unscaled": {
        "data": {"name": "iris4"},
        "scaling": False,
        "layers": [{"units": units, "skip": True} for units in (5, 5, 3)],
    },
    "convolution": {
        "data": {"name": "digits"},
        "layers": [FILTERS | {"pool": 2}, {"kind": "dropout"}, FILTERS | {"size": 2}],
    },
}
SETTINGS = {
    "own-table": {"data": BIRDS},
    "one-input": {"data": PRICES, "features": ["x1", "x1^2"]},
    "radial": {"layers": [{"kind": "radial", "units": 3}]},
    "dropout": {"layers": [{"units": 4}, {"kind": "dropout", "rate": 0.3}]},
    "softmax": {"data": {"name": "blobs", "size": 30}},
    "changes": {},
    "drawing": {"drawing": {"added": [[0.5, 0.5, 1], [-0.5, 0.25, 0]], "erased": [3]}},
}


def small_run(**patch):
    usual = {"data": MOONS, "layers": dense("tanh", 3), "training": {"batch_size": 7}}
    return run_of(**usual | patch)


def example(name):
    """At step 13, which is in the middle of an epoch."""
    run = small_run(**(SETTINGS | NEW_IN_VERSION_2)[name])
    run.train(6)
    if name == "changes":
        tune(run, optimizer="momentum", learning_rate=0.05, l2=0.01)
        run.train(2)
        edit(run, -1.5, layer=1, row=2)
    if name == "drawing":
        stroke = Drawing(added=[(0.1 * i, -0.9, 1) for i in range(6)], erased=[0, 40])
        run.change(Draw(step=run.step, drawing=stroke))
    run.train(13 - run.step)
    return run
