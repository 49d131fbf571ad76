import numpy as np
import pytest
from numpy.testing import assert_allclose

from playground.lessons.generalisation.maths import (
    ALONG,
    CHECKS,
    SAMPLES,
    TEST,
    TRAIN,
    VALIDATION,
    Stop,
    Study,
    over_time,
    stop_early,
    truth,
)
from tests.lessons.viewing import check_with_plotly, model_in_playground, result, view

NOISE = 0.3**2


def test_the_three_sets_share_no_point():
    sets = [set(zip(x, t, strict=True)) for x, t in Study().examples(0)]
    assert list(map(len, sets)) == [20, 20, 500]
    assert len(set.union(*sets)) == 540


def test_width_lowers_the_training_error_but_not_the_error_on_fresh_points():
    narrow, enough, wide = (result(Study(units)).typical_errors for units in (1, 3, 32))
    assert narrow[TRAIN] > enough[TRAIN] > wide[TRAIN]
    assert wide[TRAIN] < NOISE / 2
    for unseen in (VALIDATION, TEST):
        assert NOISE < enough[unseen] < min(narrow[unseen], wide[unseen]) / 1.3


def test_more_points_cure_overfitting():
    assert result(Study(points=100)).typical_errors[TEST] < result(Study()).typical_errors[TEST] / 2


def test_bias_falls_and_variance_rises_with_width():
    narrow, enough, wide = (result(Study(units)) for units in (1, 3, 32))
    assert narrow.squared_bias > 5 * max(enough.squared_bias, wide.squared_bias)
    assert wide.variance > 1.5 * enough.variance


@pytest.mark.parametrize("units", [1, 3, 32])
def test_the_three_parts_add_up_to_the_error_on_fresh_points(units):
    fits = result(Study(units))
    parts = fits.squared_bias + fits.variance
    assert parts == pytest.approx(((fits.curves - truth(ALONG)) ** 2).mean())
    assert NOISE + parts == pytest.approx(fits.errors[:, TEST].mean(), rel=0.15)


def test_penalties_help_until_they_flatten_and_only_l1_gives_zeros():
    free, l1, l2, flat = map(result, (Study(), Study(l1=0.01), Study(l2=0.01), Study(l2=0.1)))
    for helped in (l1, l2):
        assert helped.typical_errors[TEST] < free.typical_errors[TEST] / 1.3
        assert helped.typical_errors[TRAIN] > free.typical_errors[TRAIN]
    assert flat.typical_errors[TEST] > 2 * l2.typical_errors[TEST]
    assert ((l1.weights == 0).sum(axis=1) > 32).all()
    assert l2.weights.all()


@pytest.mark.parametrize(
    ("patience", "expected"), [(1, Stop(1, 2)), (20, Stop(3, 5)), (30, Stop(6, None))]
)
def test_the_stopping_rule_by_hand(patience, expected):
    errors = np.array([5, 3, 4, 2, 2, 3, 1, 6])
    assert stop_early(errors, 10 * np.arange(8), patience) == expected


def test_early_stopping_helps_on_most_samples_and_needs_patience():
    def kept_error(fits, patience):
        return fits.errors[stop_early(fits.errors[:, VALIDATION], CHECKS, patience).kept, TEST]

    runs = [over_time(Study(), sample) for sample in range(SAMPLES)]
    assert sum(kept_error(fits, 300) < fits.errors[-1, TEST] for fits in runs) >= 9
    patient, hasty = (np.median([kept_error(fits, p) for fits in runs]) for p in (300, 1))
    assert patient < hasty


def test_the_playground_opens_the_kept_network():
    seen = view("generalisation", "stopping", sample=2)
    kept = over_time(Study(), 1).curves[CHECKS.tolist().index(seen.link.step)]
    opened = model_in_playground(seen.link).predict(ALONG[:, None])
    assert_allclose(opened.ravel(), kept, atol=1e-4)
    assert f"keeps the weights of step {seen.link.step:,}." in seen.text
    check_with_plotly(seen.figures)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("width", "With 32 units the median error"),
        ("penalties", "**0** of 64 weights"),
        ("bias-variance", "With 1 unit the mean fit"),
    ],
)
def test_views_draw_before_and_after_their_jobs(name, words):
    for done in (0, 1, None):
        seen = view("generalisation", name, done)
        assert words in seen.text if done is None else not seen.scene.finding
        check_with_plotly(seen.figures)


@pytest.mark.thorough
def test_the_errors_of_few_noisy_points_stay_on_their_chart():
    chart = view("generalisation", "width", None, points=10, noise=0.5).figures[-1]
    low, high = 10.0 ** np.array(chart["layout"]["yaxis"]["range"])
    errors = np.concatenate([trace["y"] for trace in chart["data"]])
    assert low < errors.min() < 0.002
    assert errors.max() < high


def test_the_largest_sample_fits_in_a_link():
    link = view("generalisation", "width", 0, points=100, noise=0.5, sample=12).link
    assert link.experiment == Study(points=100, noise=0.5).experiment(11)
