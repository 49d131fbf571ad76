import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from playground.engine.optimizers import OPTIMIZERS
from playground.errors import InputError
from playground.experiment import limits
from playground.experiment.presets import dense
from playground.experiment.problem import Problem
from playground.experiment.spec import Experiment


def problem(name="moons", **fields):
    return Problem(Experiment(**{"data": {"name": name}} | fields))


def prices(rows=50):
    area, age = np.random.default_rng(0).uniform([30, 0], [200, 80], (rows, 2)).T
    return {
        "kind": "table",
        "input_names": ["area", "age"],
        "target_name": "price",
        "inputs": [area.tolist(), age.tolist()],
        "targets": (1e5 + 3000 * area - 500 * age).tolist(),
    }


@pytest.fixture(scope="module")
def price_model():
    made = problem(data=prices(), layers=[], training={"optimizer": "newton"})
    made.start().train(10)
    return made.model()


def test_held_out_points_take_no_part_in_scaling_or_training():
    made = problem(holdout=0.4)
    assert made.train_count == made.start().points == 300
    assert_allclose(made.X[:, :300].mean(axis=1), 0, atol=1e-12)
    assert_allclose(made.X[:, :300].std(axis=1), 1)


def test_the_split_keeps_each_point_with_its_target():
    made = problem(data={"name": "waves", "noise": 0})
    x, y = made.inputs.T
    assert_allclose(made.T[0], np.sin(np.pi * x) * np.cos(np.pi * y))


def test_the_seed_decides_the_weights_and_leaves_the_data_alone():
    first, again, other = problem(seed=1), problem(seed=1), problem(seed=2)
    assert_array_equal(first.start().network.w, again.start().network.w)
    assert (first.network.w != other.start().network.w).any()
    assert_array_equal(first.inputs, other.inputs)


def test_dropout_is_as_wide_as_what_comes_before_it():
    layers = [{"kind": "dropout"}, {"kind": "radial", "units": 5}, {"kind": "dropout"}]
    made = problem("iris", features=["x1", "x2", "x1*x2"], layers=layers)
    assert made.network.shapes == [(0, 3), (4, 5), (0, 5), (6, 3)]


def test_every_optimizer_without_a_rate_has_a_size_limit():
    second_order = {name for name, optimizer in OPTIMIZERS.items() if not optimizer.uses_rate}
    assert second_order == limits.SECOND_ORDER.keys()


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        (
            {"layers": dense("tanh", 16, 16), "training": {"optimizer": "newton"}},
            "limited to 300 parameters. This network has 337",
        ),
        (
            {"data": {"name": "moons", "size": 2000}, "training": {"optimizer": "newton"}},
            "batches of 1,428 points, and the batch has 1,600",
        ),
        (
            {"loss": "hinge", "training": {"optimizer": "levenberg-marquardt"}},
            "needs a loss that curves",
        ),
        (
            {"data": prices(8000), "layers": dense("tanh", *[128] * 8)},
            "8,000 rows × 1,025 units is past the limit of 8,000,000",
        ),
    ],
)
def test_too_much_work_is_refused_with_the_limit(fields, cause):
    with pytest.raises(InputError, match=cause):
        problem(**fields)


def test_a_model_predicts_in_the_tables_own_units(price_model):
    assert price_model.predict([100, 10]) == pytest.approx([395_000], rel=1e-5)


def test_a_model_takes_a_data_frames_columns_by_name(price_model):
    frame = pd.DataFrame({"street": ["Elm"], "age": [10], "area": [100]})
    assert_array_equal(price_model.predict(frame), price_model.predict([[100, 10]]))


def test_a_model_gives_labels_and_probabilities():
    made = problem("iris")
    made.start().train(200)
    model, petals = made.model(), [[1.4, 0.2], [4.2, 1.3], [6, 2.2]]
    assert model.predict(petals).tolist() == ["setosa", "versicolor", "virginica"]
    assert_allclose(model.outputs(petals), np.eye(3), atol=0.05)
    assert model.predict(np.empty((0, 2))).shape == (0,)


@pytest.mark.parametrize(
    ("X", "cause"),
    [
        ([[1, 2, 3]], "each of 'area', 'age'"),
        ([[1, 2], [3, np.nan]], "Row 1"),
        ([[1e308, -1e308]], "overflow"),
    ],
)
def test_a_model_refuses_unusable_inputs(price_model, X, cause):
    with pytest.raises(InputError, match=cause):
        price_model.predict(X)
