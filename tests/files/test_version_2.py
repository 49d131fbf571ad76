"""Many inputs, text, gaps, skips and convolutions, in model files and in links."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from playground.errors import InputError
from playground.files.links import Link, read_link, write_link
from playground.files.model_file import read_model, read_run, write_model, write_run
from playground.files.model_schema import json_schema
from tests.files.runs import NEW_IN_VERSION_2, SETTINGS, SHIFTS, example, small_run
from tests.files.test_model_file import FIXTURES, plain_numpy
from tests.runs.helpers import state

every_example = pytest.mark.parametrize("name", NEW_IN_VERSION_2)
LINKS = json.loads((Path(__file__).parents[1] / "fixtures" / "links-2.json").read_bytes())


def as_written(points):
    """The rows as a user has them: with text, and None where a value is missing."""
    columns = [
        [None if np.isnan(x) else own[int(x)] if own else x for x in column]
        for column, own in zip(points.inputs.T, points.categories or [()] * 64, strict=False)
    ]
    return np.array(columns, object).T[:200]


@every_example
def test_a_reopened_run_goes_on_like_an_unbroken_one(name):
    unbroken = example(name)
    content = write_run(unbroken)
    reopened = read_run(content)
    assert (json.loads(content)["version"], write_run(reopened)) == (2, content)
    for run in (unbroken, reopened):
        run.train(3)
    assert state(reopened.snapshot) == state(unbroken.snapshot)


@every_example
def test_a_file_of_version_2_opens_as_it_did_when_it_was_written(name):
    """Never rewrite these files: they stand for those that students have saved."""
    content = (FIXTURES / f"{name}.json").read_bytes()
    pytest.importorskip("jsonschema").validate(json.loads(content), json_schema())
    run, curve = read_run(content), json.loads(content)["training"]["curve"]
    assert run.score == pytest.approx(curve[-1], rel=1e-4)
    problem, X = run.problem, as_written(run.problem.points)
    outputs = plain_numpy(content, X)
    assert_allclose(read_model(content).outputs(X), outputs, rtol=1e-9)
    trained_on = problem.network.predict(problem.X).T[np.argsort(problem.numbers)]
    assert_allclose(trained_on[: len(X)], outputs, atol=1e-5)
    run.go_to(12)
    assert run.score == pytest.approx(curve[12], rel=1e-3)


@every_example
def test_a_link_gives_the_same_experiment(name):
    experiment = small_run(**NEW_IN_VERSION_2[name]).experiment
    assert read_link(write_link(Link(experiment))).experiment == experiment
    assert write_link(Link(experiment)).startswith("v=2&")
    assert read_link(LINKS[name]).experiment == experiment


@pytest.mark.parametrize("name", SETTINGS)
def test_what_version_1_can_hold_is_written_with_its_fields_alone(name):
    def fields(part):
        if isinstance(part, list):
            return set().union(*map(fields, part))
        return set(part) | fields(list(part.values())) if isinstance(part, dict) else set()

    now, then = map(
        json.loads, (write_run(example(name)), (FIXTURES / f"{name}.json").read_bytes())
    )
    assert now["version"] == 1
    assert fields(now) - {"fingerprint"} <= fields(then)


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("data=moons&layers=4conv3", "needs images"),
        ("data=digits&features=x1,x2&layers=4conv3", "needs images"),
        ("data=digits&layers=4tanh,4conv3", "no dense or radial layer can precede"),
        ("data=digits&layers=4conv9", "from 1 to the image's side, 8"),
        ("data=digits&layers=4conv3-pool4", "must divide the feature map's side, 6"),
        ("data=digits&layers=33conv3", "Filters must be from 1 to 32"),
        ("data=iris4&features=x5", "x5 needs 5 inputs"),
        ("layers=4radial-skip", "A layer is written as"),
    ],
)
def test_what_does_not_fit_together_is_refused(query, cause):
    with pytest.raises(InputError, match=cause):
        read_link(f"?{query}")


def test_new_rows_are_coded_and_filled_as_the_training_rows_were():
    model = read_model(write_model(small_run(data=SHIFTS, holdout=0).problem.model()))
    assert model.encoder.fill == (31.5, 0, 1, 11)
    frame = pd.DataFrame(
        {"Hours": [3, None], "trained": ["no", None], "shift": ["NIGHT", None], "age": [30, 40]}
    )
    expected = model.outputs([[30, "night", "no", 3], [40, "day", "yes", 11]])
    assert_allclose(model.outputs(frame), expected)
    assert_allclose(model.outputs(frame.convert_dtypes()), expected)
    assert_allclose(model.outputs(frame.iloc[0]), expected[:1])
    with pytest.raises(InputError, match=r"Row 0 of X has 'dawn' for 'shift'.* only 'day'"):
        model.predict([[30, "dawn", "no", 3]])
    with pytest.raises(InputError, match="needs 'age', but the columns are"):
        model.predict(frame.rename(columns={"age": "years"}))


def test_without_scaling_the_inputs_enter_as_they_are():
    problem = small_run(data={"name": "iris4"}, scaling=False).problem
    assert problem.X[:, 0].tolist() in problem.points.inputs.tolist()
