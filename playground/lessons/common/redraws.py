"""The websocket that redraws a view while a slider or a handle is held.

It keeps no settings: each request brings them, and Streamlit hears of the last ones on release.
"""

import asyncio
import zlib
from contextlib import suppress
from time import thread_time

from pydantic import Field, ValidationError
from pydantic_core import to_json
from starlette import status
from starlette.websockets import WebSocket, WebSocketDisconnect

from playground.errors import InputError
from playground.experiment.validation import Record
from playground.lessons.common.actions import Action, apply
from playground.lessons.common.encoding import encoded
from playground.lessons.common.scene import View, draw
from playground.shell.address import MOST_SETTINGS, Text, Visit
from playground.shell.network import is_own_page

MOST_SOCKETS, LONGEST_REQUEST = 1_000, 200_000
COSTLY = 0.015  # seconds; such redraws queue apart, so that quick ones never wait for them

SHOWN_VIEWS: dict[str, View] = {}  # by "lesson/view": each that a page has shown
QUICK_TURN, COSTLY_TURN = asyncio.Lock(), asyncio.Lock()
OPEN_SOCKETS: set[WebSocket] = set()


class Request(Record):
    view: Text
    texts: dict[Text, Text] = Field(max_length=MOST_SETTINGS)
    actions: list[Action] = Field(max_length=20)


class Redrawer:
    """One tab's end. A part of a figure that is as in the last reply is sent as null."""

    def __init__(self) -> None:
        self.seconds = 0.0  # of processor time, for the last reply
        self._sent: dict[tuple[int, int], int] = {}

    def reply(self, text: str) -> bytes:
        started = thread_time()
        request = Request.model_validate_json(text)
        if not (view := SHOWN_VIEWS.get(request.view)):
            raise InputError("No page shows this view.")
        for action in request.actions:
            apply(action, view, request.texts)
        scene = encoded(draw(view, Visit("", "", request.texts)))
        self._leave_out_repeats((scene["charts"] or {}).get("figures") or [])
        reply = zlib.compress(to_json(scene), 1)
        self.seconds = thread_time() - started
        return reply

    def _leave_out_repeats(self, figures: list[list[str | None]]) -> None:
        before, self._sent = self._sent, {}
        for chart, parts in enumerate(figures):
            for index, part in enumerate(parts):
                self._sent[chart, index] = hash(part)
                if before.get((chart, index)) == hash(part):
                    parts[index] = None


async def serve(socket: WebSocket) -> None:
    is_welcome = is_own_page(socket.headers.get("origin"), socket.headers.get("host"))
    if is_welcome and len(OPEN_SOCKETS) < MOST_SOCKETS:
        OPEN_SOCKETS.add(socket)
        try:
            await socket.accept()
            with suppress(InputError, ValidationError):
                await answer_requests(socket)
        except WebSocketDisconnect:
            return
        finally:
            OPEN_SOCKETS.discard(socket)
    await socket.close(status.WS_1008_POLICY_VIOLATION)


async def answer_requests(socket: WebSocket) -> None:
    redrawer = Redrawer()
    while True:
        message = await socket.receive()
        if message["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        if not (text := message.get("text")) or len(text) > LONGEST_REQUEST:
            return
        turn = COSTLY_TURN if redrawer.seconds > COSTLY else QUICK_TURN
        await turn.acquire()
        try:
            reply = await asyncio.to_thread(redrawer.reply, text)
        finally:
            # A rest as long as the work leaves time for the students who are training.
            asyncio.get_running_loop().call_later(redrawer.seconds, turn.release)
        await socket.send_bytes(reply)
