from itertools import pairwise

import numpy as np
import pytest
from numpy.testing import assert_allclose

from playground.engine.optimizers import OPTIMIZERS
from playground.engine.settings import Settings
from playground.lessons.common.maths.snapshots import first_below
from playground.lessons.optimizers.maths import newton, step_size
from playground.lessons.optimizers.maths.surfaces import SURFACES, Surface
from playground.lessons.optimizers.maths.tracks import GOAL, between_steps, descend, slow_motion
from playground.runs.run import Run
from tests.engine.test_optimizers import ON_PAPER
from tests.lessons.viewing import check_with_plotly, view

RAVINE, SADDLE = SURFACES["ravine"], SURFACES["saddle"]
AS_IN_THE_NOTES = {
    "ravine": lambda a, b: ((0.5 * a) ** 2 + (4.25 * b) ** 2) / 2,
    "saddle": lambda a, b: a**2 / 4 + (b**2 - 1) ** 2 / 4,
    "rosenbrock": lambda a, b: ((1 - a) ** 2 + 100 * (b - a**2) ** 2) / 200,
    "minima": lambda *w: sum(each**2 / 8 + np.sin(2.5 * each) ** 2 / 2 for each in w),
}


def starts(surface, count=5):
    low, high = zip(surface.across, surface.up, strict=True)
    return list(map(tuple, np.random.default_rng(1).uniform(low, high, (count, 2)).tolist()))


@pytest.mark.parametrize("name", AS_IN_THE_NOTES)
def test_the_surfaces_are_those_of_the_notes(name):
    w = np.transpose(starts(SURFACES[name]))
    assert_allclose(SURFACES[name].cost(w), AS_IN_THE_NOTES[name](*w))


@pytest.mark.parametrize("surface", SURFACES.values(), ids=SURFACES)
def test_the_quadratic_model_is_right_to_second_order(surface):
    for start in map(np.array, starts(surface)):
        near = start[:, None] + 1e-3 * np.array([[1, 0, 1, -1], [0, 1, 1, 1]])
        assert_allclose(newton.model(surface, start, near), surface.cost(near), rtol=0, atol=3e-8)


@pytest.mark.parametrize(("name", "beta", "first", "second"), ON_PAPER)
def test_a_track_follows_the_steps_on_paper(name, beta, first, second):
    surface = Surface("", lambda a, b: np.array([a * 2**0.5, b / 1000**0.5]))
    track = descend(surface, Settings(name, 0.1, beta=beta), (1, 1), 2)
    assert_allclose(track.w[1:], [first, second], rtol=0, atol=1e-9)


def test_the_state_shown_is_enough_to_work_out_adams_step():
    track, t = descend(RAVINE, Settings("adam", 0.1), RAVINE.start), 7
    s, r = track.memory[t]
    assert_allclose(s, 0.9 * track.memory[t - 1, 0] + 0.1 * track.gradient[t])
    assert_allclose(track.moves[t], -0.1 * s / (1 - 0.9**t) / np.sqrt(1e-6 + r / (1 - 0.999**t)))


@pytest.mark.parametrize("start", starts(RAVINE))
def test_what_the_notes_say_of_the_rules(start):
    def track(name, rate=0.1):
        return descend(RAVINE, Settings(name, rate), start)

    assert_allclose(track("momentum-average", 1).w, track("momentum").w, atol=1e-9)
    assert (np.diff(track("adagrad").memory[:, 0], axis=0) >= 0).all()
    assert (np.diff(track("rmsprop").memory[:, 0], axis=0) < 0).any()
    assert_allclose(abs(track("adam").moves[1]), 0.1, rtol=0.01)
    along_the_floor = {name: abs(track(name).w[-1, 0]) for name in ("momentum", "sgd")}
    assert along_the_floor["momentum"] < along_the_floor["sgd"] / 10
    assert track("sgd", 0.12).has_diverged


@pytest.mark.parametrize("start", starts(RAVINE))
def test_newton_wins_a_bowl_in_one_step(start):
    assert_allclose(newton.newton_path(RAVINE, start, damped=False), [start, (0, 0)], atol=1e-8)


def test_newtons_step_on_paper():
    assert newton.newton_path(SADDLE, (0, 1 / 5), damped=False)[1, 1] == pytest.approx(-1 / 55)


@pytest.mark.parametrize("start", [(w1, w2 / 4) for w1, w2 in starts(SADDLE)])
def test_newton_is_drawn_to_the_saddle_unless_it_is_damped(start):
    ends = [newton.newton_path(SADDLE, start, damped)[-1] for damped in (False, True)]
    assert [newton.kind_of_place(SADDLE, end) for end in ends] == ["a saddle", "a minimum"]


