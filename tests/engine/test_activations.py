import math

import numpy as np
import pytest
from numpy.testing import assert_allclose

from playground.engine.activations import ACTIVATIONS, softmax

BY_HAND = {
    "tanh": lambda z: 2 / (1 + math.exp(-2 * z)) - 1,
    "relu": lambda z: z if z >= 0 else 0,
    "sigmoid": lambda z: 1 / (1 + math.exp(-z)),
    "leaky-relu": lambda z: z if z >= 0 else z / 10,
    "elu": lambda z: z if z > 0 else math.exp(z) - 1,
    "sine": math.sin,
    "piecewise-linear": lambda z: sorted([-1, z, 1])[1],
    "step": lambda z: 1 if z >= 0 else 0,
    "sign": lambda z: 1 if z >= 0 else -1,
    "linear": lambda z: z,
}
OFF_THE_CORNERS = np.array([-4.2, -1.3, -0.6, -0.01, 0.02, 0.7, 1.1, 5.0])
every_activation = pytest.mark.parametrize("name", ACTIVATIONS)


def slope(name, z):
    sigma = ACTIVATIONS[name]
    return sigma.derivative(z, sigma.function(z))


@every_activation
def test_values_match_the_formula(name):
    z = np.append(OFF_THE_CORNERS, [-1, 0, 1])
    assert_allclose(ACTIVATIONS[name].function(z), [BY_HAND[name](x) for x in z], atol=1e-14)


@every_activation
def test_derivative_matches_finite_differences(name):
    sigma, z = ACTIVATIONS[name].function, OFF_THE_CORNERS
    assert_allclose(slope(name, z), (sigma(z + 1e-6) - sigma(z - 1e-6)) / 2e-6, atol=1e-8)


def test_tanh_has_its_true_slope_and_not_the_square_of_one_minus_tanh():
    assert slope("tanh", np.ones(1)) == pytest.approx(0.4200, abs=1e-4)


@pytest.mark.parametrize("name", ["relu", "leaky-relu", "elu"])
def test_slope_at_zero_is_one(name):
    assert slope(name, np.zeros(1)) == 1


@every_activation
def test_stays_finite_and_in_float32_at_the_extremes(name):
    z = np.array([-1e30, -200, 0, 200, 1e30], np.float32)
    for values in (ACTIVATIONS[name].function(z), slope(name, z)):
        assert values.dtype == np.float32
        assert np.isfinite(values).all()


@every_activation
def test_the_table_describes_the_function(name):
    sigma = ACTIVATIONS[name]
    far, farther = (tuple(sigma.function(np.array([-z, z]))) for z in (100.0, 200.0))
    assert sigma.bounds == (far if far == farther else None)
    assert sigma.passes_gradient == slope(name, OFF_THE_CORNERS).any()


def test_softmax_is_a_share_for_each_point_at_any_size():
    Z = np.array([[0, 1e30], [math.log(3), -1e30]])
    assert_allclose(softmax(Z), [[0.25, 1], [0.75, 0]])
