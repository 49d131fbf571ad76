"""Many students on one hub: the pace, the limit, and what is kept of those who leave."""

import json

import numpy as np
import pytest

from playground.live import hub as hub_module
from playground.live.connection import Connection
from playground.live.pacing import Pace
from playground.live.requests import Play
from playground.live.wire import pack, unpack

HELLO = '{"command": {"kind": "hello"}}'


@pytest.fixture
def clock(monkeypatch):
    """Moves the hub's time on."""
    real, ahead = hub_module.monotonic, []
    monkeypatch.setattr(hub_module, "monotonic", lambda: real() + sum(ahead))
    return ahead.append


@pytest.mark.parametrize(("students", "rate"), [(1, 60), (30, 60), (100, 32), (200, 16), (999, 6)])
def test_frames_are_shared_evenly(students, rate):
    assert Pace.of([0.00025] * students).frames_per_second == pytest.approx(rate)


@pytest.mark.parametrize("wanted", [60, 30, 5])
def test_spans_keep_the_speed_that_the_page_wants(wanted):
    play = Play(kind="play", frames=8, steps_per_frame=1, frames_per_second=wanted)
    spans = list(Pace(24, 0).spans(play))
    assert sum(spans) == 8 * max(wanted / 24, 1)
    assert max(spans) - min(spans) <= 1


def test_in_a_crowd_the_run_is_the_same_and_as_fast(hub, new_student, monkeypatch):
    alone, crowded = new_student(), new_student()
    alone.train(24)
    monkeypatch.setattr(hub, "take_stock", lambda: 0)
    hub.pace = Pace(frames_per_second=20, training_seconds=0)
    frames = []
    while len(frames) < 8:  # a turn may end early
        frames += crowded.ask("play", frames=8 - len(frames), steps_per_frame=1)["frames"]
    assert [(frame["step"], frame["span"]) for frame in frames] == [(3 * n, 3) for n in range(1, 9)]
    assert crowded.layers() == alone.layers()


def test_a_full_server_says_so_until_someone_leaves_or_idles(hub, clock, monkeypatch):
    monkeypatch.setattr(hub_module, "MOST_STUDENTS", 2)
    lines = [Connection(hub) for _ in range(4)]
    tokens = [unpack(line.reply(HELLO))["session"] for line in lines[:2]]
    assert "This server is full" in unpack(lines[2].reply(HELLO))["error"]
    reload = json.dumps(json.loads(HELLO) | {"session": tokens[0]})
    assert unpack(Connection(hub).reply(reload))["session"] == tokens[0]
    del lines[0]
    assert unpack(lines[1].reply(HELLO))["is_new"]
    assert "error" in unpack(lines[2].reply(HELLO))
    clock(hub_module.AT_WORK + 1)
    assert unpack(lines[2].reply(HELLO))["is_new"]


def test_one_line_cannot_fill_the_server(hub, monkeypatch):
    monkeypatch.setattr(hub_module, "MOST_STUDENTS", 2)
    greedy = Connection(hub)
    for _ in range(3):
        greedy.reply(HELLO)
    assert unpack(Connection(hub).reply(HELLO))["is_new"]


def test_a_seat_outlasts_its_page_by_two_minutes(hub, clock):
    stays, leaves = Connection(hub), Connection(hub)
    kept = unpack(stays.reply(HELLO))["session"]
    leaves.reply(HELLO)
    clock(3600)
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
    assert Pace(30, 0).rest_after(0.08) == pytest.approx(0.92)
