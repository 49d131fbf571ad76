import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from playground.experiment.data.generators import GENERATORS, Recipe

every_generator = pytest.mark.parametrize("name", GENERATORS)


def make(name, seed=0, **knobs):
    usual = {"size": 400, "noise": 0, "classes": GENERATORS[name].usual_classes, "turns": 1.75}
    return GENERATORS[name].make(Recipe(np.random.default_rng(seed), **usual | knobs))


def table(points):
    return np.column_stack([points.inputs, points.targets])


@every_generator
def test_has_two_inputs_and_its_usual_classes_in_equal_numbers(name):
    points = make(name, size=480)
    assert points.inputs.shape == (len(points.targets), 2)
    assert np.isfinite(table(points)).all()
    assert len(points.classes) == GENERATORS[name].usual_classes
    if points.classes:
        assert len(set(np.bincount(points.targets, minlength=len(points.classes)))) == 1


@every_generator
@pytest.mark.parametrize("change", [{"size": 50}, {"noise": 0.1}, {"classes": 5}, {"turns": 1}])
def test_a_knob_is_listed_exactly_if_it_does_something(name, change):
    (knob,) = change
    is_same = np.array_equal(table(make(name)), table(make(name, **change)))
    assert is_same == (knob not in GENERATORS[name].knobs)


@every_generator
def test_noise_is_a_standard_deviation(name):
    added = table(make(name, size=2000, noise=0.1)) - table(make(name, size=2000))
    expected = [0.1, 0.1, 0] if GENERATORS[name].usual_classes else [0, 0, 0.1]
    if "noise" not in GENERATORS[name].knobs:
        expected = 0
    assert_allclose(added.std(axis=0), expected, rtol=0.1)


@pytest.mark.parametrize("name", ["spirals", "blobs"])
def test_the_smallest_set_has_all_ten_classes(name):
    assert set(make(name, size=20, classes=10).targets) == set(range(10))


def test_lang_and_witbrocks_spirals():
    points = make("two-spirals")
    arm, other = points.inputs[points.targets == 0], points.inputs[points.targets == 1]
    assert len(arm) == 97
    assert_array_equal(other, -arm)
    assert_allclose(arm[[0, 8, 96]], [[6.5, 0], [0, 6], [0.5, 0]], atol=1e-12)


@pytest.mark.parametrize("turns", [0.5, 1.75, 4])
@pytest.mark.parametrize("name", ["spirals", "two-spirals"])
def test_an_arm_makes_its_turns(name, turns):
    points = make(name, turns=turns, size=2000)
    x, y = points.inputs[points.targets == 0].T
    made = np.ptp(np.unwrap(np.arctan2(y, x))) / (2 * np.pi)
    assert made == pytest.approx(turns if name == "spirals" else 3, abs=0.01)


@pytest.mark.parametrize(
    ("name", "rule"),
    [
        ("xor", lambda x, y: x + y == 1),
        ("quadrants", lambda x, y: x * y < 0),
        ("circles", lambda x, y: np.hypot(x, y) < 0.6),
        ("checkerboard", lambda x, y: (np.floor(2 * x) + np.floor(2 * y)) % 2),
        ("moons", lambda x, y: np.isclose(np.hypot(x - 1 / 3, y - 1 / 6), 2 / 3)),
        ("waves", lambda x, y: (np.sin(np.pi * (x + y)) + np.sin(np.pi * (x - y))) / 2),
    ],
)
def test_targets_follow_the_description(name, rule):
    points = make(name)
    assert_allclose(points.targets, rule(*points.inputs.T), atol=1e-12)


def test_iris_has_the_published_mean_petal_lengths():
    points = make("iris")
    assert points.classes == ("setosa", "versicolor", "virginica")
    means = [points.inputs[points.targets == k, 0].mean() for k in range(3)]
    assert means == pytest.approx([1.46, 4.26, 5.55], abs=0.005)
