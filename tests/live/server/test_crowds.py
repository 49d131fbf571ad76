"""Many students on one hub: the pace, the limit, and what is kept of those who leave."""

import json

import numpy as np
import pytest

from playground.live.common.pacing import FrameCost, Pace
from playground.live.common.requests import Play
from playground.live.common.wire import pack, unpack
from playground.live.server import hub as hub_module
from playground.live.server.connection import Connection

HELLO = '{"command": {"kind": "hello"}}'


@pytest.fixture
def clock(monkeypatch):
    """Moves the hub's time on."""
    real, ahead = hub_module.monotonic, []
    monkeypatch.setattr(hub_module, "monotonic", lambda: real() + sum(ahead))
    return ahead.append


def test_a_class_gets_every_frame_and_a_larger_crowd_fewer_that_fit_in_one_core():
    rates = {n: Pace.of(0.00025, light=n).frames_per_second for n in (1, 30, 100, 200, 9_999)}
    assert rates[1] == rates[30] == 60 > rates[100] > rates[200] > rates[9_999] > 1
    assert all(0.5 < n * rates[n] * 0.00025 < 1 for n in (100, 200))


def test_a_class_that_starts_at_once_sets_the_pace_before_it_is_served(hub):
    assert not hub.pace.is_crowded
    hub.waiting = 100
    assert hub.pace.is_crowded


def test_a_queue_lowers_the_rate_but_not_for_a_student_who_is_alone_in_it():
    queued, served = (Pace.of(0.00025, light=100, waiting=n) for n in (100, 0))
    assert queued.frames_per_second < served.frames_per_second
    assert not Pace.of(0.009, light=1, waiting=1).is_crowded


def test_the_cost_of_a_frame_forgets_a_dear_start_within_two_seconds():
    cost = FrameCost()
    for start, seconds_per_frame in ((0, 0.0006), (2, 0.00015)):
        for now in np.linspace(start, start + 2, 400):
            cost.add(10 * seconds_per_frame, frames=10, now=now)
        assert cost.seconds == pytest.approx(seconds_per_frame, rel=0.01)


def test_large_networks_are_no_crowd_after_someone_has_run_flat_out(hub, new_student, clock):
    new_student().ask("play", frames=8, steps_per_frame=None, stop_when_converged=False)
    clock(10)
    for student in (new_student(), new_student()):
        student.ask("configure", patch={"layers": [{"units": 64}] * 2}, label="")
        student.ask("play", frames=1, steps_per_frame=1)
    hub.take_stock()
    assert not hub.pace.is_crowded


@pytest.mark.parametrize("wanted", [60, 30, 5])
def test_spans_keep_the_speed_that_the_page_wants(wanted):
    play = Play(kind="play", frames=8, steps_per_frame=1, frames_per_second=wanted)
    spans = [span.lasts for span in Pace(24, 0).spans(play)]
    assert sum(spans) == 8 * max(wanted / 24, 1)
    assert max(spans) - min(spans) <= 1


def test_in_a_crowd_the_run_is_the_same_and_as_fast(new_student, monkeypatch):
    alone, crowded = new_student(), new_student()
    alone.train(24)
    monkeypatch.setattr(hub_module.Hub, "pace", Pace(frames_per_second=20, training_seconds=0))
    frames = []
    while len(frames) < 8:  # a turn may end early
        frames += crowded.ask("play", frames=8 - len(frames), steps_per_frame=1)["frames"]
    assert [(frame["step"], frame["span"]) for frame in frames] == [(3 * n, 3) for n in range(1, 9)]
    assert crowded.layers() == alone.layers()


@pytest.mark.parametrize(
    ("pace", "wanted", "shown"),
    [
        (20, 60, [(4, 3), (8, 3), (11, 3), (14, 3)]),
        (60, 60, [(1, 1), (2, 1), (3, 1), (4, 1)]),
        (20, 5, [(1, 1), (2, 1), (3, 1), (4, 1)]),
    ],
)
def test_a_wait_is_made_up_only_where_steps_are_skipped(student, monkeypatch, pace, wanted, shown):
    monkeypatch.setattr(hub_module.Hub, "pace", Pace(pace, 0, turn_seconds=60))
    reply = student.ask("play", frames=4, steps_per_frame=1, frames_per_second=wanted, missed=2)
    assert [(frame["step"], frame["span"]) for frame in reply["frames"]] == shown


def test_a_full_server_says_so_until_someone_leaves_or_idles(hub, clock, monkeypatch):
    monkeypatch.setattr(hub_module, "MOST_STUDENTS", 2)
    lines = [Connection(hub) for _ in range(4)]
    tokens = [unpack(line.reply(HELLO))["session"] for line in lines[:2]]
    assert "This server is full" in unpack(lines[2].reply(HELLO))["error"]
    reload = json.dumps(json.loads(HELLO) | {"session": tokens[0]})
    assert "session" in unpack(lines[0].reply(reload))
    del lines[0]
    assert "session" in unpack(lines[1].reply(HELLO))
    assert "error" in unpack(lines[2].reply(HELLO))
    clock(hub_module.AT_WORK + 1)
    assert "session" in unpack(lines[2].reply(HELLO))


def test_one_line_cannot_fill_the_server(hub, monkeypatch):
    monkeypatch.setattr(hub_module, "MOST_STUDENTS", 2)
    greedy = Connection(hub)
    for _ in range(3):
        greedy.reply(HELLO)
    assert "session" in unpack(Connection(hub).reply(HELLO))


def test_a_seat_outlasts_its_page_by_two_minutes(hub, clock):
    stays, leaves = Connection(hub), Connection(hub)
    kept = unpack(stays.reply(HELLO))["session"]
    leaves.reply(HELLO)
    clock(hub_module.LONGEST_IDLE / 2)
    assert hub.take_stock() == 0
    del leaves
    clock(110)
    assert hub.take_stock() == 0
    clock(20)
    assert (hub.take_stock(), list(hub.seats)) == (1, [kept])


def test_frames_fit_in_two_megabits_a_second(hub, student):
    line, sizes = Connection(hub), []
    play = {"kind": "play", "frames": 8, "steps_per_frame": 1}
    for _ in range(8):  # the first second, in which pictures change the most
        reply = line.reply(json.dumps({"session": student.session, "command": play}))
        sizes.append(len(reply) / len(unpack(reply)["frames"]))
    assert np.mean(sizes) * 60 * 8 < 2e6


@pytest.mark.parametrize("seed", range(10))
def test_arrays_cross_the_wire_unchanged(seed):
    rng = np.random.default_rng(seed)
    kinds = rng.choice([np.int8, np.int8, np.uint8, np.uint32, np.float32], 20)
    sent = [rng.integers(-128, 128, rng.integers(4)).astype(kind) for kind in kinds]
    received = unpack(pack({"arrays": sent}))["arrays"]
    assert [(a.dtype, a.tolist()) for a in received] == [(a.dtype, a.tolist()) for a in sent]


def test_heavy_work_rests_only_in_a_crowd():
    assert Pace(60, 0).rest_after(0.08) == 0
    assert Pace(30, 0).rest_after(0.08) > 0.08
