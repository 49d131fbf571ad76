import re
from itertools import product

import numpy as np
import pytest

from playground.lessons.common.maths.by_hand import answers, round_weights
from playground.lessons.common.scene import draw
from playground.lessons.nonlinearity import maths as lesson
from playground.lessons.nonlinearity.figures.boolean import cell_at, truth_table
from playground.lessons.nonlinearity.views import VIEWS
from playground.lessons.nonlinearity.views.layers import SOLUTION
from playground.shell.address import Visit
from tests.lessons.viewing import check_with_plotly, dragged, model_in_playground, view

CORNERS = [[0, 0], [0, 1], [1, 0], [1, 1]]


@pytest.mark.parametrize("name", VIEWS)
def test_each_view_draws_figures_that_plotly_knows(name):
    check_with_plotly(view("nonlinearity", name).figures)


def test_two_layers_collapse_as_in_lecture_b():
    hidden, output = np.array([[1, 2], [3, 4], [5, 6]]), np.array([[10], [100], [7]])
    assert lesson.collapsed([hidden, output]).ravel().tolist() == [210, 430, 657]


@pytest.mark.parametrize("activation", ["linear", "tanh", "relu"])
def test_only_a_linear_stack_is_its_product(activation):
    X = np.random.default_rng(0).uniform(-2, 2, (2, 200))
    for depth, seed in product((1, 2, 3), range(21)):
        W = round_weights([2] * (depth + 1) + [1], 1.5, seed)
        w1, w2, b = lesson.collapsed(W).ravel().round(4)  # as the page prints it
        gap = abs(answers(lesson.stack(W, activation), X) - (w1 * X[0] + w2 * X[1] + b)).max()
        assert gap < 1e-9 if activation == "linear" else gap > 0.01


def test_the_sentence_follows_the_activation():
    assert "21 parameters" in view("nonlinearity", "linear", layers=3).text
    assert "no longer" in view("nonlinearity", "linear", activation="relu").text


def test_relus_pass_something_on_at_every_seed():
    for depth, seed in product((1, 2, 3), range(21)):
        stack = view("nonlinearity", "linear", activation="relu", layers=depth, seed=seed)
        assert np.ptp(stack.figures[1]["data"][0]["z"]) > 0


def test_xor_opens_unsolved_and_is_solved_by_dragging_its_lines():
    assert "**3 of 4**" in view("nonlinearity", "xor").text
    settings = {}
    for chart, start, end in (
        (1, (0.85, 0.5), (0.8, 0.8)),  # v₁ turns to face the corner 11,
        (1, (1.2, -0.2), (0.75, 0.75)),  # and slides until it is AND
        (1, (0.5, 0.85), (0.8, 0.8)),  # v₂ turns likewise,
        (1, (-0.2, 1.2), (0.25, 0.25)),  # and slides until it is OR
        (2, (0.5, 0.5), (-0.2, 0.7)),  # y turns away from v₁,
        (2, (0.5, 0.5), (0.25, 0.75)),  # and slides
    ):
        settings = dragged("nonlinearity", "xor", chart, start, end, **settings)
    seen = view("nonlinearity", "xor", **settings)
    assert "**4 of 4**" in seen.text
    assert model_in_playground(seen.link).predict(CORNERS).tolist() == ["0", "1", "1", "0"]


def test_a_narrowed_slider_stops_at_its_new_end():
    scene = draw(VIEWS["parity"], Visit("", "", {"n": "7", "ones": "8"}))
    assert [control.value for control in scene.controls] == [7, 7]


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        (dict.fromkeys(SOLUTION, 0), "Rows 00 and 01 need different answers"),
        ({"w12": 0, "w21": 0, "b2": -0.5}, "XOR all over again"),
        ({"out2": 1}, "Move the output's line"),
    ],
)
def test_the_hint_names_what_is_wrong(settings, words):
    assert words in view("nonlinearity", "xor", **settings).text


def test_the_hint_blames_the_output_just_when_some_output_would_do():
    outputs = np.array(list(product(np.arange(-2, 2.1, 0.5), repeat=3)))
    for bits in product((0, 1), repeat=8):
        V = np.reshape(bits, (2, 4))
        is_solvable = ((outputs @ np.vstack([V, np.ones(4)]) >= 0) == lesson.XOR).all(axis=1).any()
        assert is_solvable == (not lesson.clash(V) and not lesson.is_still_xor(V))


def test_the_matrices_hold_the_values_from_paper():
    text = view("nonlinearity", "matrices", activation="relu", row=0).text
    entries = " ".join(re.sub("<.*?>", " ", text).split())
    assert "0.5 −0.5 0.5 −0.5 1.5 0.5 Z" in entries
    assert "0.5 0 1 0.5 0 1 1.5 0.5 1 V" in entries
    assert "y = **−0.50**" in text


def test_a_unit_for_each_true_row_gives_every_function_of_three_inputs():
    for table in map(np.array, product((0, 1), repeat=8)):
        W = lesson.unit_for_each_true_row(table)
        assert W[0].shape[1] == table.sum()
        assert lesson.rows_right(W, table) == 8


@pytest.mark.parametrize(("rows", "width"), [(",", 0), ("5", 1), ("0,1,2,3,4,5,6,7", 8)])
def test_the_emptiest_and_the_fullest_table_are_drawn(rows, width):
    seen = view("nonlinearity", "boolean", true3=rows)
    assert f"With **{width}** hidden" in seen.text
    assert "8 of 8" in seen.text


@pytest.mark.parametrize("n", [2, 3, 4])
def test_a_press_finds_the_cell_under_it(n):
    for cell in truth_table(lesson.parity(n), n)["layout"]["annotations"]:
        assert cell_at(n, cell["x"] + 0.5 - 1e-9, cell["y"] - 0.4) == int(cell["text"][:n], 2)


@pytest.mark.parametrize("n", range(2, 9))
def test_parity_needs_n_counting_units_against_half_the_table(n):
    odd = np.array([row.bit_count() % 2 for row in range(2**n)])
    assert lesson.rows_right(lesson.counting_units(n), odd) == 2**n
    assert lesson.parity_widths(n) == (2 ** (n - 1), n)


@pytest.mark.parametrize("n", [2, 3, 4])
def test_majority_is_a_single_unit(n):
    unit = np.append(np.ones(n), -(n // 2) - 0.5)[:, None]
    assert lesson.rows_right([unit], lesson.majority(n)) == 2**n
