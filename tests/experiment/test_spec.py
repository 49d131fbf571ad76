from dataclasses import asdict

import pytest

from playground.engine.losses import LOSSES
from playground.engine.outputs import OUTPUTS
from playground.engine.settings import Settings
from playground.errors import InputError
from playground.experiment.data.generators import GENERATORS
from playground.experiment.spec import Experiment, Training
from playground.experiment.validation import validated

TABLE = {
    "kind": "table",
    "input_names": ["a", "b"],
    "target_name": "c",
    "inputs": [[0, 1, 2], [3, 4, 5]],
    "targets": [0, 1, 0],
    "classes": ["no", "yes"],
}


def experiment(**fields):
    return validated(Experiment, {"data": {"name": "moons"}} | fields)


@pytest.mark.parametrize(
    ("data", "loss", "output", "holdout"),
    [
        ({"name": "moons"}, "cross-entropy", "sigmoid", 0.2),
        ({"name": "spirals", "classes": 3}, "cross-entropy", "softmax", 0.2),
        ({"name": "xor", "classes": 3}, "cross-entropy", "sigmoid", 0),
        ({"name": "waves"}, "squared", "linear", 0.2),
        (TABLE | {"classes": []}, "squared", "linear", 0.2),
    ],
)
def test_the_defaults_follow_the_data(data, loss, output, holdout):
    made = experiment(data=data)
    assert (made.loss, made.output, made.holdout) == (loss, output, holdout)


@pytest.mark.parametrize("name", GENERATORS)
def test_the_class_count_is_known_without_making_the_points(name):
    data = experiment(data={"name": name, "classes": 4}).data
    assert data.class_count == len(data.points().classes)


def test_training_has_the_fields_and_defaults_of_the_engines_settings():
    assert dict(Training()) == asdict(Settings())


def test_survives_json_and_keeps_a_value_that_no_menu_lists():
    made = experiment(data=TABLE, training={"learning_rate": 0.0537, "optimizer": " SGD "})
    assert (made.training.learning_rate, made.training.optimizer) == (0.0537, "sgd")
    assert Experiment.model_validate_json(made.model_dump_json()) == made


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("output", OUTPUTS)
def test_a_loss_and_an_output_combine_wherever_that_has_a_meaning(loss, output):
    meaningless = {("cross-entropy", "linear"), ("hinge", "sigmoid"), ("hinge", "softmax")}
    if (loss, output) in meaningless:
        with pytest.raises(InputError, match=f"{loss} loss needs a"):
            experiment(loss=loss, output=output)
    else:
        assert experiment(loss=loss, output=output).output == output


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"layers": [{"units": 129}]}, "^Units must be from 1 to 128, not 129"),
        ({"layers": [{"units": 0}]}, "^Units must be from 1 to 128, not 0"),
        ({"layers": [{"units": 2}] * 9}, "up to 8 hidden layers"),
        ({"layers": [{"kind": "dropout"}] * 9}, "up to 8 dropout layers"),
        ({"layers": [{"kind": "dropout", "rate": 1}]}, "dropout share.*0.9"),
        ({"layers": [{"kind": "conv"}]}, "dense.*not 'conv'"),
        ({"layers": [{"units": 2, "activation": "gelu"}]}, "no activation 'gelu'.*tanh"),
        ({"features": []}, "at least one input feature"),
        ({"features": ["x1", "x1"]}, "each named once"),
        ({"loss": "huber"}, "no loss 'huber'"),
        ({"training": {"learning_rate": 0}}, "Rate must be above 0"),
        ({"training": {"learning_rate": float("nan")}}, "Rate must be a number"),
        ({"training": {"beta": 1}}, "β must be from 0 to below 1"),
        ({"training": {"batch_size": 0}}, "Batch must be from 1"),
        ({"trainnig": {}}, "trainnig is not a known setting"),
        ({"seed": -1}, "seed"),
        ({"data": {}}, "name is missing"),
        ({"data": {"name": "moons", "size": 10**9}}, "Points must be from 20 to 2,000"),
        ({"data": {"name": "waves"}, "loss": "hinge"}, "needs classes"),
        ({"data": {"name": "waves"}, "output": "sigmoid"}, "Regression needs a linear output"),
        ({"data": TABLE | {"targets": [0, 1]}}, "differ in length"),
        ({"data": TABLE | {"targets": [0, 1, 2]}}, "not the index"),
        ({"data": TABLE | {"targets": [0, 1, 0.5]}}, "not the index"),
        ({"data": TABLE | {"classes": ["a", "a"]}}, "each named once"),
    ],
)
def test_a_refusal_names_its_cause(fields, cause):
    with pytest.raises(InputError, match=cause):
        experiment(**fields)
