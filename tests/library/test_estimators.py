"""The estimators, as scikit-learn and a student use them."""

import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone
from sklearn.datasets import load_digits, load_iris, make_moons
from sklearn.exceptions import ConvergenceWarning
from sklearn.metrics import log_loss
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

from playground import NeuralClassifier, NeuralRegressor, load
from playground.cli import main
from playground.engine.losses import LOSSES
from playground.engine.optimizers import OPTIMIZERS
from playground.files.links import read_link
from playground.files.model_file import read_model, read_run
from playground.runs.run import Run

XOR, XOR_LABELS = [[0, 0], [0, 1], [1, 0], [1, 1]], np.array([0, 1, 1, 0])
MOONS = make_moons(60, noise=0.1, random_state=0)
EXCEPTIONS = {"check_fit2d_predict1d": "predict([x1, x2]) is one point, as load() has it released"}


@parametrize_with_checks(
    [NeuralClassifier(epochs=40), NeuralRegressor(epochs=40)],
    expected_failed_checks=lambda estimator: EXCEPTIONS,
)
def test_scikit_learns_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize(
    "pair",
    [(0, 1), (-1.0, 2.0), (False, True), ("b", "a"), ("cat", "Dog"), ("10", "9"), ("007", "8")],
    ids=str,
)
def test_labels_come_back_as_they_came_in_also_from_a_file(pair, tmp_path):
    y = np.array(pair)[XOR_LABELS]
    fitted = NeuralClassifier().fit(XOR, y)
    fitted.save(tmp_path / "model.json")
    for model in (fitted, load(tmp_path / "model.json")):
        assert model.predict(XOR).tolist() == y.tolist()
        assert model.predict(XOR).dtype.kind == y.dtype.kind
        assert model.classes_.tolist() == sorted(pair)
        assert_array_equal(model.classes_[model.predict_proba(XOR).argmax(axis=1)], y)
        assert_array_equal(model.classes_[(model.decision_function(XOR) > 0) * 1], y)


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_every_optimizer_by_name(optimizer):
    model = NeuralClassifier(hidden=4, optimizer=optimizer, learning_rate=0.1, epochs=40)
    assert model.fit(*MOONS).score(*MOONS) >= 0.8


@pytest.mark.parametrize("loss", LOSSES)
def test_every_loss_by_name(loss):
    model = NeuralClassifier(loss=loss, epochs=200).fit(*MOONS)
    assert model.score(*MOONS) >= 0.85
    assert hasattr(model, "predict_proba") == (loss != "hinge")


def test_every_kind_of_layer_on_the_digits():
    X, y = load_digits(return_X_y=True)
    layers = "4relu-conv3-pool2,dropout0.1,24tanh-skip,24radial"
    model = NeuralClassifier(layers=layers, epochs=12, batch_size=32, learning_rate=0.01)
    assert model.fit(X[:900], y[:900]).score(X[900:], y[900:]) > 0.7
    assert "64-36-24-24-10" in repr(model)


def test_a_grid_search_over_a_pipeline():
    pipeline = make_pipeline(MinMaxScaler(), NeuralClassifier(epochs=150, l2=0))
    search = GridSearchCV(pipeline, {"neuralclassifier__hidden": [(), (8, 8)]}, cv=2).fit(
        XOR * 4, [*XOR_LABELS] * 4
    )
    assert (search.best_params_, search.best_score_) == ({"neuralclassifier__hidden": (8, 8)}, 1)


def test_the_history_ends_in_scikit_learns_own_loss():
    model = NeuralClassifier(epochs=131).fit(*MOONS)
    last = pd.DataFrame(model.history_).iloc[-1]
    assert (last["step"], last["train_accuracy"]) == (131, model.score(*MOONS))
    assert_allclose(last["train_loss"], log_loss(MOONS[1], model.predict_proba(MOONS[0])), 1e-4)


