import numpy as np
import pytest

from playground.lessons.barron.maths.samples import Task, draw_samples, latin_hypercube
from playground.lessons.barron.maths.targets import TARGETS, direction


def draw(name, p, seed=0):
    return TARGETS[name].draw(p, np.random.default_rng(seed))


@pytest.mark.parametrize("p", [1, 2, 7, 20])
def test_directions_mix_three_inputs_and_ridges_have_a_constant_of_one(p):
    u = direction(p, np.random.default_rng(p))
    assert np.count_nonzero(u) == min(p, 3)
    assert abs(u).sum() == pytest.approx(1)
    assert draw("rough-ridge", p).barron_constant == pytest.approx(1)
    assert draw("many-ridges", p).barron_constant == pytest.approx(1)


def test_the_rough_ridges_constant_is_that_of_its_spectrum():
    x = np.linspace(-1, 1, 1024, endpoint=False)
    amplitudes = 2 * abs(np.fft.rfft(draw("rough-ridge", 1).function(x[None]))) / len(x)
    assert np.flatnonzero(amplitudes > 1e-9).tolist() == [1, 2, 4, 8, 16, 32, 64, 128]
    assert amplitudes @ (np.pi * np.arange(len(amplitudes))) == pytest.approx(1)


@pytest.mark.parametrize(("name", "period"), [("gaussian-bump", 80), ("product-of-sines", 4)])
def test_constants_agree_with_a_fourier_transform(name, period):
    target, side = draw(name, 2), 256
    axis = np.linspace(-period / 2, period / 2, side, endpoint=False)
    values = target.function(np.reshape(np.meshgrid(axis, axis), (2, -1))).reshape(side, side)
    omega = abs(2 * np.pi * np.fft.fftfreq(side, period / side))
    constant = (abs(np.fft.fft2(values)) / side**2 * np.add.outer(omega, omega)).sum()
    assert target.barron_constant == pytest.approx(constant, rel=1e-3)


@pytest.mark.parametrize("name", TARGETS)
def test_the_variance_is_that_of_many_points(name):
    target = draw(name, 3)
    X = np.random.default_rng(1).uniform(-1, 1, (3, 50_000))
    assert target.variance() == pytest.approx(target.function(X).var(), rel=0.03)
    assert draw("product-of-sines", 20).variance() == 1


def test_values_at_a_corner():
    assert draw("gaussian-bump", 6).function(np.ones((6, 1))) == pytest.approx(np.exp(-2))
    assert draw("product-of-sines", 6).function(np.ones((6, 1))) == pytest.approx(8)


def test_a_latin_hypercube_has_one_point_in_each_slice():
    X = latin_hypercube(3, 50, np.random.default_rng(0))
    assert (np.sort(np.floor((X + 1) * 25)) == np.arange(50)).all()


def test_fresh_points_are_new_and_predicting_the_mean_scores_one():
    samples = draw_samples(Task("many-ridges", 3, 1, 2048))
    assert not np.isin(samples.fresh.X, samples.training.X).any()
    assert samples.fresh.error_of(lambda X: 0) == pytest.approx(1, abs=0.01)
