import json
from dataclasses import replace

import numpy as np
import pytest

from playground.errors import InputError
from playground.experiment import problem
from playground.experiment.data.generators import GENERATORS
from playground.experiment.exercise import Goal
from playground.experiment.sources import GeneratedData
from playground.files.model_file import read_model, read_run, read_work, write_run
from tests.files.runs import small_run
from tests.files.test_model_file import FIXTURES


def generate_otherwise(monkeypatch, change):
    usual = GeneratedData.points
    monkeypatch.setattr(GeneratedData, "points", lambda data: change(usual(data)))


@pytest.mark.parametrize("name", GENERATORS)
def test_other_last_digits_are_the_same_points(name, monkeypatch):
    content = write_run(small_run(data={"name": name, "size": 2000}))
    rng = np.random.default_rng(0)

    def blurred(values):
        return values * rng.normal(1, 1e-13, values.shape) if values.dtype == float else values

    generate_otherwise(
        monkeypatch, lambda p: replace(p, inputs=blurred(p.inputs), targets=blurred(p.targets))
    )
    assert read_run(content).step == 0


def one_moved(points):
    inputs = points.inputs.copy()
    inputs[7, 1] += 0.01
    return replace(points, inputs=inputs)


@pytest.mark.parametrize(
    "change",
    [
        one_moved,
        lambda points: replace(points, inputs=2 * points.inputs),
        lambda points: replace(points, inputs=points.inputs[:, ::-1]),
        lambda points: replace(points, targets=1 - points.targets),
    ],
)
def test_a_file_does_not_open_on_other_points_but_still_predicts(change, monkeypatch):
    run = small_run()
    content, X = write_run(run), run.problem.inputs
    generate_otherwise(monkeypatch, change)
    with pytest.raises(InputError, match=r"^The file was saved with other points"):
        read_run(content)
    assert (read_model(content).outputs(X) == run.problem.model().outputs(X)).all()


def test_another_split_is_other_points(monkeypatch):
    content, usual = write_run(small_run()), problem.held_out
    monkeypatch.setattr(problem, "held_out", lambda *arguments: np.roll(usual(*arguments), 2))
    with pytest.raises(InputError, match="other points"):
        read_run(content)


def test_a_released_file_with_an_exercise_and_a_fingerprint_opens_whole():
    """Never rewrite this file: it stands for those that students have saved."""
    content = (FIXTURES / "exercise.json").read_bytes()
    training = json.loads(content)["training"]
    run, given = read_work(content)
    assert "fingerprint" in training
    assert run.score == pytest.approx(training["curve"][-1], rel=1e-4)
    assert (given.exercise.title, given.exercise.fixed) == ("Two birds", ["data", "seed"])
    assert given.exercise.goal == Goal(percent=90, on="training", steps=100)
    assert given.experiment.data == run.experiment.data
    assert (given.experiment.layers[0].units, run.experiment.layers[0].units) == (1, 3)
    assert [change.value for change in given.changes] == [0.5]
