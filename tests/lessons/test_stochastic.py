from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose

from playground.experiment.problem import Problem
from playground.experiment.spec import Training
from playground.lessons.common.maths.snapshots import curves
from playground.lessons.stochastic.maths import line, order, seeds
from playground.lessons.stochastic.views.line import descent
from tests.lessons.viewing import check_with_plotly, model_in_playground, view

SEEDS = range(4)


def test_the_lines_cost_and_gradients_on_paper():
    x, e = line.X[0], 0.3 * line.X[0] - 0.2 - line.T[0]
    assert line.cost(np.array([[0.3], [-0.2]])) == pytest.approx([(e**2).mean() / 2])
    assert_allclose(line.example_gradients(0.3, -0.2), [e * x, e], atol=1e-6)
    assert_allclose(line.example_gradients(*line.BEST).mean(axis=1), 0, atol=1e-6)


@pytest.mark.parametrize("seed", SEEDS)
def test_batch_gradients_are_right_on_average_and_narrow_as_theory_says(seed):
    clouds = line.clouds(0.2, 0.5, seed)
    for cloud in clouds.values():
        assert cloud.scatter == pytest.approx(cloud.expected_scatter, rel=0.2, abs=1e-12)
        assert_allclose(cloud.gradients.mean(axis=0), cloud.truth, atol=cloud.scatter / 5 + 1e-12)
    assert clouds[16].scatter == pytest.approx(clouds[4].scatter / 2, rel=0.2)
    assert clouds[1].share_uphill > clouds[4].share_uphill > clouds[64].share_uphill == 0
    assert line.clouds(0.8, 0, seed)[4].share_uphill > 0.35


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("rate", [0.05, 0.3])
def test_small_batches_need_fewer_examples_and_end_noisier(rate, seed):
    one, some, whole = (line.walk(descent(rate, k), 200, seed) for k in (1, 16, 256))
    assert one.steps_to_goal < 16 * some.steps_to_goal < 256 * whole.steps_to_goal
    assert one.floor > 3 * some.floor > 30 * whole.floor


@pytest.mark.parametrize("seed", SEEDS)
def test_a_falling_rate_settles_unless_it_falls_too_soon(seed):
    steady = line.walk(descent(0.2, 4), 1000, seed).floor
    for schedule in ("step", "exponential", "inverse-time"):
        assert line.walk(descent(0.2, 4, schedule, 100), 1000, seed).floor < steady / 5
    assert line.walk(descent(0.2, 4, "exponential", 2), 1000, seed).floor > 10 * steady


@pytest.mark.parametrize("seed", SEEDS)
def test_sorted_data_harms_and_a_small_rate_or_a_large_batch_softens_that(seed):
    def harm(k, rate):
        return (
            order.learn(True, k, rate, seed).last_error
            / order.learn(False, k, rate, seed).last_error
        )

    assert harm(4, 0.1) > 2
    assert harm(4, 0.01) < 1.2
    assert harm(32, 0.1) < 1.2


def test_the_shuffled_course_is_the_trainers_own():
    problem = Problem(order.experiment(4, 0.1, 3))
    problem.start().train(order.STEPS)
    trained = curves(problem, problem.network.w[None], order.INPUTS)[0]
    assert_allclose(order.learn(False, 4, 0.1, 3).curves[-1], trained, atol=1e-4)


@pytest.mark.parametrize("first", [0, 5])
def test_seeds_end_in_different_valleys_which_second_order_steps_do_not_leave(first):
    polished = []
    for seed in range(first, first + 5):
        problem = Problem(seeds.experiment(2, seed))
        trainer = problem.start()
        trainer.train(int(seeds.STEPS[-1]))
        trainer.change(Training(optimizer="levenberg-marquardt").settings())
        trainer.train(50)
        polished.append(seeds.errors(curves(problem, problem.network.w[None], seeds.INPUTS))[0])
        assert polished[-1] == pytest.approx(seeds.errors(seeds.attempt(2, seed)[-1]), rel=0.1)
    assert max(polished) > 1.5 * min(polished)


def test_the_playground_walks_the_same_way():
    link = replace(view("stochastic", "progress", seed=3).link, step=200)
    walked = line.walk(descent(0.1, 16), 200, 3).w[-1]
    standardised = model_in_playground(link).network.w[0] / line.PROBLEM.target_scale
    assert standardised == pytest.approx(walked[0], abs=1e-5)


@pytest.mark.parametrize(
    ("name", "settings", "words"),
    [
        ("cloud", {}, "Batches of 4 typically miss"),
        ("cloud", {"k": 256, "w": 2, "b": -1}, "every time"),
        ("progress", {}, "**4,096** with k = 256 (16 steps)"),
        ("schedules", {}, "average the noise away"),
        ("schedules", {"tau": 2, "first_rate": 0.02}, "fell before"),
        ("order", {}, "chases its latest batch"),
        ("order", {"batch": 2, "alpha": 0.2, "seed": 999}, "on shuffled data"),
        ("seeds", {}, "Chance decides"),
        ("seeds", {"units": 16}, "hardly matters"),
    ],
)
def test_views(name, settings, words):
    seen = view("stochastic", name, **settings)
    assert words in seen.text
    check_with_plotly(seen.figures)
