"""The address reproduces the run, and an exercise holds its locks."""

import numpy as np
import pytest

from playground.experiment.exercise import CONTROLS


def replayed(student, address):
    reply = student.open("link", address)
    student.train(reply["replay_to"])
    return student


@pytest.fixture
def author(student):
    student.configure(layers=[{"units": 5}, {"kind": "dropout"}], seed=3)
    student.ask("edit", layer=0, row=1, unit=2, value=-2.5)
    student.train(7)
    student.tune(learning_rate=0.05, batch_size=32)
    student.train(6)
    student.draw((0.1, 0.2, 1), (0.3, 0.2, 0), erased=[4])
    student.tune(optimizer="sgd")
    student.tune(optimizer="adam")
    student.train(30)
    return student


def test_the_address_gives_another_student_the_same_file(author, new_student):
    assert replayed(new_student(), author.state["address"]).file() == author.file()


def test_a_link_from_the_start_makes_its_changes_on_the_way(author, new_student):
    url = author.ask("share", page="http://class.example/nn/", what="start")["share"]["url"]
    assert url.startswith("http://class.example/nn/?v=1&")
    other = new_student()
    assert other.open("link", url)["replay_to"] == 0
    frames = other.ask("play", frames=20, steps_per_frame=1)["frames"]
    assert (frames[-1]["step"], frames[-1]["is_changed"]) == (7, True)
    other.ask("show", at=2, end=2)
    other.train(41)
    assert other.file() == author.file()
    other.ask("reset")
    other.train(43)
    assert other.file() == author.file()


def test_an_own_change_ends_the_links_later_ones(student):
    student.open("link", "changes=9:rate:1")
    student.train(3)
    student.tune(l2=0.01)
    student.train(10)
    assert student.state["training"]["learning_rate"] == 0.03


def test_a_replay_that_ends_elsewhere_says_so(student):
    student.open("link", "step=5&reached=0.01")
    student.ask("play", frames=9, steps_per_frame=None, until=5)
    said = student.ask("show")["error"]
    assert "training loss of 0.01" in said
    assert "edited" not in said


@pytest.mark.parametrize("query", ["layers=999tanh", "changes=9:weight:7:0:0:1", "erased=9999"])
def test_a_refused_link_leaves_the_run(author, query):
    before = author.file()
    assert author.open("link", query)["error"]
    assert author.file() == before


def test_the_qr_code_has_its_three_corner_marks(student):
    squares = student.ask("share", page="http://a.example/", what="start")["share"]["squares"]
    code = squares.reshape(int(np.sqrt(squares.size)), -1)
    rings = np.maximum(*abs(np.mgrid[-3:4, -3:4])) != 2
    for corner in (code[:7, :7], code[:7, -7:], code[-7:, :7]):
        assert (corner == rings).all()


def test_a_run_too_large_for_a_link_is_told_so(student):
    for stroke in range(3):
        student.draw(*[(i / 997, stroke / 7, 0) for i in range(100)])
    assert student.state["address"] == "too-large=1"
    assert "7,000" in student.ask("share", page="/", what="step")["share"]["too_large"]


ATTEMPTS = {
    "data": lambda s: s.configure(data={"noise": 0.1}),
    "drawing": lambda s: s.draw((0, 0, 1)),
    "holdout": lambda s: s.configure(holdout=0.5),
    "features": lambda s: s.configure(features=["x1"]),
    "layers": lambda s: s.configure(layers=[{"units": 8}]),
    "units": lambda s: s.configure(layers=[{"units": 8}, {"units": 9}]),
    "activation": lambda s: s.configure(layers=[{"units": 8, "activation": "elu"}] * 2),
    "loss": lambda s: s.configure(loss="squared"),
    "optimizer": lambda s: s.tune(optimizer="sgd"),
    "rate": lambda s: s.tune(learning_rate=1),
    "batch": lambda s: s.tune(batch_size=1),
    "penalties": lambda s: s.tune(l1=1),
    "schedule": lambda s: s.tune(schedule="step"),
    "initializer": lambda s: s.configure(initializer="he"),
    "seed": lambda s: s.ask("new-weights"),
    "editing": lambda s: s.ask("edit", layer=0, row=0, unit=0, value=1),
    "training": lambda s: s.ask("step"),
}


@pytest.mark.parametrize("control", CONTROLS)
def test_a_lock_refuses_its_own_control_and_no_other(student, control):
    refused = []
    for name, attempt in ATTEMPTS.items():
        student.open("link", f"lock={control}")
        refused += [name] * ("error" in attempt(student))
    assert refused == [control]


def test_the_goal_is_checked_in_every_frame(student):
    student.open("link", "data=moons&goal=99&goal-units=16")
    frames = student.ask("play", frames=20, steps_per_frame=10)["frames"]
    while not frames[-1]["is_last"]:
        frames += student.ask("play", frames=20, steps_per_frame=10)["frames"]
    met = [frame["shortfall"] is None for frame in frames]
    assert met == [frame["fits"][1] >= 0.99 for frame in frames]
    assert set(met) == {True, False}


def test_training_stops_once_at_the_last_step_that_a_goal_allows(student):
    student.open("link", "goal=99&goal-steps=25")
    last = student.ask("play", frames=5, steps_per_frame=10)["frames"][-1]
    assert (last["step"], last["is_last"]) == (25, True)
    assert student.ask("play", frames=1, steps_per_frame=10)["frames"][-1]["step"] == 35


def test_an_exercise_is_handed_out_untrained_and_can_be_left_and_undone(author, new_student):
    author.ask("exercise", exercise={"title": "A & B", "locked": ["rate"]})
    author.train(5)
    other = new_student()
    other.open("link", author.ask("share", page="/", what="exercise")["share"]["url"])
    assert other.state["exercise"]["title"] == "A & B"
    assert (other.frame["step"], other.state["training"]["learning_rate"]) == (0, 0.05)
    assert other.layers()[0]["weights"][1][2] == -2.5
    other.ask("exercise", exercise=None)
    assert "error" not in other.tune(learning_rate=1)
    other.ask("undo")
    assert other.ask("undo")["state"]["exercise"]
