import numpy as np
import pytest
from numpy.testing import assert_allclose

from playground.experiment.data.features import FEATURES, Encoder, spread
from playground.experiment.data.points import Points

# At the standardised point (0.5, −1.5).
BY_HAND = {
    "x1": 0.5,
    "x2": -1.5,
    "x1^2": 0.25,
    "x2^2": 2.25,
    "x1*x2": -0.75,
    "sin(pi*x1)": 1,
    "sin(pi*x2)": 1,
}


@pytest.mark.parametrize("name", FEATURES)
def test_a_feature_is_computed_after_standardising(name):
    encoder = Encoder(center=(10, -1), scale=(4, 2), features=(name,))
    assert_allclose(encoder.encode(np.array([[12, -4]])), [[BY_HAND[name]]])


def test_a_fitted_encoder_gives_mean_zero_and_variance_one():
    inputs = np.random.default_rng(0).normal([1e6, -3], [50, 1e-4], (100, 2))
    X = Encoder.fitted_to(Points(inputs, np.zeros(100)), np.arange(100), ("x1", "x2")).encode(
        inputs
    )
    assert_allclose(X.mean(axis=1), 0, atol=1e-9)
    assert_allclose(X.std(axis=1), 1)


def test_a_constant_column_is_not_scaled_by_its_rounding_error():
    assert spread(np.array([[0.1, 0], [0.1, 3], [0.1, 6]])) == pytest.approx([1, 6**0.5])
