"""Public files as they were found. They are kept beside the checkout, and not in it."""

from pathlib import Path
from statistics import median

import numpy as np
import pytest

from playground.experiment.amending import amended
from playground.files.tables.data import read_data
from playground.files.tables.reading import read_table
from playground.files.tables.settings import suited_experiment
from playground.runs.run import Run

FOLDER = Path(__file__).parents[4] / "shared" / "data"
pytestmark = pytest.mark.skipif(not FOLDER.is_dir(), reason="../shared/data is absent")


def read(name, *columns):
    return read_data(read_table((FOLDER / name).read_bytes()), *columns)


def converged(data, seed=0):
    """With the page's settings for the table, and its rule for stopping."""
    run = Run(amended(suited_experiment(data), {"seed": seed}))
    run.train(20_000, stop_when_converged=True)
    assert run.has_converged
    return run


@pytest.mark.parametrize(
    ("name", "columns", "rows", "dropped", "classes", "least_accuracies"),
    [
        (
            "penguins.csv",
            (["bill_length_mm", "flipper_length_mm"], "species"),
            342,
            2,
            3,
            (0.93, 0.9),
        ),
        ("penguins.csv", (), 344, 0, 3, (0.98, 0.97)),
        ("spirals.csv", (), 194, 0, 2, (1, 0.65)),
        ("synth.tr", (), 250, 0, 2, (0.85, 0.8)),
        ("synth.te", (), 1000, 0, 2, (0.9, 0.88)),
        ("ex2data1.txt", (), 100, 0, 2, (0.9, 0.85)),
    ],
)
def test_a_file_reads_and_trains(name, columns, rows, dropped, classes, least_accuracies):
    data, dropped_rows, _ = read(name, *columns)
    assert (len(data.targets), dropped_rows, data.class_count) == (rows, dropped, classes)
    score = converged(data).score
    assert score.train_fit >= least_accuracies[0]
    assert score.holdout_fit >= least_accuracies[1]


def test_ripleys_test_error_beats_least_squares():
    data, test = read("synth.tr").data, np.loadtxt(FOLDER / "synth.te", skiprows=1)
    models = [converged(data, seed).problem.model() for seed in range(5)]
    errors = [np.mean(model.predict(test[:, :2]).astype(int) != test[:, 2]) for model in models]
    assert median(errors) <= 0.105
