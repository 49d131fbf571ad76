"""Each claim is borne out by the first seed of its own experiment, and its finding says so."""

import pytest

from playground.lessons.barron.maths import rivals
from playground.lessons.barron.maths.jobs import Fitting
from playground.lessons.barron.maths.practice import CLAIMS
from playground.lessons.barron.maths.samples import FITTING, Task, draw_samples
from playground.lessons.barron.maths.shallow import predictor
from tests.lessons.barron.helpers import invented, measured


def first_seed(name, **changes):
    return measured(**dict(CLAIMS[name].study) | {"seeds": 1} | changes)


def error_at_largest_h(name, train):
    """A random start owes nothing to the smaller networks, so they can be skipped."""
    study = CLAIMS[name].study
    task = Task(study.target, *study.dimensions, study.seed, study.points)
    samples = draw_samples(task)
    return samples.fresh.error_of(predictor(train(samples.training, study.h, task.rng(FITTING))))


def test_a_network_copes_with_twenty_inputs():
    finding = CLAIMS["many-inputs"].finding(first_seed("many-inputs"))
    assert "times below" in finding
    assert "705 parameters against the network's 705" in finding


def test_adam_stalls_far_above_the_growing_fitter():
    grown = first_seed("training", methods=("network",)).line("network", 10)[-1].error
    assert 5 * grown < error_at_largest_h("training", rivals.by_adam) < 0.1


def test_more_units_hurt_on_few_points_and_validation_helps():
    results = first_seed("more-units")
    errors = [point.error for point in results.line("unvalidated", 20)]
    assert errors[-1] > 1.5 * min(errors)
    assert results.line("network", 20)[-1].error < errors[-1] / 1.5
    assert "it has risen to" in CLAIMS["more-units"].finding(results)


def test_two_layers_fit_the_bump_better_with_no_more_parameters():
    deep = error_at_largest_h("depth", rivals.two_layers)
    assert 10 * deep < error_at_largest_h("depth", rivals.one_layer)
    fitting = Fitting(Task("gaussian-bump", 3, 1, 256), "two-layers", 8)
    sizes = {score.h: score.parameters for _, score in fitting.fits()}
    assert sizes == {4: 21, 8: 35}  # 7 a unit and 7 more, within 5h + 1


@pytest.mark.parametrize(
    ("adam", "verdict"),
    [(0.1, "**10 times above**"), (0.001, "**10 times below**"), (0.012, "**about the same as**")],
)
def test_a_finding_follows_the_numbers(adam, verdict):
    claim = CLAIMS["training"]
    results = invented(lambda method, *_: adam if method == "adam" else 0.01, **dict(claim.study))
    assert verdict in claim.finding(results)


def test_the_finding_admits_it_when_more_units_do_not_hurt():
    claim = CLAIMS["more-units"]
    results = invented(lambda method, p, h, seed: 1 / h, **dict(claim.study))
    assert "the largest network is the best" in claim.finding(results)
