"""The sentence that ends a run is true of its curve."""

import math
import re

import pytest

from playground.experiment.presets import dense
from playground.files.model_file import read_run, write_run
from playground.runs.convergence import verdict
from playground.runs.scores import Score, next_on_curve
from tests.runs.helpers import run_of, tune

PROBLEM = run_of().problem


def first_verdict(cost, fit=0.95, penalty=0, since=0, epoch=1):
    curve, step = [], 0
    while step < 20_000:
        curve.append(Score(step, cost(step) + penalty, cost(step), None, fit, None))
        if step > since and (found := verdict(PROBLEM, curve, since, epoch)):
            return found
        step = next_on_curve(step)
    return None


@pytest.mark.parametrize(
    ("curve", "sentence"),
    [
        (
            {"cost": lambda n: 0.01, "fit": 1},
            "Converged: every training point is right, and the training loss is below 0.02.",
        ),
        ({"cost": lambda n: 0.01}, "Converged: the training loss has been level for 300 steps."),
        (
            {"cost": lambda n: 0.01, "fit": 1, "penalty": 0.1},
            "Converged: the training loss plus the penalty has been level for 300 steps.",
        ),
        (
            {"cost": lambda n: 0.7, "fit": 0.5},
            "Stalled: the training loss has been level for 1,500 steps.",
        ),
        (
            {"cost": lambda n: 0.2, "epoch": 400},
            "Converged: the training loss has been level for 1,600 steps.",
        ),
        (
            {"cost": lambda n: 0.2 + 0.05 * (n % 2), "fit": 0.5},
            "Stalled: the training loss has been level, on average, for 1,500 steps.",
        ),
        (
            {"cost": lambda n: 0.1 if n == 10 else 0.6 + 0.4 * math.sin(n)},
            "Stopped improving: the curve of the training loss shows no new low in the last "
            "1,500 steps.",
        ),
    ],
)
def test_the_sentence_fits_the_curve(curve, sentence):
    assert first_verdict(**curve).sentence == sentence


@pytest.mark.parametrize(
    "cost",
    [
        lambda n: 10 / math.sqrt(n + 1),
        lambda n: 1e4 / (n + 1) * (1.5 + math.sin(n)),
        lambda n: 0.1 if n < 20 else 1e4 / n,
    ],
    ids=["falling", "falling through noise", "recovering from a spike"],
)
def test_a_falling_curve_gets_no_verdict(cost):
    assert first_verdict(cost) is None


def test_new_settings_are_given_time_even_on_a_fitted_network():
    assert first_verdict(lambda n: 0.01, fit=1, since=1000).step >= 1300


@pytest.mark.parametrize(
    ("name", "training"),
    [
        ("circles", {"optimizer": "momentum", "batch_size": 1}),
        ("waves", {"optimizer": "rmsprop", "batch_size": 10}),
        ("hills", {"learning_rate": 0.1, "batch_size": 4}),
        ("moons", {"optimizer": "sgd", "learning_rate": 1, "batch_size": 2}),
        ("moons", {"learning_rate": 1e-7}),
    ],
)
def test_a_noisy_or_crawling_run_stops_with_a_true_sentence(name, training):
    data = {"name": name, "noise": 0.2, "size": 100}
    run = run_of(data=data, layers=dense("tanh", 4), training=training)
    run.train(100_000, stop_when_converged=True)
    assert run.has_converged
    sentence = run.converged.sentence
    window = int(re.search(r"([\d,]+) steps", sentence)[1].replace(",", ""))
    lately = [score.cost for score in run.curve if score.step >= run.step - window]
    if "no new low" in sentence:
        assert min(lately) > min(score.cost for score in run.curve)
    else:
        assert max(lately) <= (1.5 if "on average" in sentence else 1.05) * min(lately)


def test_a_converged_run_goes_on_when_asked_and_a_change_lets_it_stop_again():
    run = run_of()
    run.train(1000, stop_when_converged=True)
    first = run.converged
    run.train(500, stop_when_converged=True)
    assert (run.step, run.converged, run.has_converged) == (first.step + 500, first, False)
    tune(run, l2=0.0001)
    run.train(20_000, stop_when_converged=True)
    assert run.has_converged


def test_the_verdict_survives_a_file_and_a_change_that_was_taken_back():
    run = run_of()
    run.train(600)
    first = run.converged
    assert read_run(write_run(run)).converged == first
    tune(run, l2=0.1)
    run.go_to(500)
    run.train(50, stop_when_converged=True)
    assert (run.step, run.converged) == (550, first)
