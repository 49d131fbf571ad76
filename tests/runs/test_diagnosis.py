"""Each diagnosis appears when it should, is true when it does, and leaves healthy runs alone."""

import re

import numpy as np
import pytest

from playground.experiment.presets import dense
from playground.runs.diagnosis import diagnose
from tests.runs.helpers import edit, run_of, state, tune, watch

HEALTHY_TRAINING = {
    "adam": {},
    "slow adam": {"learning_rate": 0.003},
    "sgd": {"optimizer": "sgd", "learning_rate": 0.1, "batch_size": 10},
    "momentum": {"optimizer": "momentum", "l2": 0.0001},
    "rmsprop": {"optimizer": "rmsprop", "learning_rate": 0.01, "batch_size": 32, "l1": 0.0001},
}


def trained(name, steps, **patch):
    run = run_of(name, **patch)
    run.train(steps)
    return run


def sums(run, number, activation):
    """Hidden layer `number`'s weighted sums, points × units, computed afresh."""
    V = run.problem.X[:, : run.problem.train_count].T
    for W in run.problem.network.W[:number]:
        Z = V @ W[:-1] + W[-1]
        V = activation(Z)
    return Z


@pytest.mark.parametrize("training", HEALTHY_TRAINING.values(), ids=HEALTHY_TRAINING)
@pytest.mark.parametrize(
    ("name", "layers"),
    [
        ("xor", dense("relu", 8, 8)),
        ("moons", dense("relu", 16)),
        ("circles", dense("tanh", 6)),
        ("quadrants", dense("piecewise-linear", 8)),
        ("blobs", dense("relu", 2)),
        ("blobs", []),
        ("hills", dense("elu", 8, 8)),
        ("moons", [{"kind": "radial", "units": 8}, {"kind": "dropout", "rate": 0.1}]),
    ],
)
def test_a_run_on_its_way_to_a_good_fit_gets_no_diagnosis(name, layers, training):
    run = run_of(data={"name": name, "size": 200}, layers=layers, training=training)
    while run.score.train_fit < 0.95 and run.step < 10_000:
        run.train(max(5, run.step // 10))
        assert diagnose(run) is None
    assert run.score.train_fit >= 0.95


def test_diagnosing_changes_nothing():
    watched = run_of("dead-relus")
    watch(watched, 300)
    assert state(watched.snapshot) == state(trained("dead-relus", watched.step).snapshot)


def test_the_count_of_dead_units_is_right():
    run = trained("dead-relus", 400)
    said = re.match(r"Dead ReLUs: (\d) of 8 in layer (\d)", diagnose(run))
    Z = sums(run, int(said[2]), lambda z: np.maximum(z, 0))
    assert int(said[1]) == (Z < 0).all(axis=0).sum()


def test_the_share_of_flat_values_is_right():
    run = trained("saturation", 1000)
    said = re.match(r"Saturated units: (\d+)% of layer (\d)", diagnose(run))
    flat = 1 - np.tanh(sums(run, int(said[2]), np.tanh)) ** 2 < 0.02
    assert int(said[1]) == pytest.approx(100 * flat.mean() - 0.5, abs=0.55)


def test_a_sigmoid_that_is_sure_and_wrong_stops_squared_error_but_not_cross_entropy():
    runs = {
        loss: run_of(data={"name": "moons"}, loss=loss) for loss in ("squared", "cross-entropy")
    }
    for run in runs.values():
        edit(run, 20, layer=2, row=8)  # the output's bias
        run.train(300)
    assert diagnose(runs["squared"]).startswith(
        "Saturated output: the sigmoid is flat at 200 of the 200 wrong training points"
    )
    assert runs["cross-entropy"].score.train_fit > 0.95


@pytest.mark.parametrize(
    ("patch", "words"),
    [
        ({}, "Only linear layers: together they are one linear map, which can only draw straight"),
        ({"layers": []}, "No hidden layer: a linear model can only draw straight boundaries"),
        ({"layers": [{"kind": "dropout"}], "data": {"name": "waves"}}, "can only fit a plane"),
        ({"features": ["x1", "x1*x2"]}, "can only weigh its features"),
    ],
)
def test_a_linear_model_is_told_its_own_limit(patch, words):
    assert words in diagnose(trained("linear", 1000, **patch))


def test_layers_are_numbered_without_dropout_and_those_up_to_the_steps_do_not_learn():
    layers = [*dense("tanh", 3), {"kind": "dropout"}, *dense("sign", 4), *dense("tanh", 3)]
    start, run = run_of(layers=layers), trained("spirals", 20, layers=layers)
    assert diagnose(run).startswith("No gradient: the sign units of layer 2 ")
    pairs = zip(start.problem.network.W, run.problem.network.W, strict=True)
    assert [(before != after).any() for before, after in pairs] == [False] * 3 + [True] * 2


def test_dropout_parts_units_that_start_at_zero_so_they_are_not_called_identical():
    layers = [*dense("sigmoid", 4), {"kind": "dropout"}]
    assert "Identical" not in str(diagnose(trained("zeros", 200, layers=layers)))


@pytest.mark.parametrize(
    ("layers", "name"), [([{"units": 4}], "layer 1"), ([], "the output layer")]
)
def test_an_l1_penalty_that_empties_a_layer_is_named(layers, name):
    run = trained("spirals", 400, layers=layers, training={"l1": 1})
    assert not run.problem.network.W[0][:-1].any()
    assert diagnose(run) == f"The L1 penalty has set every weight of {name} to zero; lower it."


@pytest.mark.parametrize("layers", [[], dense("relu", 2), dense("piecewise-linear", 1)])
@pytest.mark.parametrize("optimizer", ["sgd", "adam"])
def test_a_tiny_rate_is_blamed_and_not_the_network(layers, optimizer):
    training = {"optimizer": optimizer, "learning_rate": 1e-5}
    run = run_of(data={"name": "blobs"}, layers=layers, training=training, seed=1)
    assert set(watch(run, 1000)) == {
        None,
        "Too slow: the weights are within 5% of where they started; raise the learning rate.",
    }


@pytest.mark.parametrize(
    ("training", "remedy"),
    [
        ({"optimizer": "newton", "damped": False}, "damping"),
        ({"optimizer": "newton"}, "another optimizer"),
        ({"optimizer": "levenberg-marquardt", "damped": False}, "another optimizer"),
    ],
)
def test_an_optimizer_without_a_rate_is_never_told_to_lower_it(training, remedy):
    run = run_of(layers=dense("relu", 1), training=training)
    edit(run, -100, row=2)
    run.train(40)
    assert diagnose(run).startswith("Dead ReLUs: 1 of 1 in layer 1 is off")
    assert remedy in diagnose(run)
    assert "rate" not in diagnose(run)


def test_a_climbing_loss_is_blamed_on_the_rate_but_not_after_an_edit():
    run = trained("divergence", 10)
    assert diagnose(run).startswith("The training loss is over twice what it was at the start")
    assert run.score.train_loss > 2 * run.curve[0].train_loss

    run = trained("regression", 10)
    edit(run, 100, layer=1, row=10)
    run.train(10)
    assert diagnose(run) is None


def test_units_killed_in_mid_run_are_noticed():
    run = trained("spirals", 100, layers=dense("relu", 8, 8))
    tune(run, learning_rate=3)
    run.train(600)
    assert diagnose(run).startswith("Dead ReLUs")


def test_overfitting_names_the_best_step_and_does_not_look_ahead():
    run = trained("overfitting", 300)
    step = int(re.match(r"Overfitting: since step (\d+)", diagnose(run))[1])
    now = run.score
    run.go_to(step)
    assert now.train_loss < run.score.train_loss
    assert now.holdout_loss > run.score.holdout_loss == min(s.holdout_loss for s in run.curve)
    assert diagnose(run) is None
