import json
from base64 import b64encode

import pytest

from playground.live.connection import Connection
from playground.live.hub import Hub
from playground.live.wire import unpack


class Student:
    """A page without a browser: it keeps the latest scene, state and frame that it was sent."""

    def __init__(self, hub):
        self.hub, self.session = hub, None
        self.session = self.ask("hello")["session"]

    def ask(self, kind, *, step=None, cut=False, view=None, **command):
        request = {"session": self.session, "step": step, "cut": cut, "view": view or {}}
        text = json.dumps(request | {"command": {"kind": kind, **command}})
        while "again" in (reply := unpack(Connection(self.hub).reply(text))):
            pass
        if "still" in reply:
            self.scene, self.state, self.frame = reply["scene"], reply["state"], reply["still"]
        return reply

    def configure(self, **patch):
        return self.ask("configure", patch=patch, label="it")

    def tune(self, **patch):
        return self.ask("tune", patch=patch)

    def train(self, steps):
        target = self.ask("show")["still"]["step"] + steps
        while self.frame["step"] < target and not self.frame["remarks"]["diverged"]:
            left = min(target - self.frame["step"], 10_000)
            self.ask("play", frames=1, steps_per_frame=left, stop_when_converged=False)
            self.ask("show")

    def open(self, what, content, **more):
        return self.ask("open", what=what, content=b64encode(content.encode()).decode(), **more)

    def draw(self, *added, erased=(), is_new=True):
        return self.ask("draw", drawing={"added": added, "erased": erased}, is_new=is_new)

    def file(self, what="model", step=None):
        return self.ask("export", what=what, step=step)["file"].tobytes()

    def layers(self, step=None):
        return json.loads(self.file(step=step))["layers"]


@pytest.fixture
def hub():
    return Hub()


@pytest.fixture
def new_student(hub):
    return lambda: Student(hub)


@pytest.fixture
def student(new_student):
    return new_student()