def shifts():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({"age": rng.normal(40, 9, 60).round(1), "rest": rng.random(60).round(3)})
    frame["shift"] = rng.choice(["night", "day", "Evening"], 60)
    frame["late"] = np.where((frame["shift"] == "night") ^ (frame["age"] > 45), "yes", "No")
    frame.loc[3, "rest"] = np.nan
    return frame


@pytest.mark.parametrize(
    ("frame", "estimator"),
    [
        (load_iris(as_frame=True).frame, NeuralClassifier),
        (shifts(), NeuralClassifier),
        (shifts()[["shift", "late", "rest", "age"]], NeuralRegressor),
    ],
    ids=["iris", "text and gaps", "regression"],
)
def test_the_same_weights_in_python_on_the_command_line_and_from_the_link(
    frame, estimator, tmp_path, monkeypatch
):
    monkeypatch.setattr("os.environ", {})
    monkeypatch.setattr("gc.set_threshold", lambda count: None)
    table, ours, theirs = (tmp_path / name for name in ("data.csv", "ours.json", "theirs.json"))
    frame.to_csv(table, index=False)
    options = ["--holdout", "0.2", "--seed", "3", "--target", frame.columns[-1]]
    assert main(["train", "--data", str(table), *options, "--out", str(theirs)]) == 0
    model = estimator(holdout=0.2, random_state=3).fit(frame.iloc[:, :-1], frame.iloc[:, -1])
    model.save(ours)
    link = read_link(model.link("https://example.org/lab?old=1"))
    (linked := Run(link.experiment)).train(link.step)
    for run in (read_run(theirs.read_bytes()), linked):
        assert_array_equal(run.snapshot.w, read_run(ours.read_bytes()).snapshot.w)
    assert model.link("https://example.org/lab?old=1").startswith("https://example.org/lab/?v=")


def test_a_loaded_or_pickled_model_is_the_same_estimator(tmp_path):
    X, y = (frame := shifts()).drop(columns="age"), frame["age"]
    model = NeuralRegressor(layers="4relu,dropout0.1", epochs=20, batch_size=16).fit(X, y)
    model.save(path := tmp_path / "model.json")
    loaded = load(path)
    for copy in (
        loaded,
        clone(loaded).set_params(epochs=20).fit(X, y),
        *pickle.loads(pickle.dumps([model, loaded])),
    ):
        assert type(copy) is NeuralRegressor
        assert_array_equal(copy.predict(X.iloc[:, ::-1]), read_model(path.read_bytes()).predict(X))
        assert_array_equal(copy.history_["train_loss"], model.history_["train_loss"])


def test_divergence_warns_with_the_diagnosis_and_keeps_finite_weights():
    model = NeuralRegressor(activation="linear", optimizer="sgd", learning_rate=100)
    with pytest.warns(ConvergenceWarning, match="Diverged.*rate"):
        model.fit(*MOONS)
    assert np.isfinite(model.history_["train_loss"]).all()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"hidden": (500,)}, "Units must be from 1 to 128"),
        ({"hidden": 4, "layers": "4tanh"}, "not both"),
        ({"layers": (4, 4)}, "use hidden"),
        ({"activation": "gelu"}, "Choose from: tanh"),
        ({"activation": np.tanh}, "custom_activation"),
        ({"optimizer": print}, "subclass"),
        ({"epochs": -1}, "Epochs must be"),
        ({"batch_size": 0}, "Batch must be"),
    ],
)
def test_a_bad_argument_is_named(options, message):
    with pytest.raises(ValueError, match=message):
        NeuralClassifier(**options).fit(*MOONS)


def test_a_run_too_large_for_a_link_says_to_save_it():
    with pytest.raises(ValueError, match=r"save\(\)"):
        NeuralClassifier(epochs=0).fit(*make_moons(3000)).link()


def test_neither_the_package_nor_the_engine_imports_scikit_learn():
    script = """import sys, playground
assert "numpy" not in sys.modules
import playground.engine.training, playground.cli.train, playground.live.train.session
assert "sklearn" not in sys.modules"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
