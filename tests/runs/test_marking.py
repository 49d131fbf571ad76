import pytest

from playground.errors import InputError
from playground.experiment.exercise import Exercise, Goal
from playground.files.links import Link, read_link, write_link
from playground.live.train.workbench import Workbench
from playground.runs.changes import Edit
from playground.runs.marking import broken_locks, shortfall
from playground.runs.run import Run

EDIT = Edit(step=0, layer=0, row=0, unit=0, value=3)
EDITED = Link(
    read_link("data=moons&layers=2tanh").experiment, (EDIT,), exercise=Exercise(locked=["editing"])
)


def bench_at(link):
    bench = Workbench(admit=lambda run: None)
    bench.follow(link)
    return bench


def broken(run):
    return broken_locks(
        EDITED.exercise, EDITED.experiment, EDITED.changes, run.experiment, run.changes, run.step
    )


def test_a_run_without_the_teachers_edits_breaks_the_lock_on_editing():
    assert broken(Run(EDITED.experiment)) == ["editing weights"]
    with pytest.raises(InputError, match="editing weights"):
        bench_at(EDITED).open(Run(EDITED.experiment), None)


def test_nothing_that_the_page_allows_loses_the_teachers_edits():
    bench = bench_at(EDITED)
    for patch in ({"seed": 1}, {"seed": 0}, {"holdout": 0.3}):
        bench.configure(patch)
        bench.tune({"learning_rate": 0.01 + bench.run.experiment.seed})
        bench.require_unlocked(bench.run.experiment, step=1)
        bench.run.train(2)
        bench.reset()
        assert broken(bench.run) == []
    assert bench.run.problem.network.W[0][0, 0] == 3


def test_a_goal_can_limit_the_features():
    link = read_link("data=quadrants&features=x1,x1*x2&layers=none&goal=90&goal-features=1")
    assert read_link(write_link(link)) == link
    run = Run(link.experiment)
    run.train(200)
    assert shortfall(link.exercise.goal, run.experiment, run.score) == "2 features are too many"
    assert shortfall(Goal(percent=90, features=2), run.experiment, run.score) is None
    assert Goal(percent=90, features=1, units=0, steps=5).sentence(False) == (
        "90% held-out accuracy with no hidden units and at most 1 feature within 5 steps"
    )


@pytest.mark.parametrize(
    ("start", "goal", "locked", "cause"),
    [
        ("holdout=0", {}, [], "no point is held out"),
        ("layers=4tanh", {"units": 3}, ["layers", "units"], "fewer hidden units"),
        ("data=moons", {"features": 1}, ["features"], "fewer features"),
    ],
)
def test_a_goal_that_nobody_could_meet_is_refused(start, goal, locked, cause):
    bench = bench_at(read_link(start))
    with pytest.raises(InputError, match=cause):
        bench.set_exercise(Exercise(locked=locked, goal={"percent": 90, **goal}), False)
    assert bench.exercise is None
    fair = Exercise(locked=locked[1:], goal={"percent": 90, "on": "training", **goal})
    bench.set_exercise(fair, False)
    assert bench.exercise == fair
