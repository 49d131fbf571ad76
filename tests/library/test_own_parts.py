"""A student's own activation, loss and optimizer, and the check of their derivatives."""

import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.base import clone
from sklearn.datasets import make_moons

from playground import (
    NeuralClassifier,
    Optimizer,
    check_gradients,
    custom_activation,
    custom_loss,
    load,
)
from playground.engine.activations import ACTIVATIONS
from playground.engine.losses import LOSSES

X, Y = make_moons(60, noise=0.1, random_state=0)


def sine_slope(z):
    return np.cos(z)


def log_loss(y, t):
    return -t * np.log(y) - (1 - t) * np.log(1 - y)


def log_loss_slope(y, t):
    return (y - t) / (y * (1 - y))


class Velocity(Optimizer):
    remembers = ("v",)

    def step(self, g, rate, J):
        (v,) = self.vectors
        v[:] = 0.9 * v - rate * g
        self.w += v


OWN_AND_BUILT_IN = {
    "activation": (custom_activation(np.sin, sine_slope), "sine"),
    "loss": (custom_loss(log_loss, log_loss_slope), "cross-entropy"),
    "optimizer": (Velocity, "momentum"),
}


def fitted(**options):
    return clone(NeuralClassifier(**{"activation": "tanh", "epochs": 30} | options)).fit(X, Y)


@pytest.mark.parametrize("part", OWN_AND_BUILT_IN)
def test_an_own_part_trains_as_its_built_in_twin_does(part):
    own, twin = (fitted(**{part: each}) for each in OWN_AND_BUILT_IN[part])
    for model in (own, pickle.loads(pickle.dumps(own))):
        assert_allclose(model.outputs(X), twin.outputs(X), atol=1e-4)


@pytest.mark.parametrize("part", OWN_AND_BUILT_IN)
def test_no_file_or_link_passes_off_an_own_part_as_another(part, tmp_path):
    model, path = fitted(**{part: OWN_AND_BUILT_IN[part][0]}), tmp_path / "model.json"
    with pytest.raises(ValueError, match="holds no code"):
        model.link()
    if part == "activation":
        with pytest.raises(ValueError, match="pickle"):
            model.save(path)
        assert not path.exists()
    else:
        model.save(path)
        assert_allclose(load(path).outputs(X), model.outputs(X))
        assert '"experiment": {}' in path.read_text()


@pytest.mark.parametrize("name", [*ACTIVATIONS, *LOSSES])
def test_every_built_in_derivative_passes_despite_its_corners(name):
    assert check_gradients(name)


def test_a_wrong_derivative_is_located():
    leaky = custom_activation(lambda z: np.maximum(z, 0.1 * z), lambda z: 1.0 * (z >= 0), "leaky")
    check = check_gradients(leaky)
    assert not check
    assert "leaky is wrong for z from -8 to -0.01." in check.message
    assert "it gives 0, but the slope is 0.1." in check.message
    with pytest.warns(UserWarning, match="leaky is wrong"):
        fitted(activation=leaky)


@pytest.mark.parametrize("seed", range(10))
def test_an_error_of_one_percent_in_a_narrow_stretch_is_found(seed):
    middle = np.random.default_rng(seed).uniform(-2, 2)
    off = custom_activation(np.exp, lambda z: np.exp(z) * (1 + 0.01 * (abs(z - middle) < 0.05)))
    assert_allclose(np.mean(check_gradients(off).wrong_at), middle, atol=0.01)


def test_a_loss_is_checked_where_it_has_a_value():
    assert check_gradients(OWN_AND_BUILT_IN["loss"][0])
    check = check_gradients(custom_loss(lambda y, t: (y - t) ** 2, lambda y, t: y - t))
    assert "At y = -3 it gives -3, but the slope is -6." in check.message
    with pytest.raises(ValueError, match="sum or mean"):
        check_gradients(custom_loss(lambda y, t: np.mean((y - t) ** 2), lambda y, t: y - t))
