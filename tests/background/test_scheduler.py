import os

import pytest

from playground.background import scheduler as module
from playground.background.cache import sized_cache
from playground.background.scheduler import Scheduler
from playground.background.worker import WorkerError
from playground.errors import InputError
from tests.background.jobs import Failing, Held, LongHeld, Stamp, wait_until


@pytest.fixture
def scheduler(monkeypatch):
    monkeypatch.setattr(module, "PATIENCE", 120)
    monkeypatch.setattr(module, "GRACE", 0.01)
    scheduler = Scheduler()
    yield scheduler
    for student in ("ann", "ben", "cy"):
        scheduler.withdraw(student)
    for slot in scheduler.slots:
        slot.worker.stop()


def results(scheduler, jobs):
    finished = scheduler.finished(jobs, wait=60)
    assert list(finished) == jobs
    return list(finished.values())


def fetch(scheduler, student, jobs):
    scheduler.order(student, jobs)
    return results(scheduler, jobs)


def hold(scheduler, student, job, *more):
    scheduler.order(student, [job, *more])
    job.wait_for_start()
    return job


def test_a_job_runs_once_for_the_class_and_in_another_process(scheduler):
    (first,) = fetch(scheduler, "ann", [Stamp(1)])
    again, other = fetch(scheduler, "ben", [Stamp(1), Stamp(2)])
    assert again == first != other
    assert first[1] != os.getpid()


def test_a_newcomer_goes_before_the_rest_of_a_large_order(scheduler, tmp_path):
    large, small = [Stamp(k, 0.01) for k in range(5)], [Stamp("small")]
    gate = hold(scheduler, "ann", Held(tmp_path), *large)
    scheduler.order("ben", small)
    gate.release()
    assert max(results(scheduler, small)) < min(results(scheduler, large))


def test_two_students_share_a_worker(scheduler, tmp_path):
    anns, bens = ([Stamp((name, k), 0.05) for k in range(4)] for name in ("ann", "ben"))
    gate = hold(scheduler, "cy", Held(tmp_path))
    scheduler.order("ann", anns)
    scheduler.order("ben", bens)
    gate.release()
    anns, bens = results(scheduler, anns), results(scheduler, bens)
    assert max(anns[0], bens[0]) < min(anns[1], bens[1])


def test_a_short_job_does_not_wait_for_a_long_one(scheduler, tmp_path):
    long = hold(scheduler, "ann", LongHeld(tmp_path))
    assert fetch(scheduler, "ben", [Stamp(1)])
    assert not scheduler.finished([long])


@pytest.mark.parametrize("how", ["stop", "change"])
def test_an_unwanted_job_is_ended_and_the_queue_goes_on(scheduler, tmp_path, how):
    held = hold(scheduler, "ann", Held(tmp_path), Stamp("rest"))
    process = scheduler.slots[0].worker.process
    if how == "stop":
        scheduler.withdraw("ann")
    assert fetch(scheduler, "ben" if how == "stop" else "ann", [Stamp("next")])
    assert process.poll() is not None
    assert not scheduler.finished([held, Stamp("rest")])


def test_one_students_stop_leaves_anothers_job_running(scheduler, tmp_path):
    held = hold(scheduler, "ann", Held(tmp_path))
    process = scheduler.slots[0].worker.process
    scheduler.order("ben", [held])
    scheduler.withdraw("ann")
    assert not scheduler.finished([held], wait=0.2)
    held.release()
    assert results(scheduler, [held]) == ["released"]
    assert process.poll() is None


def test_the_order_of_a_student_who_left_is_dropped(scheduler, tmp_path, monkeypatch):
    held = hold(scheduler, "ann", Held(tmp_path), Stamp("rest"))
    with monkeypatch.context() as patch:
        patch.setattr(module, "PATIENCE", 0)
        scheduler.order("ann", [held, Stamp("rest")])
    held.release()
    assert results(scheduler, [held])
    assert not scheduler.finished([Stamp("rest")], wait=0.2)


@pytest.mark.parametrize("job", [Failing(), Stamp(lambda: "cannot be pickled")])
def test_a_failure_reaches_its_student_and_nobody_else(scheduler, job):
    scheduler.order("ann", [job])
    assert fetch(scheduler, "ben", [Stamp(1)])
    with pytest.raises(WorkerError):
        wait_until(lambda: scheduler.order("ann", [job]))
    assert fetch(scheduler, "ann", [Stamp(2)])


def test_a_full_queue_refuses_only_newcomers(scheduler, monkeypatch):
    monkeypatch.setattr(module, "MOST_STUDENTS", 1)
    scheduler.order("ann", [])
    with pytest.raises(InputError, match="limit is 1 students"):
        scheduler.order("ben", [])
    assert fetch(scheduler, "ann", [Stamp(1)])


def test_the_cache_forgets_what_was_used_longest_ago():
    cache = sized_cache(2500)
    cache["a"] = bytes(1000)
    cache["b"] = bytes(1000)
    assert cache["a"] == bytes(1000)
    cache["c"] = bytes(1000)
    assert [job in cache for job in "abc"] == [True, False, True]
    cache["d"] = bytes(9000)
    assert [job in cache for job in "acd"] == [False, False, True]
