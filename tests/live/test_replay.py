import numpy as np

from playground.live.replay import Replay
from playground.live.replay.recording import recording
from tests.files.runs import example, small_run
from tests.runs.helpers import run_of, state


def test_the_default_runs_replay_is_under_two_megabytes():
    run = run_of()
    run.train(1000, stop_when_converged=True)
    assert len(Replay.of(run).html.encode()) < 2_000_000


def test_frames_have_the_runs_own_scores_and_points_and_leave_it_as_it_was():
    run = example("drawing")
    run.go_to(9)
    before = state(run.snapshot), run.end
    frames = recording(run, seconds=60)["frames"]
    assert [frame["losses"][0] for frame in frames] == [s.train_loss for s in run.curve[:10]]
    counts = {f["step"]: len(f["points"]["marks"]) for f in frames if "points" in f}
    assert counts == {0: 41, 6: 45, 9: 45}
    assert (state(run.snapshot), run.end) == before


def test_a_long_run_has_few_frames_and_one_out_of_time_still_has_its_last():
    run = small_run()
    run.train(3000)
    steps = [frame["step"] for frame in recording(run, seconds=60)["frames"]]
    assert (steps[0], steps[-1]) == (0, 3000)
    assert 200 < len(steps) <= 361
    assert 0 < np.diff(steps).min() <= np.diff(steps).max() < 3000 / 50
    assert [frame["step"] for frame in recording(run, seconds=0)["frames"]] == [3000]
