import gc
import math
import tracemalloc

import numpy as np
import pytest

from playground.errors import InputError
from playground.experiment import limits
from playground.experiment.presets import dense
from playground.files.model_file import read_run, write_run
from playground.runs import checkpoints
from playground.runs.changes import Edit
from playground.runs.diagnosis import diagnose
from tests.runs.helpers import edit, run_of, state, tune

DIVERGING = {
    "rate 1, batch 1": {},
    "rate 0.3, L2 10": {"training": {"learning_rate": 0.3, "batch_size": 10, "l2": 10}},
    "late": {"layers": dense("tanh", 3), "training": {"learning_rate": 0.6}},
    "radial": {"layers": [{"kind": "radial", "units": 3}], "training": {"learning_rate": 5}},
    "momentum": {"layers": dense("relu", 4, 4), "training": {"optimizer": "momentum", "l2": 10}},
}


def test_scores_and_verdict_do_not_depend_on_the_grouping_of_steps():
    at_once, singly = run_of(), run_of()
    at_once.train(500)
    for _ in range(500):
        singly.train(100, deadline=0)  # out of time, so one step
    assert state(singly.snapshot) == state(at_once.snapshot)
    assert (singly.curve, singly.converged) == (at_once.curve, at_once.converged)


def test_looking_back_keeps_the_future_and_training_replaces_it():
    run = run_of()
    run.train(50)
    tune(run, optimizer="sgd")
    run.train(50)
    run.go_to(20)
    assert (run.end, len(run.curve), len(run.curve_so_far())) == (100, 101, 21)
    assert run.training.optimizer == "adam"
    run.train(1)
    assert (run.end, len(run.curve), run.changes) == (21, 22, [])


@pytest.mark.parametrize(("asked", "reached"), [(-5, 0), (10**6, 30)])
def test_going_past_an_end_stops_there(asked, reached):
    run = run_of()
    run.train(30)
    run.go_to(10)
    assert run.go_to(asked)
    assert run.step == reached


def test_step_zero_has_the_starting_weights_and_a_fresh_optimizer():
    run = run_of()
    run.train(100)
    run.go_to(0)
    assert state(run.snapshot) == state(run_of().snapshot)
    assert not np.any(run.snapshot.memory.vectors)


@pytest.mark.parametrize("patch", DIVERGING.values(), ids=DIVERGING)
def test_divergence_stops_at_the_last_finite_step_and_still_exports_and_rewinds(patch):
    run = run_of("divergence", **patch)
    run.train(20_000)
    last = state(run.snapshot)
    assert run.has_diverged
    assert np.isfinite(run.snapshot.w).all()
    assert np.isfinite([*run.curve, run.score]).all()
    assert "lower learning rate" in diagnose(run)
    assert ("L2 penalty" in diagnose(run)) == (run.training.l2 > 0)

    reopened = read_run(write_run(run))
    reopened.train(10)
    assert reopened.has_diverged
    assert state(reopened.snapshot) == last

    run.go_to(1)
    assert not run.has_diverged
    run.go_to(run.end)
    assert run.has_diverged
    assert state(run.snapshot) == last

    run.go_to(0)
    tune(run, learning_rate=0.01)
    run.train(300)
    assert (run.step, run.diverged_at) == (300, None)


def test_a_loss_that_overflows_for_one_step_stops_the_run_however_steps_are_grouped():
    for seed in range(20):
        at_once, singly = (run_of("divergence", **DIVERGING["late"], seed=seed) for _ in range(2))
        at_once.train(600)
        for _ in range(600):
            singly.train(1)
        assert singly.diverged_at == at_once.diverged_at


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda run: edit(run, 1, layer=9), "no such weight"),
        (lambda run: edit(run, 1, row=3), "no such weight"),
        (lambda run: edit(run, 1, unit=100), "no such weight"),
        (lambda run: edit(run, 1, layer=1), "no such weight"),
        (lambda run: edit(run, 0, row=2), "width cannot be zero"),
        (lambda run: tune(run, optimizer="newton"), "limited to 300 parameters"),
    ],
)
def test_a_refused_change_leaves_the_run_and_its_future_alone(attempt, cause):
    run = run_of(layers=[{"kind": "radial", "units": 100}, {"kind": "dropout"}])
    run.train(10)
    run.go_to(5)
    before = state(run.snapshot)
    with pytest.raises(InputError, match=cause):
        attempt(run)
    assert (state(run.trainer.snapshot()), run.end, run.changes) == (before, 10, [])


def test_an_edit_that_overflows_is_taken_back():
    run = run_of("regression", layers=dense("linear", 1, 1, 1))
    for layer in range(3):
        edit(run, 1e6, layer)
    before = state(run.snapshot), run.score
    with pytest.raises(InputError, match="overflows"):
        edit(run, 1e6, layer=3)
    assert (state(run.trainer.snapshot()), run.score) == before
    assert len(run.changes) == 3


def test_a_change_must_be_for_the_step_where_the_run_stands():
    with pytest.raises(ValueError, match="stands at step 0"):
        run_of().change(Edit(step=5, layer=0, row=0, unit=0, value=1))


def test_dragging_a_slider_records_one_change():
    run = run_of()
    run.train(5)
    for value in (0.1, 0.2, 0.3):
        tune(run, learning_rate=value)
    for value in (1, 2, 3):
        edit(run, value)
    assert [change.kind for change in run.changes] == ["tune", "edit"]


def test_the_number_of_changes_is_limited(monkeypatch):
    monkeypatch.setattr(limits, "CHANGES", 2)
    run = run_of()
    edit(run, 1, unit=0)
    edit(run, 1, unit=1)
    with pytest.raises(InputError, match="can hold 2 changes"):
        edit(run, 1, unit=2)


def test_a_point_too_far_from_the_rest_is_refused():
    far = {"kind": "table", "target_name": "c", "targets": [0, 1, 2, 3]}
    far |= {"input_names": ["a", "b"], "inputs": [[1e30, 0, 1e-20, 2e-20], [0, 1, 2, 3]]}
    refusals = []
    for seed in range(6):  # under some of them, the far point is held out
        try:
            assert math.isfinite(
                run_of(data=far | {"seed": seed}, holdout=0.5, layers=[]).score.cost
            )
        except InputError as error:
            refusals.append(str(error))
    assert set(refusals) == {"The data holds numbers too far apart to train on."}


def test_memory_stays_level(monkeypatch):
    monkeypatch.setattr(checkpoints, "BYTES", 400_000)
    run = run_of(data={"size": 20}, layers=dense("tanh", 32, 32), training={"batch_size": 8})
    tracemalloc.start()
    try:
        run.train(12_000)
        gc.collect()
        used, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    # Unthinned, the 187 checkpoints alone would take 2.7 MB.
    assert used < run.checkpoints.most_bytes + 200_000 < 1_100_000
