"""A tab without a browser: what link/client.js does, for the playground and for Compare."""

import json
from base64 import b64encode

from playground.live.common.wire import unpack
from playground.live.server.connection import Connection
from playground.live.server.hub import Hub


def encoded(content):
    return b64encode(content.encode() if isinstance(content, str) else content).decode()


class Tab:
    """It keeps the document, and the latest scene, state and frame that it was sent."""

    page = "stage"

    def __init__(self, hub):
        self.root, self.parts, self.place = None, {}, {"at": 0, "end": 0}
        self.connect(hub)

    def connect(self, hub, session=None):
        self.hub, self.session = hub, session
        self.session = self.ask("hello")["session"]
        return self.ask("restore", root=self.root, stored=list(self.parts), **self.place)

    def restart_server(self):
        return self.connect(Hub())

    def ask_once(self, kind, at=None, end=None, gesture=None, parts=(), view=None, **command):
        request = {"session": self.session, "at": at, "end": end, "gesture": gesture}
        request["parts"] = {digest: encoded(self.parts[digest]) for digest in parts}
        request |= {"command": {"kind": kind, **command}} | ({"view": view} if view else {})
        return unpack(Connection(self.hub, self.page).reply(json.dumps(request)))

    def ask(self, kind, **fields):
        reply = self.ask_once(kind, **fields)
        while "again" in reply or "need" in reply:
            reply = self.ask_once(kind, parts=reply.get("need", ()), **fields)
        if document := reply.get("document"):
            self.root, self.origin = document["root"], document["origin"]
            kept = {name: p for name, p in self.parts.items() if name not in document["removed"]}
            self.parts = kept | {name: p.tobytes() for name, p in document["added"].items()}
        self.offers = reply.get("undo_offers") or getattr(self, "offers", None)
        if "still" in reply:
            self.scene, self.state, self.frame = reply["scene"], reply["state"], reply["still"]
        elif "frames" in reply:
            self.frame = self.frame | reply["frames"][-1]
        if "still" in reply or "frames" in reply:
            at = self.frame.get("step", self.frame.get("at"))
            self.place = {"at": at, "end": reply.get("state", {}).get("end", at)}
        return reply

    def open(self, what, content, **more):
        return self.ask(what, content=encoded(content), **more)


class Student(Tab):
    def configure(self, gesture=None, **patch):
        return self.ask("configure", patch=patch, label="it", gesture=gesture)

    def tune(self, gesture=None, **patch):
        return self.ask("tune", patch=patch, gesture=gesture)

    def train(self, steps):
        target = self.ask("show")["still"]["step"] + steps
        while self.frame["step"] < target and not self.frame["remarks"]["diverged"]:
            left = min(target - self.frame["step"], 10_000)
            self.ask("play", frames=1, steps_per_frame=left, stop_when_converged=False)
            self.ask("show")

    def draw(self, *added, erased=(), gesture=None):
        return self.ask("draw", drawing={"added": added, "erased": erased}, gesture=gesture)

    def file(self, what="model", step=None):
        return self.ask("export", what=what, at=step)["file"].tobytes()

    def layers(self, step=None):
        return json.loads(self.file(step=step))["layers"]


class Comparer(Tab):
    page = "compare"

    def change(self, **patch):
        return self.ask("options", patch=patch)

    def repeat(self):
        self.ask("show", at=1e9)
        while not (reply := self.ask("seeds"))["seeds"]["verdict"]:
            pass
        return reply["seeds"]

    @property
    def steps(self):
        return [lane["step"] for lane in self.frame["lanes"]]
