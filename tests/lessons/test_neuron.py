import math

import numpy as np
import pytest

from playground.engine.activations import ACTIVATIONS
from playground.lessons.common.figures.diagram import Unit, diagram, pressed_wire
from playground.lessons.common.figures.plane import boundary
from playground.lessons.neuron import maths as lesson
from playground.lessons.neuron.maths import Neuron
from playground.lessons.neuron.views import VIEWS
from tests.lessons.viewing import check_with_plotly, dragged, model_in_playground, view


@pytest.mark.parametrize("name", VIEWS)
def test_each_view_draws_figures_that_plotly_knows(name):
    check_with_plotly(view("neuron", name).figures)


def test_the_sentence_agrees_with_arithmetic_on_paper():
    text = view("neuron", "weights", w1=3, w2=-2, b=1, x1=0.5, x2=1).text
    assert "3.00 × 0.50 + (−2.00) × 1.00 + 1.00 = **0.50**" in text
    assert f"**{math.tanh(0.5):.2f}**" in text
    assert f"= {1 / math.sqrt(13):.2f} from the origin" in text


def test_without_weights_there_is_no_boundary():
    assert "no boundary" in view("neuron", "weights", w1=0, w2=0).text
    assert np.isnan(boundary(np.array([0, 0, 1]))["x"]).all()


@pytest.mark.parametrize(
    ("start", "end", "moved"),
    [
        ((1.5, 1), (-1.04, 0.5), {"w1": "-1", "w2": "0.5"}),
        ((1, -1), (1, 0.5), {"b": "-2"}),
        ((1.5, -0.8), (0.3, 0.2), {"x1": "0.3", "x2": "0.2"}),
    ],
)
def test_the_arrow_the_boundary_and_the_input_follow_a_drag(start, end, moved):
    assert dragged("neuron", "weights", 1, start, end) == moved


def test_the_sentence_says_when_the_boundary_is_out_of_sight():
    assert "outside the picture" not in view("neuron", "weights", w1=0.5, w2=-0.6, b=3).text
    assert "outside the picture" in view("neuron", "weights", w1=0.5, w2=-0.4, b=3).text


def test_a_sum_that_is_zero_on_paper_trips_the_step():
    assert Neuron((-3, 0), 0.3, "step").at((0.1, 0)) == (0, 1)


@pytest.mark.parametrize("seed", range(5))
def test_the_drawn_boundary_is_where_z_is_zero(seed):
    w1, w2, b = np.random.default_rng(seed).uniform(-3, 3, 3)
    line = boundary(np.array([w1, w2, b]))
    z, _ = Neuron((w1, w2), b, "tanh").fire(np.array([line["x"], line["y"]]))
    assert z == pytest.approx([0, 0], abs=1e-9)


@pytest.mark.parametrize("activation", ["tanh", "sigmoid", "step", "sign"])
def test_the_playground_shows_the_same_boundary(activation):
    link = view("neuron", "weights", w1=-2, w2=0.7, b=0.4, activation=activation).link
    X = np.random.default_rng(0).uniform(-1, 1, (200, 2))
    assert ((model_in_playground(link).predict(X) == "1") == (X @ [-2, 0.7] + 0.4 > 0)).all()


@pytest.mark.parametrize("name", ACTIVATIONS)
def test_the_derivative_is_the_slope_except_at_the_listed_breaks(name):
    z = np.arange(-40, 41) / 10
    v, slope = lesson.response(name, z)
    left = (v - lesson.response(name, z - 1e-7)[0]) / 1e-7
    right = (lesson.response(name, z + 1e-7)[0] - v) / 1e-7
    is_smooth = np.isclose(left, slope, atol=1e-5) & np.isclose(right, slope, atol=1e-5)
    assert tuple(z[~is_smooth]) == lesson.BREAKS.get(name, ())


@pytest.mark.parametrize(
    ("name", "z", "words"),
    [("tanh", 1, "**0.42**"), ("relu", -1, "no gradient"), ("relu", 0, "σ′ to be 1")],
)
def test_what_is_said_of_a_slope(name, z, words):
    assert words in view("neuron", "activations", activation=name, z=z).text


def test_a_bump_picks_out_the_disc_and_no_line_does():
    points = lesson.DATA["circles"].points()
    X, best = points.inputs.T, lesson.best_line_share("circles")
    assert lesson.share_right(lesson.radial_response((0, 0), 0.7, X), points) == 1
    lines = np.random.default_rng(0).uniform((-1, -1, -180), (1, 1, 180), (500, 3))
    shares = [
        lesson.share_right(lesson.projection_unit((c1, c2), degrees).fire(X)[1], points)
        for c1, c2, degrees in lines
    ]
    assert best - 0.03 < max(shares) <= best < 0.75
    assert lesson.best_line_share("blobs") == 1


def test_a_radial_unit_gives_a_half_on_the_drawn_circle():
    X = np.array([[0.3 + lesson.half_radius(0.5)], [-0.2]])
    assert lesson.radial_response((0.3, -0.2), 0.5, X) == pytest.approx([0.5])


@pytest.mark.parametrize(
    ("excite", "inhibit", "words"),
    [(1, 0, ("above", "95%")), (0.4, 0, ("just at", "50%")), (0, 1, ("below", "0%"))],
)
def test_the_cell_fires_faster_past_its_threshold(excite, inhibit, words):
    text = view("neuron", "biology", excite=excite, inhibit=inhibit).text
    assert f"{words[0]} its threshold" in text
    assert f"**{words[1]}**" in text


def test_a_press_on_a_wires_label_takes_hold_of_that_wire():
    columns = [[Unit()] * 2, [Unit()] * 3, [Unit()]]
    figure = diagram(columns, [np.ones((3, 3)), np.ones((4, 1))], list(map(str, range(13))))
    grips = next(trace for trace in figure["data"] if trace.get("grab"))
    nearest = [
        np.hypot(grips["x"] - label["x"], grips["y"] - label["y"]).argmin()
        for label in figure["layout"]["annotations"]
    ]
    assert list(map(pressed_wire, nearest)) == list(range(13))