@pytest.mark.parametrize("damped", [False, True])
@pytest.mark.parametrize("key", ["saddle", "rosenbrock", "minima"])
def test_each_step_ends_where_the_model_that_is_drawn_is_level(key, damped):
    surface = SURFACES[key]
    path = newton.newton_path(surface, surface.start, damped)
    for before, after in pairwise(path):
        cut = newton.cut(surface, before, after, reach=1, damped=damped)
        bend, slope, _ = np.polyfit(cut.distance, cut.model, 2)
        assert -slope / (2 * bend) == pytest.approx(cut.length, rel=1e-4)
        assert bend > 0 or not damped
    assert surface.shows(path[-1])


def test_racers_end_in_different_minima():
    surface = SURFACES["minima"]
    ends = [
        descend(surface, Settings(name, 0.1), surface.start).w[-1] for name in ("sgd", "momentum")
    ]
    assert [newton.kind_of_place(surface, end) for end in ends] == ["a minimum"] * 2
    assert np.hypot(*(ends[0] - ends[1])) > 1


@pytest.mark.parametrize("name", ["newton", "levenberg-marquardt"])
def test_damped_steps_never_rise_and_cross_rosenbrocks_valley(name):
    for start in starts(SURFACES["rosenbrock"]):
        cost = descend(SURFACES["rosenbrock"], Settings(name), start).cost
        assert (np.diff(cost) <= 0).all()
        assert first_below(cost, GOAL) < 30


@pytest.mark.parametrize("curvature", [1, 4, 10])
def test_descent_on_a_parabola_follows_its_closed_form(curvature):
    rates, distances = step_size.distances_left(curvature)
    on_paper = abs(1 - rates * curvature) ** step_size.HOPS
    assert_allclose(distances, np.where(on_paper < 1e6, on_paper, np.nan), atol=1e-12)


def test_frames_pass_through_every_step_so_that_no_corner_is_cut():
    times, rows = slow_motion(30), np.arange(31.0) ** 2
    assert set(range(31)) <= set(times)
    assert_allclose(between_steps(rows, times), np.interp(times, range(31), rows))


def test_the_playground_opens_the_sliced_network_at_the_clicked_place():
    link = view("optimizers", "race", surface="network", network_w1=2, network_w2=-1).link
    run = Run(link.experiment)
    for change in link.changes:
        run.change(change)
    on_the_map = SURFACES["network"].cost(np.array([[2.0], [-1.0]]))
    assert run.score.cost == pytest.approx(on_the_map[0], rel=1e-3)


@pytest.mark.parametrize(
    ("name", "settings", "words"),
    [
        ("race", {}, "gradient descent **134**"),
        ("race", {"rate": 1, "3d": "on"}, "Diverged: gradient descent and momentum (velocity)"),
        ("race", {"surface": "saddle", "saddle_w1": 0, "saddle_w2": 0}, "Adam 0.25"),
        ("race", {"surface": "rosenbrock", "racers": "sgd"}, "below 0.001: gradient descent"),
        ("race", {"racers": ""}, "Nobody is racing"),
        ("rule", {"optimizer": "newton"}, "(H + cI + λI)⁻¹"),
        ("newton", {}, "w ← w − H⁻¹ ∇J"),
        *[("rule", {"optimizer": name}, "slopes of size 0.65 and 22") for name in OPTIMIZERS],
        ("rule", {"optimizer": "sgd", "rate": 1}, "Then it diverges"),
        ("size", {"alpha": 0.01}, "creeps"),
        ("size", {"alpha": 0.25}, "in one step"),
        ("size", {}, "**−0.80**, so it **overshoots"),
        ("size", {"alpha": 0.5}, "bounces"),
        ("size", {"alpha": 2.2, "curvature": 10}, "it **diverges**"),
        ("newton", {}, "**a saddle**"),
        ("newton", {"damped": "on"}, "**a minimum**"),
        ("newton", {"ground": "ravine"}, "**1 step**"),
        ("newton", {"saddle_w1": 0, "saddle_w2": 0}, "**0 steps**"),
        ("newton", {"ground": "minima", "minima_w1": 0.6, "minima_w2": 0.6}, "**a maximum**"),
        ("newton", {"ground": "minima", "minima_w1": 4.12}, "off the map"),
    ],
)
def test_views(name, settings, words):
    seen = view("optimizers", name, **settings)
    assert words in seen.text
    if not settings or "3d" in settings:
        check_with_plotly(seen.figures)
