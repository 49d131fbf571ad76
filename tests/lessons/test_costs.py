import numpy as np
import pytest

from playground.lessons.costs import maths
from playground.lessons.costs.maths import MATCHED, MISMATCHED, PAIRINGS, STRAIGHT
from tests.lessons.viewing import check_with_plotly, view

SEEDS = range(4)
RANDOM_TARGETS = np.random.default_rng(0).uniform(0, 15, (8, 5)).round(1).tolist()


def test_the_costs_of_the_worked_example():
    targets = np.array([0, 1, 2, 3, 14])
    assert maths.constant_costs("squared", targets, np.array([4])) == pytest.approx([26 / 2])
    assert maths.constant_costs("absolute", targets, np.array([2])) == pytest.approx([3.2])


@pytest.mark.parametrize("targets", [*RANDOM_TARGETS, [0, 0, 15, 15, 15], [0, 0, 0, 15, 15]])
def test_squared_error_finds_the_mean_and_absolute_error_the_median(targets):
    for loss, middle in (("squared", np.mean), ("absolute", np.median)):
        found = maths.descend_to_constant(loss, tuple(targets))[-1]
        assert found == pytest.approx(middle(targets), abs=0.004)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(("outliers", "shift"), [(2, 3.0), (3, -4.0), (4, 4.0)])
def test_a_network_finds_the_mean_or_the_median_at_each_x(outliers, shift, seed):
    targets = maths.column_targets(outliers, shift, seed)
    for loss, middle, slack in (("squared", np.mean, 0.1), ("absolute", np.median, 0.16)):
        fit = np.interp(
            maths.COLUMNS, maths.ALONG, maths.fit_curve(loss, outliers, shift, seed)[-1]
        )
        assert fit == pytest.approx(middle(targets, axis=1), abs=slack)
    pull = {
        loss: maths.pull_of_outliers(loss, outliers, shift, seed)
        for loss in maths.REGRESSION_LOSSES
    }
    assert pull["squared"] == pytest.approx(shift * outliers / 7, abs=0.02)
    assert pull["absolute"] == pytest.approx(shift if outliers > 3 else 0, abs=0.2)


@pytest.mark.parametrize("t", [0, 1])
def test_the_slopes_are_the_lectures_and_belong_to_the_drawn_costs(t):
    z = np.linspace(-8, 8, 33)
    y = 1 / (1 + np.exp(-z))
    on_paper = {
        STRAIGHT: z - t,
        MISMATCHED: (y**2 - t * y) * (1 - y),
        MATCHED: (-t / y + (1 - t) / (1 - y)) * y * (1 - y),
    }
    for pairing in PAIRINGS:
        assert pairing.slope(z, t) == pytest.approx(on_paper[pairing])
        rise = pairing.cost(z + 1e-5, t) - pairing.cost(z - 1e-5, t)
        assert rise / 2e-5 == pytest.approx(on_paper[pairing], abs=1e-7)


@pytest.mark.parametrize("seed", SEEDS)
def test_only_a_sigmoid_with_squared_error_stalls_when_it_is_sure_and_wrong(seed):
    ways = {pairing: maths.recover(pairing, 6, 0.5, seed) for pairing in PAIRINGS}
    assert ways[MATCHED].misses[0] > 0.95
    assert ways[STRAIGHT].steps_needed < ways[MATCHED].steps_needed < 30
    assert ways[MISMATCHED].steps_needed > 10 * ways[MATCHED].steps_needed
    from_neutral = maths.recover(MISMATCHED, 0, 0.5, seed)
    assert ways[MISMATCHED].steps_needed > 5 * from_neutral.steps_needed


def test_the_race_counts_every_step_and_not_only_those_that_are_drawn():
    way = maths.recover(MISMATCHED, 6, 0.5)
    w, b, steps = 6.0, 0.0, 0
    while abs((y := 1 / (1 + np.exp(-w * way.x - b))) - way.t).mean() >= 0.2:
        slope = (y - way.t) * y * (1 - y)
        w, b, steps = w - 0.5 * (slope * way.x).mean(), b - 0.5 * slope.mean(), steps + 1
    assert way.steps_needed == steps == 692


@pytest.mark.parametrize(
    ("name", "settings", "words"),
    [
        ("middle", {}, "ends at **4.00**, and the mean of the targets is 4.00"),
        ("middle", {"t2": 0, "t3": 0, "t4": 0, "t5": 0}, "median is 0.00"),
        ("outliers", {}, "moves by **0.86**"),
        ("outliers", {"outliers": 0, "shift": -4}, "moves by **0.00**"),
        ("slopes", {"z": 0, "t": 0}, "**0.12** with squared error: 4.0 times"),
        ("slopes", {"z": 8}, "3,000 times"),
        ("race", {"weight": 0, "rate": 1.5}, "Steps until"),
        ("race", {"weight": 12, "rate": 0.1}, "**more than 2,000** with squared error"),
    ],
)
def test_views(name, settings, words):
    seen = view("costs", name, **settings)
    assert words in seen.text
    check_with_plotly(seen.figures)
