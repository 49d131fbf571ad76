import base64
import json

import pytest

from playground.comparison.spec import Comparison, Options
from playground.experiment.presets import preset
from playground.live.connection import Connection
from playground.live.hub import Hub
from playground.live.wire import unpack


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


class Page:
    """The Compare page without a browser: it keeps the latest scene and frame."""

    def __init__(self, hub):
        self.hub, self.session, self.frame = hub, None, {"at": 0}
        self.session = self.ask("hello")["session"]

    def ask_once(self, kind, at=None, **command):
        at = self.frame["at"] if at is None else at
        request = {"session": self.session, "at": at, "command": {"kind": kind, **command}}
        return unpack(Connection(self.hub, "compare").reply(json.dumps(request)))

    def ask(self, kind, at=None, **command):
        while "again" in (reply := self.ask_once(kind, at, **command)):
            pass
        if "still" in reply:
            self.scene, self.frame = reply["scene"], reply["still"]
        elif "frames" in reply:
            self.frame = reply["frames"][-1]
        return reply

    def load(self, content, what="link"):
        content = content.encode() if what == "link" else content
        return self.ask("load", what=what, content=base64.b64encode(content).decode())

    def change(self, **patch):
        return self.ask("change", patch=patch)

    def repeat(self):
        self.ask("show", at=1e9)
        while not (reply := self.ask("seeds"))["seeds"]["verdict"]:
            pass
        return reply["seeds"]

    @property
    def steps(self):
        return [lane["step"] for lane in self.frame["lanes"]]


@pytest.fixture
def scheduler():
    return SchedulerAtOnce()


@pytest.fixture
def page(scheduler):
    return Page(Hub(lambda: scheduler))


@pytest.fixture
def compared():
    return lambda base="spirals", **options: Comparison(preset(base), Options(**options))
