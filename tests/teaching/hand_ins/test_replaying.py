import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from playground.experiment import limits
from playground.experiment.amending import amended
from playground.experiment.drawing import Drawing
from playground.experiment.exercise import Exercise, Goal
from playground.experiment.presets import dense
from playground.files.links import Link
from playground.files.model_file import write_run
from playground.runs.changes import Draw, Edit
from playground.runs.marking import shortfall
from playground.runs.run import Run
from playground.teaching.exercise_bank import exercise_bank
from playground.teaching.hand_ins.checking import check
from playground.teaching.hand_ins.collecting import Submission
from playground.teaching.hand_ins.replaying import replayed
from playground.teaching.hand_ins.work import budget_for_each
from tests.files.runs import SETTINGS, example, small_run
from tests.runs.helpers import edit, run_of, tune


def ready(name):
    _, start, exercise = exercise_bank()[name]
    return Link(start, exercise=exercise)


RATE, RACE, XOR = ready("rate"), ready("race"), ready("xor-by-hand")


def trained(link, steps, **training):
    run = Run(amended(link.experiment, {"training": training}))
    run.train(steps)
    return run


def solved_rate():
    return trained(RATE, 600, learning_rate=0.3)


def with_weights_of(donor, run, **training):
    document = json.loads(write_run(run))
    document["layers"] = json.loads(write_run(donor))["layers"]
    document["training"] |= training
    return json.dumps(document).encode()


def checked(content, link, budget=limits.REPLAY_WORK):
    return check(Submission("a.json", lambda: content), link, budget)[0]


def test_fewer_steps_than_were_taken_are_not_reproduced():
    slow, claimed = (trained(RACE, n, optimizer="adam", learning_rate=0.005) for n in (3000, 200))
    hand_in = checked(with_weights_of(slow, claimed), RACE)
    assert (hand_in.met_goal, hand_in.kept_locks, hand_in.result) == (True, True, "not reproduced")
    assert "up to 250 steps" in hand_in.problem
    assert "rounding can cause" in hand_in.problem


@pytest.mark.parametrize(("steps", "rate"), [(0, 0.001), (0, 0.3), (1, 0.3), (600, 0.001)])
@pytest.mark.parametrize(
    "link", [RATE, Link(RATE.experiment, exercise=Exercise(locked=["data"])), None]
)
def test_weights_from_elsewhere_are_not_reproduced_with_or_without_a_goal(link, steps, rate):
    content = with_weights_of(solved_rate(), trained(RATE, steps, learning_rate=rate))
    assert checked(content, link).result == "not reproduced"


def test_weights_put_in_as_edits_break_the_lock_on_editing():
    run = Run(RATE.experiment)
    for layer, W in enumerate(solved_rate().problem.network.W):
        for row, values in enumerate(W.tolist()):
            for unit, value in enumerate(values):
                edit(run, value, layer, row, unit)
    hand_in = checked(write_run(run), RATE)
    assert (hand_in.met_goal, hand_in.broken_locks) == (True, ("editing weights",))


def test_weights_set_by_hand_pass_only_with_their_edits_however_small_they_are():
    run = Run(XOR.experiment)
    for layer, columns in enumerate([[(1, 1, 1), (1, 1, -1)], [(1, -1, -0.5)]]):
        for unit, column in enumerate(columns):
            for row, value in enumerate(column):
                edit(run, 1e-6 * value, layer, row, unit)
    assert checked(write_run(run), XOR).result == "passed"
    assert checked(with_weights_of(run, run, changes=[]), XOR).result == "not reproduced"


def test_a_goal_met_on_other_points_on_the_way_does_not_count():
    run = run_of(data={"name": "canvas"}, layers=[])
    run.train(100)
    assert run.score.train_fit == 1
    run.change(Draw(step=100, drawing=Drawing(added=[(0, 0, 0), (0, 0, 1)])))
    run.snapshot.w[:] += 1  # no longer the weights that a replay reaches
    assert not replayed(run, Goal(percent=100, on="training"), 10_000).is_reproduced


@pytest.mark.parametrize("seed", range(4))
def test_a_run_with_other_rounding_passes_at_the_step_that_first_meets_the_goal(seed):
    run, goal = run_of(layers=dense("relu", 8, 8), seed=seed), Goal(percent=80, on="training")
    while shortfall(goal, run.experiment, run.score) and run.step < 3000:
        run.problem.network.w[run.step % 2 :: 2] *= 1 + 2**-22
        run.train(1)
    link = Link(run.experiment, exercise=Exercise(goal=goal))
    assert checked(write_run(run), link).result == "passed"


@pytest.mark.parametrize("name", SETTINGS)
def test_every_kind_of_run_is_replayed_to_its_weights(name):
    out_of_reach = Goal(percent=100, units=0)
    assert replayed(example(name), out_of_reach, 1_000) == (True, "The replay reaches its weights.")


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 150), st.sampled_from(["sgd", "adam", "edit", "draw"]))))
def test_any_honest_history_is_replayed_to_its_weights(history):
    run = small_run()
    for steps, action in history[:6]:
        run.train(steps)
        if action == "edit":
            edit(run, 0.5)
        elif action == "draw":
            run.change(Draw(step=run.step, drawing=Drawing(added=[(0.1, 0.2, 1)])))
        else:
            tune(run, optimizer=action)
    assert replayed(run, Goal(percent=100, units=0), 10_000).is_reproduced


def test_a_replay_stops_at_its_budget_unless_the_goal_comes_first():
    endless = {"step": limits.STEPS}
    link = Link(RATE.experiment, exercise=Exercise(goal={"percent": 85}))
    solved = solved_rate()
    assert checked(with_weights_of(solved, solved, **endless), link, 2_000).result == "passed"
    hand_in = checked(with_weights_of(solved, Run(RATE.experiment), **endless), link, 2_000)
    assert hand_in.result == "not reproduced"
    assert "more work than the limit" in hand_in.problem


def test_a_change_that_the_replay_cannot_make_is_a_reason_and_no_crash():
    run = small_run(data={"name": "hills"}, layers=dense("linear", *[1] * 7))
    huge = [Edit(step=1, layer=n, row=0, unit=0, value=1e6).model_dump() for n in range(8)]
    start = small_run(data={"name": "hills"}, layers=dense("linear", *[1] * 7))
    start.train(2)
    run.train(500)
    link = Link(run.experiment, exercise=Exercise(locked=["data"]))
    assert "cannot follow" in checked(with_weights_of(run, start, changes=huge), link).problem


@pytest.mark.parametrize("files", [1, 45, 46, 300])
def test_the_shares_keep_within_both_limits(files):
    assert 30_000 <= budget_for_each(files) <= limits.REPLAY_WORK
    assert files * budget_for_each(files) <= limits.BATCH_REPLAY_WORK
