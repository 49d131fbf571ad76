"""Each preset does what its description says."""

import numpy as np
import pytest

from playground.engine.network import Pass
from playground.engine.objective import Objective
from playground.errors import InputError
from playground.experiment.presets import PRESETS, preset
from playground.runs.diagnosis import diagnose
from tests.runs.helpers import run_of, watch

DIAGNOSES = {
    "linear": "Only linear layers",
    "steps": "No gradient",
    "zeros": "Identical units",
    "dead-relus": "Dead ReLUs",
    "saturation": "Saturated units",
    "overfitting": "Overfitting",
    "divergence": "Diverged",
}
SLOW = {"digits", "skip-connections", "vanishing"}  # each has a shorter test of its own
FAILURES = [name for name in PRESETS if PRESETS[name].shows_a_failure and name not in SLOW]


def finished(name, **patch):
    run = run_of(name, **patch)
    run.train(5000, stop_when_converged=True)
    return run


def hidden_sums(run):
    """The first hidden layer's sums, points × units."""
    W, X = run.problem.network.W[0], run.problem.X[:, : run.problem.train_count]
    return X.T @ W[:-1] + W[-1]


@pytest.mark.parametrize(("name", "goal"), [("spirals", 0.99), ("two-spirals", 1), ("xor", 1)])
def test_the_classics_are_solved_on_19_of_20_seeds(name, goal):
    solved = 0
    for seed in range(20):
        run = finished(name, seed=seed)
        problem = run.problem
        right = problem.model().predict(problem.inputs).astype(int) == problem.targets
        solved += run.has_converged and right.mean() >= goal
    assert solved >= 19


def test_the_opening_run_lasts_three_to_six_seconds_at_60_steps_a_second():
    run = finished("spirals")
    assert 180 <= run.step <= 360
    assert min(run.score.train_fit, run.score.holdout_fit) >= 0.99


@pytest.mark.parametrize("name", [name for name in PRESETS if name not in {*FAILURES, *SLOW}])
@pytest.mark.parametrize("seed", range(4))
def test_a_success_converges_with_no_diagnosis_on_the_way(name, seed):
    run = run_of(name, seed=seed)
    assert not any(watch(run))
    assert run.converged.sentence.startswith("Converged")
    assert run.score.train_fit > 0.94
    assert run.experiment.holdout == 0 or run.score.holdout_fit > 0.94


@pytest.mark.parametrize("name", FAILURES)
@pytest.mark.parametrize("seed", range(4))
def test_a_failure_stops_by_itself_with_its_diagnosis(name, seed):
    run = finished(name, seed=seed)
    assert run.has_converged or run.has_diverged
    assert diagnose(run).startswith(DIAGNOSES[name])


@pytest.mark.parametrize("name", ["dead-relus", "saturation"])
def test_the_rate_is_to_blame(name):
    assert finished(name, training={"learning_rate": 0.02}).score.train_fit > 0.9


def test_a_lower_rate_cures_the_divergence():
    run = finished("divergence", training={"learning_rate": 0.1})
    assert not run.has_diverged
    assert run.score.train_loss < run.curve[0].train_loss / 5


def test_xor_needs_its_two_hidden_units():
    assert preset("xor").layers[0].units == 2
    assert finished("xor", layers=[]).score.train_fit < 1


def test_squared_features_draw_a_circle():
    _, _, x_squared, y_squared, _ = finished("features").snapshot.w
    assert x_squared / y_squared == pytest.approx(1, abs=0.15)


def test_bumps_move_and_resize():
    start, end = (run.problem.network.W[0] for run in (run_of("radial"), finished("radial")))
    assert (abs(end - start).mean(axis=1) > 0.1).all()


def test_second_order_steps_fit_within_a_few_dozen_steps():
    run = finished("second-order")
    assert run.step <= 48
    assert run.score.holdout_fit > 0.99


def test_linear_layers_compute_a_plane():
    network = finished("linear").problem.model().network
    a, b = np.random.default_rng(0).normal(size=(2, 2, 50))
    assert network.sums((a + b) / 2) == pytest.approx((network.sums(a) + network.sums(b)) / 2)


def test_the_weights_of_step_units_never_move():
    start, end = (run.problem.network.W for run in (run_of("steps"), finished("steps")))
    assert (start[0] == end[0]).all()
    assert (start[1] != end[1]).any()


def test_units_that_start_at_zero_move_but_stay_alike():
    Z = hidden_sums(finished("zeros"))
    assert Z.std() > 0.1
    assert np.ptp(Z, axis=1).max() < 1e-3 * Z.std()


def test_overfitting_learns_every_noisy_point():
    score = finished("overfitting").score
    assert score.train_fit == 1
    assert score.holdout_fit < 0.9


def test_each_diverging_step_is_worse_than_the_last():
    losses = [score.train_loss for score in finished("divergence").curve]
    assert losses == sorted(losses)


def test_an_unknown_preset_lists_the_known_ones():
    with pytest.raises(InputError, match=r"no preset 'spiral'.*two-spirals"):
        preset("spiral")


def test_the_digits_pass_97_percent_held_out_within_600_steps():
    run = run_of("digits")
    run.trainer.train(600)
    assert run.scorer.score().holdout_fit >= 0.97


def test_skip_connections_cure_vanishing_gradients():
    def first_gradient_over_last_and_fit(name):
        run = run_of(name)
        problem, trainer = run.problem, run.trainer
        passes = Pass(problem.network, trainer.points)
        gradient = Objective(passes, problem.loss, trainer.penalty, trainer.X, trainer.T).gradient()
        first, *_, last = (np.linalg.norm(dW) for dW in problem.network.split(gradient))
        trainer.train(1000)
        return first / last, run.scorer.score().train_fit

    ratio, fit = first_gradient_over_last_and_fit("vanishing")
    assert ratio < 1e-3
    assert fit < 0.7
    ratio, fit = first_gradient_over_last_and_fit("skip-connections")
    assert ratio > 1e-2
    assert fit == 1
