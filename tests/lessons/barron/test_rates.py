"""What the page is there to show. benchmarks/barron.py checks the rough ridge at every p."""

from itertools import pairwise

import pytest

from playground.lessons.barron.maths.methods import USUAL_METHODS
from tests.lessons.barron.helpers import measured

RIVALS = ("polynomial", "trigonometric", "frozen")


def last_error(results, method, p):
    return results.at(method, p, results.study.h).error


@pytest.mark.parametrize("p", [1, 2, 5, 10, 20])
def test_the_network_fits_the_rough_ridge_in_any_dimension(p):
    results = measured(dimensions=(p,), methods=("network",), seeds=3)
    assert last_error(results, "network", p) < 0.005
    assert results.slope("network", p) < -0.9


@pytest.mark.parametrize("seed", [1, 2, 3])
@pytest.mark.parametrize(
    ("p", "steepest", "flattest"),
    [(1, -2.4, -1.4), (2, -1.5, -0.4), (5, -0.9, 0.05), (10, -0.9, 0.05), (20, -0.9, 0.05)],
)
def test_the_polynomial_flattens_on_the_rough_ridge(p, steepest, flattest, seed):
    results = measured(dimensions=(p,), methods=("polynomial",), seed=seed)
    assert steepest < results.slope("polynomial", p) < flattest


@pytest.mark.parametrize("equal_parameters", [False, True])
@pytest.mark.parametrize(
    ("target", "p", "factor"),
    [
        ("rough-ridge", 5, 30),
        ("rough-ridge", 10, 30),
        ("many-ridges", 5, 3),
        ("many-ridges", 20, 3),
    ],
)
def test_the_network_beats_fixed_bases_on_ridges(target, p, factor, equal_parameters):
    results = measured(
        target=target,
        dimensions=(p,),
        methods=("network", *RIVALS),
        equal_parameters=equal_parameters,
        seeds=3,
    )
    assert results.best_fixed_basis(p, 32).error > factor * last_error(results, "network", p)


def test_the_network_beats_the_polynomial_in_twenty_dimensions():
    results = measured(dimensions=(20,), methods=("network", "polynomial"), seeds=3)
    assert last_error(results, "polynomial", 20) > 30 * last_error(results, "network", 20)


@pytest.mark.parametrize("seed", [1, 2, 3])
@pytest.mark.parametrize("p", [5, 20])
def test_the_network_keeps_falling_on_many_ridges(p, seed):
    results = measured(target="many-ridges", dimensions=(p,), methods=("network",), seed=seed)
    assert results.slope("network", p) < -0.6


def test_polynomials_win_on_a_smooth_target_with_few_inputs():
    line = measured(target="many-ridges", dimensions=(1,), methods=("polynomial",), h=16)
    assert last_error(line, "polynomial", 1) < 1e-10
    both = ("network", "polynomial")
    plane = measured(target="many-ridges", dimensions=(2,), methods=both, equal_parameters=True)
    assert 100 * last_error(plane, "polynomial", 2) < last_error(plane, "network", 2)


def test_the_product_is_one_trigonometric_term_and_then_defeats_everything():
    results = measured(target="product-of-sines", dimensions=(2, 10), h=8, points=2048)
    assert last_error(results, "trigonometric", 2) < 1e-20
    errors = [point.error for method in USUAL_METHODS for point in results.line(method, 10)]
    assert min(errors) > 0.9


@pytest.mark.parametrize("target", ["rough-ridge", "many-ridges"])
def test_training_error_never_rises_and_the_bound_holds(target):
    results = measured(target=target, dimensions=(5, 20), methods=("network",), seeds=3)
    for curve in results.curves.values():
        for smaller, larger in pairwise(curve.scores):
            assert larger.training_error < smaller.training_error + 1e-6
        assert all(score.error * curve.variance < 4 / score.h for score in curve.scores)  # C = 1
