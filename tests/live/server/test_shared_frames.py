"""Students on the same link get frames that were computed once, and cannot tell."""

import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from playground.live.common.frames import Renderer
from playground.live.common.pacing import Pace
from playground.live.server.hub import Hub
from tests.live.tabs import Student

PLAIN = "v=1&data=moons&points=60&layers=3tanh&end=1"
LINKS = [
    PLAIN,
    PLAIN.replace("end", "batch=7&goal=99&goal-steps=70&end"),
    PLAIN.replace("end", "changes=40:rate:0.3&end"),
    "v=1&data=hills&points=60&layers=10tanh&optimizer=sgd&rate=1&end=1",  # it diverges
]


class Hall(Hub):
    pace = Pace(60, training_seconds=60, turn_seconds=60, players=250)


class Alone(Hub):
    pace = Hall.pace._replace(players=1)


def seated(hub, link=PLAIN):
    student = Student(hub)
    assert "error" not in student.open("link", link)
    return student


def play(student, batches, frames=30, **fields):
    replies = (
        student.ask("play", frames=frames, steps_per_frame=1, **fields) for _ in range(batches)
    )
    return {frame["step"]: frame for reply in replies for frame in reply["frames"]}


def essence(frame):
    arrays = frame["plane"]["codes"], frame["weights"], frame["maps"]
    return frame["losses"], frame.get("shortfall"), [array.tobytes() for array in arrays]


@pytest.fixture
def drawn(monkeypatch):
    """The step of each frame that is computed."""
    steps, frame = [], Renderer.frame
    monkeypatch.setattr(Renderer, "frame", lambda s, *a: steps.append(s.run.step) or frame(s, *a))
    return steps


def test_frames_are_computed_once_and_a_student_who_paused_falls_back_in(drawn):
    first, second, *others = [seated(hub) for hub in [Hall()] * 5]
    play(first, 1)
    play(second, 3)
    drawn.clear()
    for student in others:
        assert list(play(student, 3)) == list(range(1, 91))
    assert drawn == []
    assert list(play(others[0], 1, at=52, end=52) | play(others[0], 1)) == list(range(53, 91))
    assert drawn == list(range(53, 61))


@settings(max_examples=8)
@given(st.sampled_from(LINKS), st.integers(0, 90), st.integers(0, 90))
def test_a_shared_run_is_the_run_that_a_student_has_alone(link, pause, rewind):
    *leaders, follower = [seated(hub, link) for hub in [Hall()] * 3]
    for leader in leaders:
        play(leader, 5)
    alone, seen = seated(Alone(), link), play(follower, 5)
    own = play(alone, 6)
    assert [essence(own[step]) for step in seen] == [essence(frame) for frame in seen.values()]
    for student in (follower, alone):
        student.ask("show", at=max(seen), end=max(seen))
    assert follower.file() == alone.file()
    assert follower.frame["remarks"] == alone.frame["remarks"]
    for student in (follower, alone):
        student.ask("show", at=pause, end=pause)
        student.tune(learning_rate=0.05)
        play(student, 1)
    assert (follower.file(), follower.layers(rewind)) == (alone.file(), alone.layers(rewind))


def test_nobody_is_given_the_frames_of_other_weights_or_another_view():
    hub, expected = Hall(), play(seated(Alone()), 1)[30]
    forged = json.loads(seated(hub).file())
    forged["layers"][0]["weights"] = np.ones((2, 3)).tolist()
    for _ in range(2):
        opener, editor = seated(hub), seated(hub)
        assert "error" not in opener.open("model", json.dumps(forged))
        editor.ask("edit", layer=0, row=0, unit=0, value=5)
        assert essence(expected) not in [essence(play(each, 1)[30]) for each in (opener, editor)]
        assert "probe" in play(seated(hub), 1, view={"probe": [0, 0]})[30]
    for _ in range(3):
        frame = play(seated(hub), 1)[30]
        assert (essence(frame), "probe" in frame) == (essence(expected), False)


def test_those_who_share_do_not_count_as_work_but_a_hall_spares_its_network():
    assert Pace.of(0.00025, light=5, sharing=50).frames_per_second == 60
    hall = Pace.of(0.00025, light=26, sharing=224)
    assert 30 < hall.frames_per_second < 60
    assert [sum(span.holds for span in hall.shared_spans(done)) for done in (0, 29, 37)] == [
        30,
        1,
        23,
    ]
