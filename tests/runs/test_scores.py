from itertools import pairwise

import numpy as np
import pytest

from playground.experiment import limits
from playground.runs.scores import next_on_curve
from tests.runs.helpers import run_of


def parts(run):
    n = run.problem.train_count
    yield slice(0, n), run.score.train_loss, run.score.train_fit
    yield slice(n, None), run.score.holdout_loss, run.score.holdout_fit


def test_classification_is_scored_without_dropout_or_the_penalty():
    layers = [{"units": 5}, {"kind": "dropout", "rate": 0.5}]
    run = run_of("iris", layers=layers, training={"l1": 0.01, "l2": 0.1})
    run.train(10)
    model, labels = run.problem.model(), run.problem.targets
    Y = model.outputs(run.problem.inputs)
    for part, loss, accuracy in parts(run):
        assert loss == pytest.approx(-np.log(Y[np.arange(150), labels])[part].mean(), rel=1e-5)
        assert accuracy == (Y.argmax(axis=1) == labels)[part].mean()
    w = np.concatenate([W[:-1].ravel() for W in model.network.W])
    penalty = 0.01 * abs(w).sum() + 0.1 * w @ w / 2
    assert run.score.cost == pytest.approx(run.score.train_loss + penalty, rel=1e-5)


def test_regression_is_scored_by_r_squared():
    run = run_of("regression", loss="absolute")
    run.train(50)
    t = run.problem.targets
    errors = run.problem.model().predict(run.problem.inputs) - t
    for part, loss, fit in parts(run):
        assert loss == pytest.approx(abs(errors[part]).mean(), rel=1e-5)
        assert fit == pytest.approx(1 - (errors[part] ** 2).mean() / t[part].var(), rel=1e-5)


def test_with_nothing_held_out_there_is_no_held_out_score():
    score = run_of("xor").score
    assert (score.holdout_loss, score.holdout_fit) == (None, None)


def test_the_curve_of_the_longest_run_is_short_and_has_odd_and_even_steps():
    steps = [0]
    while steps[-1] < limits.STEPS:
        steps.append(next_on_curve(steps[-1]))
    assert steps[:129] == list(range(129))
    assert len(steps) <= 1600
    assert all({step % 2 for step in steps[i : i + 4]} == {0, 1} for i in range(len(steps) - 4))
    assert all(next_on_curve(after - 1) == after for _, after in pairwise(steps))
