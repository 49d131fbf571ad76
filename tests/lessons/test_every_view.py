"""What must hold for every view, above all that its playground link is the case on the screen."""

import json
import re

import numpy as np
import pytest

from playground.lessons.common.encoding import encoded
from playground.lessons.common.formulas import decimals, percent
from playground.lessons.common.maths.by_hand import layer_values
from playground.lessons.stochastic.maths import line
from playground.lessons.universal.maths import SCORING_X, SIZES, Target, to_match
from playground.teaching.lectures import parts
from playground.wording import number
from tests.browser.pages import LESSONS
from tests.lessons.viewing import last_frame, run_in_playground, view

LEAST = line.cost(np.c_[line.BEST]).item()


def values_at(run, *x):
    model = run.problem.model()
    return layer_values(model.network, model.encoder.encode(np.array([x], float)))


def misses(run, target, x=SCORING_X):
    return run.problem.model().predict(x[:, None]) - target(x)


def right_of(count):
    return lambda run: f"{round(run.score.train_fit * count)} of {count}"


def second_points_y(run):
    return decimals(values_at(run, *run.problem.inputs[1])[-1].Z.item(), 3)


def steps_to_miss_little(run):
    y = run.problem.model().outputs(run.problem.inputs).ravel()
    assert 0.197 < abs(y - run.problem.targets).mean() < 0.2
    return f"**{run.score.step}** with squared error"


def gradient_length(run):
    (x,), (t,), (w, b) = *run.problem.training_points, run.problem.network.w
    errors = w * x + b - t
    return f"has length {np.hypot((errors * x).mean(), errors.mean()):.2f}"


def steps_to_goal(run):
    assert run.score.cost - LEAST < line.GOAL
    return f"k = 16 ({run.score.step} steps)"


# By address: words of the sentence, worked out from the run that the link opens.
SAYS = {
    "neuron?view=weights": lambda run: f"σ(z) = **{values_at(run, 1.5, -0.8)[0].V.item():.2f}**",
    "neuron?view=kinds": lambda run: f"gets **{percent(run.score.train_fit)}** of",
    "neuron?view=biology": lambda run: f"**{values_at(run, 0.8, 0.2)[0].V.item():.0%}**",
    "nonlinearity?view=linear": lambda run: f"stack's {run.problem.network.w.size} parameters",
    "nonlinearity?view=xor": right_of(4),
    "nonlinearity?view=matrices": lambda run: f"y = **{values_at(run, 0, 1)[-1].Z.item():.2f}**",
    "nonlinearity?view=boolean&inputs=2&true2=3": right_of(4),
    "nonlinearity?view=boolean&inputs=4&true4=" + ",".join(map(str, range(15))): right_of(16),
    "nonlinearity?view=parity&n=8": right_of(256),
    "warping?view=layers&layers=1&seed=1": right_of(120),
    "warping?view=training": lambda run: f"{right_of(120)(run)}** after {run.score.step}",
    "warping?view=rings&units=2": lambda run: f"a line gets **{right_of(120)(run)}",
    "universal?view=two-units": lambda run: (
        f"**{abs(misses(run, to_match('bump'), np.linspace(-3, 3, 241))).max():.2f}**"
    ),
    "universal?view=built": lambda run: f"**{number(abs(misses(run, Target('wave'))).max())}**",
    "universal?view=trained": lambda run: (
        f"**{number(np.mean(misses(run, Target('wave')) ** 2) ** 0.5)}**, against"
    ),
    "depth?view=deep-or-wide": lambda run: f"**{percent(run.score.holdout_fit)}** for the deep",
    "depth?view=features": lambda run: f"reads {percent(run.score.holdout_fit)} of",
    "depth?view=gradients&layers=2": lambda run: f"costs end at {run.score.cost:.2f},",
    "backprop?view=steps&stage=update": lambda run: f"to {second_points_y(run)}, and J",
    "backprop?view=chain": lambda run: f"y − t = {second_points_y(run)}",
    "backprop?view=repeat": lambda run: f"**{run.score.train_loss:.3f}**, and {right_of(24)(run)}",
    "costs?view=race": steps_to_miss_little,
    "stochastic?view=cloud": gradient_length,
    "stochastic?view=progress": steps_to_goal,
}
# Their sentences sum up many runs or many steps, so the link is held to the curve that is drawn.
DRAWS = [
    "costs?view=outliers",
    "stochastic?view=order",
    "stochastic?view=seeds",
    "generalisation?view=width&units=3&sample=2",
    "generalisation?view=stopping",
    "generalisation?view=penalties",
    "generalisation?view=bias-variance",
]
TESTED_APART = {"universal/compared", "stochastic/schedules"}


def opened(address, done=None):
    lesson, name, settings = parts(address)
    return view(lesson, name, done, **settings)


@pytest.mark.parametrize(
    "address",
    [pytest.param(each, marks=[pytest.mark.thorough] * ("wide" in each)) for each in SAYS],
)
def test_the_links_score_is_the_sentences(address):
    seen = opened(address)
    assert SAYS[address](run_in_playground(seen.link)) in seen.scene.finding


@pytest.mark.parametrize("address", DRAWS)
def test_the_links_network_is_one_that_is_drawn(address):
    seen = opened(address, done=1)
    model = run_in_playground(seen.link).problem.model()
    traces = [trace for figure in last_frame(seen.figures) for trace in figure["data"]]
    gaps = [
        abs(model.predict(np.c_[trace["x"]].astype(float)) - trace["y"]).max()
        for trace in traces
        if trace.get("mode") == "lines" and np.isfinite(trace["x"]).all()
    ]
    assert min(gaps) < 0.01


def test_an_accuracy_is_rounded_as_the_playground_rounds_it():
    assert list(map(percent, (341 / 359, 0.9999, 0.29, 1))) == ["94.9%", "99.9%", "29.0%", "100.0%"]


def test_the_compared_link_is_the_first_seeds_point():
    seen = view("universal", "compared", done=1)
    error = np.mean(misses(run_in_playground(seen.link), Target("wave")) ** 2) ** 0.5
    assert seen.figures[1]["data"][-1]["y"][SIZES.index(16)] == pytest.approx(error, rel=0.01)


def test_the_schedules_link_is_where_its_walk_ends():
    seen = view("stochastic", "schedules", tau=2)
    excess = run_in_playground(seen.link).score.cost - LEAST
    assert f"**{number(excess)}** with the schedule" in seen.text


@pytest.mark.parametrize(
    ("lesson", "name"), [(lesson, name) for lesson in LESSONS for name in LESSONS[lesson]]
)
def test_a_view_has_a_guide_can_be_sent_and_has_its_link_tested(lesson, name):
    assert len(re.findall(r"[.?](?: |$)", LESSONS[lesson][name].guide)) in (2, 3)
    scene = view(lesson, name, done=0).scene
    assert scene.finding or scene.jobs
    assert json.loads(json.dumps(encoded(scene)))["charts"]["alt"]
    tested = TESTED_APART | {"/".join(parts(address)[:2]) for address in (*SAYS, *DRAWS)}
    assert not scene.link or f"{lesson}/{name}" in tested
