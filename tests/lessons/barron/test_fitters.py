from dataclasses import fields

import numpy as np
import pytest

from playground.engine.arrays import with_ones
from playground.lessons.barron.maths import bases
from playground.lessons.barron.maths.growing import add_greedily, grow, turned_to_bends
from playground.lessons.barron.maths.jobs import CurveJob, Fitting, PictureJob, doubling_to
from playground.lessons.barron.maths.least_squares import fit_basis
from playground.lessons.barron.maths.methods import FIXED_BASES
from playground.lessons.barron.maths.refining import curvature, refinements
from playground.lessons.barron.maths.samples import FITTING, Sample, Task, draw_samples
from playground.lessons.barron.maths.shallow import predictor, random_directions, tanh_network


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def sample_of(f, p, rng, points=1500):
    X = rng.uniform(-1, 1, (p, points))
    return Sample(X, f(X))


def test_the_fitter_is_given_only_points_and_values():
    assert [field.name for field in fields(Sample)] == ["X", "t"]
    task = Task("rough-ridge", 6, 1, 1024)
    *_, (fit, _) = Fitting(task, "network", 4).fits()
    training = draw_samples(task).training
    bare = Sample(training.X.copy(), training.t.copy())
    *_, network = grow(bare, [1, 2, 4], task.rng(FITTING))
    assert network.w == pytest.approx(fit.network.w, rel=1e-3, abs=1e-4)


def test_the_fitter_finds_a_direction_that_no_target_has(rng):
    u = random_directions(8, 1, rng)[:, 0]  # it mixes every input
    *_, network = grow(sample_of(lambda X: np.sin(2 * u @ X), 8, rng), [1, 2, 4], rng)
    weights = network.W[0][:-1, abs(network.W[1][:-1, 0]).argmax()]
    assert abs(u @ weights) / np.linalg.norm(weights) > 0.999


def test_a_target_that_is_a_network_is_recovered(rng):
    A = rng.normal(size=(3, 5))

    def f(X):
        return np.array([1, -0.5, 0.7]) @ np.tanh(A @ X + 0.3)

    *_, network = grow(sample_of(f, 5, rng), [1, 2, 4, 8], rng)
    assert sample_of(f, 5, rng).error_of(predictor(network)) < 1e-6


def test_candidates_turn_to_where_the_target_bends(rng):
    sample = sample_of(lambda X: X[3] ** 2 + 5, 20, rng, 4000)
    turned = turned_to_bends(random_directions(20, 21, rng), np.empty((21, 0)), sample)
    assert np.median(abs(turned[3])) > 0.95


def test_greedy_selection_agrees_with_trying_every_candidate(rng):
    sample = sample_of(lambda X: np.cos(3 * X[0]) + X[1] + 2, 2, rng, 200)
    candidates, W = 2 * rng.normal(size=(3, 12)), np.empty((3, 0))

    def error(W):
        V_b = with_ones(np.tanh(W.T @ with_ones(sample.X)))
        return np.linalg.lstsq(V_b.T, sample.t)[1][0]

    for _ in range(4):
        unused = [unit for unit in candidates.T if unit[0] not in W[0]]
        W = min((np.column_stack([W, unit]) for unit in unused), key=error)
    assert (add_greedily(np.empty((3, 0)), candidates, 4, sample) == W).all()


def test_curvature_agrees_with_finite_differences(rng):
    network, X = tanh_network(2, 3).astype(np.float64), rng.uniform(-1, 1, (2, 1500))
    w = rng.normal(size=network.w.size)

    def y(weights):
        network.w[:] = weights
        return network.predict(X)[0]

    jacobian = np.array([(y(w + nudge) - y(w - nudge)) / 2e-6 for nudge in 1e-6 * np.eye(len(w))])
    network.w[:] = w
    assert curvature(network, X) == pytest.approx(jacobian @ jacobian.T / 1500, abs=1e-7)


def test_every_refinement_lowers_the_error(rng):
    sample, network = sample_of(lambda X: np.sin(4 * X[0]), 2, rng), tanh_network(2, 3)
    network.w[:] = rng.normal(size=network.w.size)
    errors = [sample.error_of(predictor(step)) for step in refinements(network, sample, 8)]
    assert len(errors) == 9
    assert (np.diff(errors) < 0).all()


def test_polynomials_agree_with_numpys_fit(rng):
    sample = sample_of(lambda X: abs(X[0]), 1, rng)
    expected = np.polyval(np.polyfit(sample.X[0], sample.t, 6), sample.X[0])
    assert fit_basis(bases.polynomial(1, 7, rng), sample)(sample.X) == pytest.approx(expected)


def test_products_come_in_order_of_total_degree(rng):
    X = rng.uniform(-1, 1, (2, 5))
    a, b = np.pi * (X + 1) / 2
    expected = np.cos([0 * a, a, b, 2 * a, a, 2 * b])
    expected[4] *= np.cos(b)
    assert bases.trigonometric(2, 6, rng)(X) == pytest.approx(expected)


def test_a_fuzzy_model_interpolates_between_its_nodes(rng):
    x, heights = rng.uniform(-1, 1, 40), rng.normal(size=5)
    expected = np.interp(x, np.linspace(-1, 1, 5), heights)
    assert heights @ bases.fuzzy(1, 5, rng)(x[None]) == pytest.approx(expected)


@pytest.mark.parametrize("build", [bases.fuzzy, bases.radial])
def test_a_grid_is_the_finest_that_fits_and_adds_up_to_one(build, rng):
    X = rng.uniform(-1, 1, (3, 10))
    assert build(3, 7, rng) is None
    assert [len(build(3, terms, rng)(X)) for terms in (8, 26, 27)] == [8, 8, 27]
    assert build(3, 27, rng)(X).sum(axis=0) == pytest.approx(1)


@pytest.mark.parametrize("method", FIXED_BASES)
def test_a_fixed_basis_gets_its_budget(method):
    task = Task("rough-ridge", 1, 1, 256)
    for equal_parameters, sizes in [(False, [2, 3, 5]), (True, [4, 7, 13])]:
        curve = CurveJob(task, method, 4, equal_parameters).run()
        assert [score.parameters for score in curve.scores] == sizes


def test_sizes_double_up_to_any_h():
    assert [doubling_to(h) for h in (1, 4, 21)] == [[1], [1, 2, 4], [1, 2, 4, 8, 16, 21]]


@pytest.mark.parametrize("method", ["network", "frozen"])
@pytest.mark.parametrize("p", [1, 2])
def test_a_picture_shows_the_fit_that_the_curve_scores(p, method):
    task = Task("rough-ridge", p, 1, 1024)
    picture = PictureJob(task, method, 4).run()
    assert picture.score == CurveJob(task, method, 4).run().scores[-1]
    on_grid = np.mean(picture.residual**2) / picture.target.var()
    assert on_grid == pytest.approx(picture.score.error, rel=0.15)
