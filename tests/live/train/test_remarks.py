"""The page tries remedies in the class's worker, and offers the one that worked."""

import pytest

from playground.experiment.presets import dense
from playground.files.model_file import read_run
from playground.live.server.hub import Hub
from playground.runs.trials import diagnose_by_trying
from tests.live.compare.conftest import SchedulerAtOnce
from tests.live.tabs import Student

TRYING = {"tries_remedies": True}


class CachingScheduler(SchedulerAtOnce):
    def order(self, student, jobs):
        if not self.finished(jobs):
            super().order(student, jobs)


@pytest.fixture
def scheduler():
    return CachingScheduler()


@pytest.fixture
def hub(scheduler):
    return Hub(lambda: scheduler)


def remarks_when_stuck(student, exercise=None):
    student.ask("preset", name="xor")
    student.configure(layers=dense("relu", 4))
    if exercise:
        student.ask("exercise", exercise=exercise)
    student.train(400)
    return student.ask("show", view=TRYING)["still"]["remarks"]


def test_the_page_says_what_train_says_and_its_remedy_works(student):
    remarks = remarks_when_stuck(student)
    assert remarks["failing"] == diagnose_by_trying(read_run(student.file()))
    student.configure(**remarks["remedy"])
    student.train(400)
    assert student.frame["fits"][0] == 1


def test_a_class_on_one_link_shares_one_search(hub, scheduler):
    first, second = (remarks_when_stuck(Student(hub)) for _ in range(2))
    assert first == second
    assert len(scheduler.cache) == 1
    assert not scheduler.orders


def test_an_exercise_gets_the_cause_without_the_button(student):
    remarks = remarks_when_stuck(student, {"locked": ["seed"]})
    assert "New weights" not in remarks["failing"]
    assert "solved it" in remarks["failing"]
    assert remarks["remedy"] is None


def test_nothing_is_tried_once_the_goal_is_met(student, scheduler):
    remarks_when_stuck(student, {"goal": {"percent": 75, "on": "training"}})
    assert not scheduler.cache


def test_locked_layers_cannot_be_given_a_skip(student):
    student.ask("exercise", exercise={"locked": ["layers"]})
    reply = student.configure(layers=[{"units": 8, "skip": True}, {"units": 8}])
    assert "locks: layers" in reply["error"]
