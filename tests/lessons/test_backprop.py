import re
from itertools import product

import numpy as np
import pytest

from playground.lessons.backprop import maths as lesson
from playground.lessons.backprop.maths import Wire
from playground.lessons.backprop.views import STAGES, VIEWS
from tests.lessons.viewing import check_with_plotly, model_in_playground, view


@pytest.mark.parametrize("name", VIEWS)
def test_each_view_draws_figures_that_plotly_knows(name):
    check_with_plotly(view("backprop", name).figures)


def on_paper(example):
    """Lecture A's formulas for one hidden layer and one output: y, J, and each ∂J/∂w."""
    (Wh, Wo), x_b = example.network.W, np.append(example.x, 1)
    v = np.tanh(x_b @ Wh)
    y = np.append(v, 1) @ Wo[:, 0]
    e = example.t[0] - y
    hidden = -np.outer(x_b, (1 - v**2) * e * Wo[:2, 0])
    return y, e**2 / 2, np.append(hidden, -np.append(v, 1) * e)


@pytest.mark.parametrize("seed", range(4))
def test_the_four_stages_follow_the_lectures_formulas(seed):
    example = lesson.example("plain", 5 * seed, seed)
    y, cost, gradient = on_paper(example)
    assert (example.y[0], example.cost) == pytest.approx((y, cost))
    assert example.gradient == pytest.approx(gradient)
    assert example.updated(0.3).network.w == pytest.approx(example.network.w - 0.3 * gradient)


@pytest.mark.parametrize("stage", STAGES)
def test_each_stage_writes_its_numbers_on_the_diagram(stage):
    example = lesson.example("plain", 2)
    _, cost, gradient = on_paper(example)
    expected = {
        "forward": f"z₂ = {np.append(example.x, 1) @ example.network.W[0][:, 1]:.2f}",
        "cost": f"J = {cost:.3f}",
        "backward": f"{gradient[3]:+.2f}",
        "update": f"{example.network.w[3] - 0.1 * gradient[3]:+.2f}",
    }[stage]
    layout = view("backprop", "steps", stage=stage, point=3).figures[1]["layout"]
    assert any(expected.replace("-", "−") in note["text"] for note in layout["annotations"])


def test_the_cost_follows_from_the_printed_numbers_at_every_point():
    for point in range(1, lesson.POINTS + 1):
        text = view("backprop", "steps", stage="cost", point=point).text.replace("−", "-")
        t, y, e, cost = map(float, re.findall(r"-?\d\.\d+", text))
        assert (round(t - y, 4), round(e**2 / 2, 3)) == (e, cost)


def test_a_short_step_always_lowers_the_cost_and_a_long_one_is_blamed():
    examples = [lesson.example("plain", point) for point in range(lesson.POINTS)]
    assert all(example.updated(0.1).cost < example.cost for example in examples)
    overshot = next(each for each in examples if each.updated(1).cost > each.cost)
    text = view("backprop", "steps", stage="update", rate=1, point=overshot.point + 1).text
    assert "J rises" in text
    assert "too long" in text


@pytest.mark.parametrize(("shape", "seed"), list(product(lesson.NETWORKS, range(3))))
def test_paths_backward_pass_and_finite_difference_agree_on_every_weight(shape, seed):
    example = lesson.example(shape, 7 * seed, seed)
    by_paths = [example.chain(wire).value for wire in example.wires]
    by_nudging = [example.finite_difference(wire, 1e-5) for wire in example.wires]
    assert by_paths == pytest.approx(example.gradient)
    assert by_nudging == pytest.approx(example.gradient, abs=1e-8)


@pytest.mark.parametrize(("shape", "paths"), [("plain", 1), ("outputs", 3), ("deeper", 2)])
def test_each_path_is_an_unbroken_chain_from_the_cost_to_the_weight(shape, paths):
    chain = lesson.example(shape, 0).chain(Wire(0, 1, 0))
    assert len(chain.paths) == paths
    for path in chain.paths:
        factors = path + chain.shared
        assert (factors[0].of[0], factors[-1].by[0]) == ("J", "w")
        assert [factor.by for factor in factors[:-1]] == [factor.of for factor in factors[1:]]


def test_a_tenth_of_the_nudge_leaves_a_hundredth_of_the_error():
    example, wire = lesson.example("deeper", 1), Wire(0, 0, 1)
    coarse, fine = (example.finite_difference(wire, e) - example.gradient[1] for e in (0.1, 0.01))
    assert coarse / fine == pytest.approx(100, rel=0.05)


@pytest.mark.parametrize("shape", lesson.NETWORKS)
def test_the_playground_opens_on_the_same_outputs(shape):
    example = lesson.example(shape, 4)
    model = model_in_playground(view("backprop", "chain", network=shape).link)
    assert model.outputs(example.problem.inputs[4])[0] == pytest.approx(example.y, abs=1e-6)


@pytest.mark.parametrize("seed", range(5))
def test_small_random_weights_learn_and_zeros_do_not(seed):
    learning, stuck = (lesson.repeated(start, 0.1, seed) for start in ("small", "zeros"))
    assert learning.mean_loss() < learning.mean_loss(0) / 5
    assert learning.share_right() == 1
    assert not stuck.networks[-1].w[:-1].any()
    assert stuck.share_right() == 0.5


def test_only_a_stuck_run_is_said_to_be():
    assert "Only the output's bias has moved" in view("backprop", "repeat", start="zeros").text
    assert "has moved" not in view("backprop", "repeat", repeat_rate=0.2).text
