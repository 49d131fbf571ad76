from math import log10

import numpy as np
import pytest

from playground.lessons.barron.figures import bounds, fits, rates
from playground.lessons.barron.maths.jobs import Picture, Score
from playground.lessons.barron.maths.methods import METHODS
from playground.lessons.barron.maths.results import Results
from playground.lessons.barron.maths.study import Study
from tests.lessons.barron.helpers import invented
from tests.lessons.viewing import check_with_plotly

SCALE = rates.ErrorScale(1e-5)


def error(method, p, h, seed):
    return seed * h ** (-2 / p) / 10


def named(figure, name):
    return next(trace for trace in figure["data"] if trace.get("name") == name)


def assert_valid(figure):
    check_with_plotly([figure])
    assert figure["data"]
    assert figure["layout"]["xaxis"]["title"]["text"]
    assert figure["layout"]["yaxis"]["title"]["text"]


def test_charts_of_errors_are_valid_and_keep_their_axes_as_curves_arrive():
    whole = invented(error, methods=tuple(METHODS), dimensions=(1, 5), seeds=2)
    for draw in (
        lambda results: rates.error_against_h(results, 5, SCALE, training=True),
        lambda results: rates.error_against_p(results, 32, SCALE),
        rates.slope_against_p,
    ):
        first, last = draw(Results(whole.study, {})), draw(whole)
        assert_valid(first)
        assert_valid(last)
        assert all(first["layout"][axis] == last["layout"][axis] for axis in ("xaxis", "yaxis"))


def test_a_curve_is_the_median_in_its_band_with_both_guides():
    figure = rates.error_against_h(invented(error, seeds=3, h=16), 2, SCALE)
    band, line = figure["data"][:2]
    assert line["x"] == [1, 2, 4, 8, 16]
    assert line["y"] == pytest.approx([0.2, 0.1, 0.05, 0.025, 0.0125])
    assert (band["y"][0], band["y"][-1]) == pytest.approx((0.1, 0.3))
    assert "−1.00" in figure["layout"]["annotations"][0]["text"]
    wider = rates.error_against_h(invented(error, h=16, dimensions=(4,)), 4, SCALE)
    assert named(wider, "1/h")["y"] == [1, 1 / 16]
    assert named(wider, "h^(−2/p)")["y"] == [1, 1 / 4]


def test_an_error_beyond_the_axis_is_drawn_on_an_edge_that_says_so():
    assert SCALE.clip([0, 0.5, 99]) == [1e-5, 0.5, 10]
    first, *_, last = SCALE.axis()["ticktext"]
    assert (first, last) == ("≤10⁻⁵", "≥10")


@pytest.mark.parametrize("h", [1, 21, 100_000])
@pytest.mark.parametrize("p", [1, 2, 10, 20])
def test_the_calculators_points_are_in_sight(p, h):
    figure = bounds.rates_alone(p, h)
    assert_valid(figure)
    for name in "xy":
        low, high = figure["layout"][f"{name}axis"]["range"]
        assert all(low <= log10(v) <= high for trace in figure["data"][2:] for v in trace[name])


def test_the_bound_is_drawn_over_the_variance():
    results = invented(error, methods=("network",), dimensions=(3,), h=4)
    figure = bounds.bound_beside_measurement(results, 1e-5)
    assert_valid(figure)
    assert named(figure, "Bound: 4C²/h")["y"] == pytest.approx([8, 4, 2])


@pytest.mark.parametrize("p", [1, 2])
def test_the_gallery_is_valid_and_the_right_way_up(p):
    jobs = Study(dimensions=(p,), h=4, points=256).picture_jobs()
    figures = fits.gallery({job.method: job.run() for job in jobs})
    assert len(figures) == 8
    for figure in figures:
        assert_valid(figure)
    (trace,), f = figures[0]["data"], jobs[0].task.draw_target().function
    if p == 1:
        x = trace["x0"] + trace["dx"] * np.arange(len(trace["y"]))
        assert trace["y"] == pytest.approx(f(x[None]), abs=1e-6)
    else:
        bottom_row = trace["z"][0]
        x = trace["x0"] + trace["dx"] * np.arange(192)
        assert np.corrcoef(bottom_row, f(np.array([x, 0 * x + trace["y0"]])))[0, 1] > 0.999


def test_a_target_that_is_never_negative_has_no_orange():
    target = np.array([[0.2, 0.5], [0.5, 1.0]])
    picture = Picture(np.zeros(2), target, np.eye(2), Score(1, 5, 1, 1), np.ones((3, 1)))
    (trace,) = fits.gallery({"network": picture})[0]["data"]
    assert trace["z"].min() > (trace["zmin"] + trace["zmax"]) / 2


def test_a_unit_is_drawn_where_its_sum_is_zero():
    W = np.array([[3.0], [-1.0], [0.5]])
    picture = Picture(np.zeros(2), np.eye(2), np.eye(2), Score(1, 5, 1, 1), W)
    (line,) = fits.gallery({"network": picture, "fuzzy": None})[1]["data"]
    assert 3 * np.array(line["x"]) - line["y"] + 0.5 == pytest.approx([0, 0])
