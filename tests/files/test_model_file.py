import json
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import playground
from playground.engine.activations import ACTIVATIONS
from playground.engine.optimizers import OPTIMIZERS
from playground.errors import InputError
from playground.experiment.data.features import FEATURES
from playground.experiment.presets import dense
from playground.files.model_file import read_model, read_run, write_run
from playground.files.model_schema import json_schema
from tests.files.runs import SETTINGS, example, small_run
from tests.runs.helpers import run_of, state

DOCS = Path(__file__).parents[2] / "docs"
FIXTURES = Path(__file__).parents[1] / "fixtures" / "models"


def blocks(language):
    manual = (DOCS / "model-file.md").read_text("utf-8")
    return re.findall(rf"```{language}\n(.*?)```", manual, re.DOTALL)


def plain_numpy(content, X):
    names = {}
    exec(blocks("python")[1], names)
    return names["outputs"](json.loads(content), X)


@pytest.mark.parametrize("name", SETTINGS)
def test_export_then_import_is_the_same_bit_for_bit(name):
    run = example(name)
    content, X = write_run(run), run.problem.inputs
    assert_array_equal(read_model(content).outputs(X), run.problem.model().outputs(X))
    reopened = read_run(content)
    assert (state(reopened.snapshot), reopened.score) == (state(run.snapshot), run.score)
    assert write_run(reopened) == content


@pytest.mark.parametrize("name", SETTINGS)
def test_a_reopened_run_goes_on_and_rewinds_like_an_unbroken_one(name):
    unbroken = example(name)
    reopened = read_run(write_run(unbroken))
    for run in (unbroken, reopened):
        run.train(20)
    assert write_run(reopened) == write_run(unbroken)
    for step in (9, 2, 30):
        assert reopened.go_to(step) == unbroken.go_to(step)
        assert state(reopened.snapshot) == state(unbroken.snapshot)


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_every_optimizer_goes_on_with_its_memory(optimizer):
    unbroken = small_run(training={"optimizer": optimizer, "schedule": "inverse-time"})
    unbroken.train(5)
    reopened = read_run(write_run(unbroken))
    for run in (unbroken, reopened):
        run.train(5)
    assert state(reopened.snapshot) == state(unbroken.snapshot)


def test_a_rewound_run_is_saved_at_the_step_where_it_stands():
    run = example("changes")
    run.go_to(7)
    training = json.loads(write_run(run))["training"]
    assert training["step"] == training["curve"][-1][0] == 7
    assert [change["kind"] for change in training["changes"]] == ["tune"]


def test_a_diverged_run_is_saved_as_strict_json_and_reopens():
    run = run_of("divergence")
    run.train(2000)
    assert run.has_diverged
    content = write_run(run)
    json.loads(content, parse_constant=pytest.fail)
    assert state(read_run(content).snapshot) == state(run.snapshot)


def test_a_regression_predicts_in_the_units_of_its_target():
    run = example("one-input")
    run.train(600)
    prices = read_model(write_run(run)).predict([25, 30, 40])
    assert_allclose(prices, [252_250, 250_000, 259_000], atol=600)


@pytest.mark.parametrize(
    "patch",
    [
        *({"layers": dense(name, 4, 3)} for name in ACTIVATIONS),
        {"features": list(FEATURES)},
        {"layers": [{"units": 3}, {"kind": "radial", "units": 4}]},
        {"layers": [], "loss": "hinge"},
        {"output": "softmax"},
        {"data": {"name": "hills"}},
        *SETTINGS.values(),
    ],
)
def test_the_manuals_numpy_gives_what_the_engine_gives(patch):
    run = small_run(**patch)
    run.train(5)
    problem, content = run.problem, write_run(run)
    outputs = plain_numpy(content, problem.inputs)
    assert_allclose(outputs, read_model(content).outputs(problem.inputs), rtol=1e-9, atol=1e-12)
    standardised = (outputs - problem.target_center) / problem.target_scale
    assert_allclose(standardised, problem.network.predict(problem.X).T, atol=1e-5)


@pytest.fixture
def by_hand(tmp_path):
    (tmp_path / "model.json").write_text(blocks("json")[0])
    return playground.load(tmp_path / "model.json")


def test_the_published_example_predicts_as_on_paper(by_hand):
    z = np.tanh(0.1 * 1 + 0.3 * 2) - np.tanh(0.2 * 1 + 0.4 * 2)
    assert_allclose(by_hand.outputs([1, 2]), [[1 / (1 + np.exp(-z))]])
    assert by_hand.predict([[1, 2], [-1, -2]]).tolist() == ["a", "b"]
    with pytest.raises(InputError, match="weights but no experiment"):
        read_run(blocks("json")[0].encode())


def test_a_data_frames_columns_are_taken_by_name(by_hand):
    assert by_hand.predict(pd.DataFrame({"y": [-3], "note": ["n"], "x": [2]})).tolist() == ["b"]


@pytest.mark.parametrize(
    ("X", "cause"),
    [
        ([[1, 2, 3]], "each of 'x', 'y'"),
        ([[1, 2], [np.nan, 0]], "Row 1"),
        ([["a", "b"]], "only numbers"),
        ([[1, 2], [3]], "only numbers"),
    ],
)
def test_points_that_cannot_be_used_are_refused(by_hand, X, cause):
    with pytest.raises(InputError, match=cause):
        read_model(blocks("json")[0].encode()).predict(X)
    with pytest.raises(ValueError, match=r"'x', 'y'|Row|to float|inhomogeneous|overflow"):
        by_hand.predict(X)


def test_the_published_schema_is_current():
    published = json.loads((DOCS / "model.schema.json").read_bytes())
    assert published == json_schema(), "Run: python -m playground schema > docs/model.schema.json"


def test_the_schema_accepts_exports_and_refuses_damage():
    validator = pytest.importorskip("jsonschema").Draft202012Validator
    validator.check_schema(json_schema())
    schema, sound = validator(json_schema()), json.loads(blocks("json")[0])
    schema.validate(sound)
    for name in SETTINGS:
        schema.validate(json.loads(write_run(example(name))))
        schema.validate(json.loads((FIXTURES / f"{name}.json").read_bytes()))
    for damage in ({"version": 3}, {"layers": [{"kind": "dense"}]}, {"training": {"step": 1}}):
        assert not schema.is_valid(sound | damage)


@pytest.mark.parametrize("name", SETTINGS)
def test_a_file_of_version_1_opens_as_it_did_when_it_was_written(name):
    """Never rewrite these files: they stand for those that students have saved."""
    content = (FIXTURES / f"{name}.json").read_bytes()
    curve = json.loads(content)["training"]["curve"]
    run = read_run(content)
    assert run.score == pytest.approx(curve[-1], rel=1e-4)
    X = run.problem.inputs
    assert_allclose(read_model(content).outputs(X), plain_numpy(content, X), rtol=1e-9)
    run.go_to(12)  # a replay from the seed, through every change
    assert run.score == pytest.approx(curve[12], rel=1e-3)
