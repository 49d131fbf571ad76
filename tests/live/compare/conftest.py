import pytest

from playground.experiment.presets import preset
from playground.live.compare.spec import Comparison, Options
from playground.live.server.hub import Hub
from tests.live.tabs import Comparer


class SchedulerAtOnce:
    """Runs one job for each order, in this process."""

    def __init__(self):
        self.cache, self.orders = {}, {}

    def finished(self, jobs):
        return {job: self.cache[job] for job in jobs if job in self.cache}

    def order(self, student, jobs):
        self.orders[student] = jobs
        job = next(job for job in jobs if job not in self.cache)
        self.cache[job] = job.run()

    def withdraw(self, student):
        self.orders.pop(student, None)


@pytest.fixture
def scheduler():
    return SchedulerAtOnce()


@pytest.fixture
def page(scheduler):
    return Comparer(Hub(lambda: scheduler))


@pytest.fixture
def compared():
    return lambda base="spirals", **options: Comparison(preset(base), Options(**options))
