from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose

from playground.lessons.universal import maths as lesson
from playground.lessons.universal.figures import WIDE_X
from playground.lessons.universal.maths import KNOTS, SIZES, STEPS, Target, TrainedErrors
from playground.lessons.universal.views import VIEWS, verdict
from tests.lessons.viewing import (
    check_with_plotly,
    dragged,
    last_frame,
    model_in_playground,
    result,
    view,
)

CONTINUOUS = ["wave", "chirp", "corner"]
FLAT = ",".join(["0"] * len(KNOTS))


@pytest.mark.parametrize("name", VIEWS)
def test_each_view_draws_figures_that_plotly_knows(name):
    check_with_plotly(view("universal", name).figures)


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("two-units", {"w1": 0, "w2": 0, "out1": 0, "out2": 0}),
        ("two-units", {"unit": 2, "w1": -5, "b1": 5, "out1": 1, "w2": 5, "b2": -5}),
        ("built", {"h": 1, "steepness": 1, "target": "jump"}),
        ("built", {"h": 32, "steepness": 12, "target": "chirp"}),
        ("built", {"target": "drawn", "heights": FLAT}),
        ("trained", {"h": 1, "seed": 999, "target": "drawn", "heights": FLAT}),
        ("trained", {"h": 32, "target": "drawn"}),
        ("compared", {"done": 0}),
        ("compared", {"done": 1, "target": "drawn", "heights": FLAT, "error": "largest"}),
    ],
)
def test_the_ends_of_the_controls(name, settings):
    check_with_plotly(view("universal", name, **settings).figures)


def test_the_three_stages_are_those_of_the_lectures_formula():
    seen = view("universal", "two-units", w1=2, b1=1, out1=0.5, w2=-1, b2=0.3, out2=0.9)
    sums, outputs, shares = ([trace["y"] for trace in chart["data"]] for chart in seen.figures)
    z = np.array([2 * WIDE_X + 1, 0.3 - WIDE_X])
    y = 0.5 * np.tanh(z[0]) + 0.9 * np.tanh(z[1])
    assert_allclose(sums, z, atol=1e-12)
    assert_allclose(outputs[:2], np.tanh(z), atol=1e-12)
    assert_allclose(shares[1], y, atol=1e-12)
    assert_allclose(model_in_playground(seen.link).predict(WIDE_X[:, None]), y, atol=1e-4)


def test_an_s_curve_slides_by_its_middle_and_is_shaped_by_its_shoulder():
    slid = dragged("universal", "two-units", 2, (-1, 0), (-0.5, 0.3))
    assert slid == {"unit": "1", "w1": "3", "b1": "1.5"}
    shaped = dragged("universal", "two-units", 2, (1.33, -0.6), (1.5, 0.5 * np.tanh(1)))
    assert shaped == {"unit": "2", "w2": "2", "b2": "-2", "out2": "0.5"}


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({}, "does so once"),
        ({"out2": 0.8}, "shows no bump"),
        ({"w1": 5, "b1": 0, "w2": 0.7, "b2": 0}, "does so twice"),
        ({"b2": 3}, "shows no bump"),  # the two shares cancel
        ({"w1": 5, "b1": 0, "out1": 1}, "does so once"),  # and once more, by under a millionth
    ],
)
def test_turns_are_counted(settings, words):
    assert words in view("universal", "two-units", **settings).text


@pytest.mark.parametrize("name", CONTINUOUS)
@pytest.mark.parametrize("steepness", [1, 2, 12])
def test_more_steps_bring_the_largest_error_towards_zero(name, steepness):
    target = Target(name)
    largest = [
        lesson.errors(lesson.staircase(target, h, steepness), target).largest
        for h in (8, 32, 128, 512)
    ]
    assert largest == sorted(largest, reverse=True)
    assert largest[-1] < 0.04


@pytest.mark.parametrize("seed", range(5))
def test_steep_steps_pass_through_any_drawing_at_the_edges_of_their_pieces(seed):
    target = Target("drawn", tuple(np.random.default_rng(seed).uniform(-1, 1, len(KNOTS))))
    y = lesson.stages(lesson.staircase(target, len(KNOTS) - 1, 12), KNOTS).y
    assert_allclose(y, target.heights, atol=1e-4)


def test_no_network_gets_closer_to_a_jump_than_half_of_it():
    jump = Target("jump")
    networks = [lesson.staircase(jump, h, 12) for h in (1, 10, 30, 256)]
    networks += [lesson.trained(jump, 16, seed)[STEPS] for seed in range(3)]
    assert min(lesson.errors(network, jump).largest for network in networks) > 0.5999


@pytest.mark.parametrize("seed", range(3))
def test_training_mostly_beats_even_steps_but_wider_is_not_always_better(seed):
    worse = 0
    for target in map(Target, CONTINUOUS):
        trained = np.array([errors.rms for errors in result(TrainedErrors(target, seed))])
        built = np.array([errors.rms for errors in lesson.built_errors(target)])
        assert (trained < built)[np.isin(SIZES, (4, 8, 16))].all()  # two units can get stuck
        assert trained[-1] < trained[0] / 10
        worse += np.count_nonzero(np.diff(trained) > 0)
    assert worse


@pytest.mark.parametrize("seed", range(3))
def test_trained_shares_can_outgrow_the_target(seed):
    chirp = Target("chirp")
    shares = lesson.stages(lesson.trained(chirp, 14, seed)[STEPS], KNOTS).shares
    assert np.ptp(shares, axis=1).max() > np.ptp(chirp(KNOTS))


@pytest.mark.parametrize("name", ["built", "trained"])
def test_the_drawn_shares_add_up_to_the_drawn_output(name):
    fit, shares = map(last_frame, view("universal", name, h=5, target="chirp").figures)
    values = np.concatenate([trace["y"] for trace in shares["data"]])
    rows = values[~np.isnan(values)].reshape(5, -1)
    x, y = fit["data"][1]["x"], fit["data"][1]["y"]
    output = np.interp(np.linspace(-1, 1, rows.shape[1]), x, y)
    assert_allclose(y[0] + rows.sum(axis=0), output, atol=0.01)


def test_a_rise_too_small_to_see_is_not_counted_as_worse():
    assert "worse in **1 of 3** cases" in verdict([1] * 4, [[0.6, 0.601, 0.7, 0.1]])


def test_the_playground_gets_the_very_same_networks():
    x, chirp = np.linspace(-1, 1, 50), Target("chirp")
    built = model_in_playground(view("universal", "built", target="chirp", h=9).link)
    expected = lesson.stages(lesson.staircase(chirp, 9, 8), x).y
    assert_allclose(built.predict(x[:, None]), expected, atol=1e-3)
    link = view("universal", "trained", target="chirp", h=9, seed=2).link
    trained = model_in_playground(replace(link, step=STEPS))
    expected = lesson.stages(lesson.trained(chirp, 9, 2)[STEPS], x).y
    assert_allclose(trained.predict(x[:, None]), expected, atol=1e-9)


def test_a_stroke_replaces_only_what_it_spans():
    corner = Target("corner")
    heights = lesson.redrawn(corner, [(0.5, 1.1), (0, 0.1)])  # from right to left
    assert_allclose(heights[20:31], [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1, 1])
    assert_allclose(np.delete(heights - corner(KNOTS), range(20, 31)), 0, atol=0.005)


def test_the_keyboard_reshapes_a_target_within_its_limits():
    heights = lesson.pulled(Target("corner"), 1, 0.5)
    assert heights[-1] == 1
    assert heights[0] == 0.8
