from math import sqrt

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from playground.engine.arrays import with_ones
from playground.engine.optimizers import OPTIMIZERS, Newton
from playground.engine.penalty import Penalty
from playground.engine.settings import Settings
from tests.engine.helpers import HIDDEN, trainer

# Two steps from (1, 1) at rate 0.1 on J = w₁² + w₂²/2000, worked out in 30-digit arithmetic.
# The small second gradient shows whether a stabiliser is inside or outside its square root.
CURVATURES = np.array([2, 1 / 1000])
ON_PAPER = [
    ("sgd", None, [0.8, 0.9999], [0.64, 0.99980001]),
    ("momentum", None, [0.8, 0.9999], [0.46, 0.99971001]),
    ("momentum-average", None, [0.98, 0.99999], [0.9424, 0.999971000]),
    ("momentum-average", 0.9, [0.82, 0.99991], [0.6544, 0.999811008]),
    ("adagrad", None, [0.900124766, 0.999000050], [0.833269319, 0.998001150]),
    ("rmsprop", None, [0.683772629, 0.904653741], [0.498871101, 0.821084154]),
    ("adam", None, [0.900000012, 0.929289322], [0.800412254, 0.860018115]),
]
SECOND_ORDER = [name for name, optimizer in OPTIMIZERS.items() if not optimizer.uses_rate]


class Formula:
    """A `CostFunction` whose J and H are formulas of w."""

    def __init__(self, J, H, w):
        self.cost, self.hessian = lambda: J(w), lambda: H(w)
        self.penalty = Penalty(np.zeros_like(w))


def plane(dtype=np.float64, hidden=(), **settings):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(2, 30))
    T = 2 * X[:1] - X[1:] + 0.5 + rng.normal(0, 0.1, 30)
    return trainer(X, T, hidden, dtype=dtype, **settings)


def least_squares(fit):
    return np.linalg.lstsq(with_ones(fit.X).T, fit.T[0])[0]


def squared_error(fit):
    return ((fit.network.predict(fit.X) - fit.T) ** 2).mean()


def test_every_optimizer_with_a_rate_has_been_worked_out_on_paper():
    assert {name for name, *_ in ON_PAPER} == OPTIMIZERS.keys() - SECOND_ORDER


@pytest.mark.parametrize(("name", "beta", "first", "second"), ON_PAPER)
def test_two_steps_on_paper(name, beta, first, second):
    w = np.ones(2)
    optimizer = OPTIMIZERS[name](w, Settings(beta=beta))
    for expected in (first, second):
        optimizer.step(CURVATURES * w, 0.1, None)
        assert_allclose(w, expected, rtol=0, atol=1e-9)


@pytest.mark.parametrize(("beta", "gamma"), [(0.9, 0.999), (0.5, 0.8), (0, 0)])
@pytest.mark.parametrize(("dtype", "tolerance"), [(np.float64, 1e-13), (np.float32, 1e-6)])
def test_three_adam_steps_on_paper(beta, gamma, dtype, tolerance):
    w = np.ones(1, dtype)
    adam = OPTIMIZERS["adam"](w, Settings(beta=beta, gamma=gamma))
    expected, s, r = 1, 0, 0
    for t, g, rate in [(1, 0.002, 0.1), (2, -0.5, 0.05), (3, 3, 0.2)]:
        s, r = beta * s + (1 - beta) * g, gamma * r + (1 - gamma) * g**2
        expected -= rate * (s / (1 - beta**t)) / sqrt(1e-6 + r / (1 - gamma**t))
        adam.step(np.array([g], dtype), rate, None)
        assert w[0] == pytest.approx(expected, abs=tolerance)


def test_newton_reaches_the_bottom_of_a_bowl_in_one_step_and_stays():
    w = np.ones(2)
    newton = Newton(w, Settings(damped=False))
    J = Formula(lambda w: CURVATURES @ w**2 / 2, lambda w: np.diag(CURVATURES), w)
    for _ in range(2):
        newton.step(CURVATURES * w, 0, J)
        assert_allclose(w, 0, atol=1e-9)


def newton_on_a_double_well(damped, steps):
    """J = w⁴/4 − w²/2 has a maximum at 0 and minima at ±1."""
    w = np.array([1 / 5])
    newton = Newton(w, Settings(damped=damped))
    J = Formula(lambda w: (w**4 / 4 - w**2 / 2)[0], lambda w: np.diag(3 * w**2 - 1), w)
    for _ in range(steps):
        newton.step(w**3 - w, 0, J)
    return w[0]


def test_undamped_newton_heads_for_a_maximum():
    assert newton_on_a_double_well(damped=False, steps=1) == pytest.approx(-1 / 55)


def test_damped_newton_finds_a_minimum_instead():
    assert newton_on_a_double_well(damped=True, steps=30) == pytest.approx(1)


def test_undamped_newton_solves_least_squares_in_one_step():
    fit = plane(optimizer="newton", damped=False)
    fit.train(1)
    assert_allclose(fit.network.w, least_squares(fit), atol=1e-12)


def test_undamped_newton_steps_where_the_hessian_is_singular():
    fit = trainer(np.ones((2, 4)), np.full((1, 4), 3.0), optimizer="newton", damped=False)
    fit.train(1)
    assert fit.network.w.sum() == pytest.approx(3)


def test_a_levenberg_marquardt_step_on_paper():
    fit = plane(optimizer="levenberg-marquardt")
    w, X_b, t = fit.network.w.copy(), with_ones(fit.X), fit.T[0]
    G, g = X_b @ X_b.T / 30, X_b @ (w @ X_b - t) / 30
    damping = fit.optimizer.damping
    fit.train(1)
    assert_allclose(fit.network.w, w - np.linalg.inv(G + damping * np.eye(3)) @ g, atol=1e-10)
    assert fit.optimizer.damping < damping


@pytest.mark.parametrize("name", OPTIMIZERS)
def test_finds_the_least_squares_plane(name):
    fit = plane(optimizer=name, learning_rate=0.3, schedule="exponential", schedule_steps=100)
    fit.train(20 if name in SECOND_ORDER else 1200)
    assert_allclose(fit.network.w, least_squares(fit), atol=1e-3)


@pytest.mark.parametrize("name", SECOND_ORDER)
def test_a_damped_step_never_raises_the_cost(name):
    fit = plane(hidden=HIDDEN["tanh"], optimizer=name)
    errors = [squared_error(fit)]
    for _ in range(15):
        fit.train(1)
        errors.append(squared_error(fit))
    assert errors == sorted(errors, reverse=True)
    assert errors[-1] < errors[0] / 20


@pytest.mark.parametrize("name", SECOND_ORDER)
def test_damping_does_not_freeze_the_weights_once_they_have_converged(name):
    fit = plane(np.float32, optimizer=name)
    fit.train(30)
    fit.network.w[0] += 0.01
    fit.train(5)
    assert_allclose(fit.network.w, least_squares(fit), atol=1e-3)


@pytest.mark.parametrize("name", OPTIMIZERS)
def test_the_memory_is_all_that_an_optimizer_needs_to_go_on(name):
    first, second = (plane(np.float32, HIDDEN["tanh"], optimizer=name) for _ in range(2))
    first.train(3)
    snapshot = first.snapshot()
    first.train(4)
    second.restore(snapshot)
    second.train(4)
    assert_array_equal(second.network.w, first.network.w)
