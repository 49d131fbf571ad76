"""A student without a browser, who sends a local server what the playground's page sends."""

import asyncio
import json
import math
import random
from collections import deque
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from time import perf_counter

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

from playground.live.common.requests import MOST_FRAMES
from playground.live.common.wire import Json, unpack

SECONDS_BETWEEN_CONTROLS = SECONDS_BETWEEN_SAVES = 10
LESSONS, SHARE_OPENING_A_LESSON = ("neuron", "backprop", "optimizers", "costs", "warping"), 0.1

# Real students each have a processor for this. In a hall, most of them get the same bytes.
unpacked = lru_cache(64)(unpack)


class Line:
    """Streamlit's own connection, and the stage's socket unless the host blocks it."""

    def __init__(self, streamlit: ClientConnection, socket: ClientConnection | None) -> None:
        self.streamlit, self.socket = streamlit, socket
        self.bytes = self.number = 0
        self.component = self.fragment = self.script = ""

    async def run_script(self, page: str = "", request: str = "") -> bytes:
        """Returns the data of the stage's component."""
        message, data = BackMsg(), b""
        state = message.rerun_script
        state.page_name = page
        if request:
            self.number += 1
            state.fragment_id, state.page_script_hash = self.fragment, self.script
            state.widget_states.widgets.add(
                id=f"$$STREAMLIT_INTERNAL_KEY_{self.component}__events",
                json_trigger_value=json.dumps(
                    [{"event": "request", "value": [self.number, request]}]
                ),
            )
        await self.streamlit.send(message.SerializeToString())
        while True:
            answer = ForwardMsg.FromString(await self.streamlit.recv(decode=False))
            if answer.HasField("script_finished"):
                return data
            if (component := answer.delta.new_element.bidi_component).component_name == "stage":
                self.component, self.fragment = component.id, answer.delta.fragment_id
                self.script = answer.metadata.active_script_hash
                data = component.bytes[8:]

    async def ask(self, request: Json) -> Json:
        if self.socket:
            await self.socket.send(json.dumps(request))
            reply = await self.socket.recv(decode=False)
        else:
            reply = await self.run_script(request=json.dumps(request))
        self.bytes += len(reply)
        return unpacked(reply)


@asynccontextmanager
async def line_to(port: int, is_blocked: bool) -> AsyncIterator[Line]:
    async with AsyncExitStack() as stack:

        async def dial(path: str) -> ClientConnection:
            url = f"ws://127.0.0.1:{port}/{path}"
            return await stack.enter_async_context(
                connect(url, max_size=None, proxy=None, open_timeout=60)
            )

        line = Line(await dial("_stcore/stream"), None if is_blocked else await dial("api/stage"))
        await line.run_script()
        yield line


@dataclass
class Student:
    line: Line
    seat: Json = field(default_factory=dict)
    head: int = 0  # the last step that was fetched
    shown: int = 0
    frames: int = 0
    control_seconds: list[float] = field(default_factory=list)

    async def ask(self, kind: str, **command: object) -> Json:
        request = self.seat | {
            "at": self.head,
            "end": self.head,
            "command": {"kind": kind, **command},
        }
        while "again" in (reply := await self.line.ask(request)):
            await asyncio.sleep(reply["again"])
        if "error" in reply:
            raise RuntimeError(reply["error"])
        if "scene" in reply:
            self.seat["scene"] = reply["scene"]["number"]
        return reply

    async def sit_down(self, patch: Json) -> None:
        self.seat["session"] = (await self.ask("hello"))["session"]
        await self.ask("restore")
        await self.ask("configure", patch=patch, label="")

    async def train(
        self, seconds: float, rng: random.Random, flat_out: bool = False, changes: bool = True
    ) -> None:
        """Asks for frames as frame-queue.js does. Sometimes changes the rate or opens a lesson."""
        end, shown_until = perf_counter() + seconds, perf_counter()
        control_due = perf_counter() + rng.uniform(0, SECONDS_BETWEEN_CONTROLS)
        control_due = control_due if changes else math.inf
        save_due = perf_counter() + rng.uniform(0, SECONDS_BETWEEN_SAVES)
        queue, round_trip = deque[tuple[float, int]](), 0.02  # when each frame is due, and its step
        missed = 0.0
        async with asyncio.TaskGroup() as meanwhile:
            while (asked := perf_counter()) < end:
                if asked >= control_due:
                    queue.clear()
                    self.head, shown_until = self.shown, min(shown_until, asked)
                    await self.ask("tune", patch={"learning_rate": rng.uniform(0.01, 0.03)})
                    self.control_seconds.append(perf_counter() - control_due)
                    if self.line.socket and rng.random() < SHARE_OPENING_A_LESSON:
                        meanwhile.create_task(self.line.run_script(rng.choice(LESSONS)))
                    control_due += SECONDS_BETWEEN_CONTROLS
                    continue
                in_flight = math.ceil(1.5 * round_trip * 60)
                reply = await self.ask(
                    "play",
                    frames=min(in_flight + 8, MOST_FRAMES // 2)
                    if self.line.socket
                    else MOST_FRAMES,
                    steps_per_frame=None if flat_out else 1,
                    missed=int(missed),
                    stop_when_converged=False,
                )
                now, frames = perf_counter(), reply["frames"]
                round_trip += 0.3 * (now - asked - round_trip)
                late = max(now - shown_until, 0)
                missed = min(missed - min(int(missed), len(frames)) + 60 * late, MOST_FRAMES)
                shown_until += late
                for frame in frames:
                    queue.append((shown_until, frame["step"]))
                    shown_until += frame["span"] / 60
                self.head = frames[-1]["step"]
                if now >= save_due:  # the tab keeps the weights in its document
                    await self.ask("save")
                    save_due += SECONDS_BETWEEN_SAVES
                reserve = min(in_flight + 12, MOST_FRAMES)
                order_at = shown_until - reserve / 60
                await asyncio.sleep(min(order_at, control_due, end) - perf_counter())
                while queue and queue[0][0] <= min(perf_counter(), end):
                    self.shown, self.frames = queue.popleft()[1], self.frames + 1
