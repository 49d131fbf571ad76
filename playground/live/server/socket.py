"""The websocket route that carries frames. Streamlit guards only its own routes, so this must."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from urllib.parse import urlsplit

import streamlit as st
from starlette import status
from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect
from streamlit.web.server.starlette.starlette_websocket import is_host_allowed

from playground.live.common.requests import Play
from playground.live.server.connection import LONGEST_REQUEST, Connection
from playground.live.server.shared import HUB

MOST_SOCKETS = 1_000

# Light frames are computed on the event loop, a request at a time, which is the quickest and is
# fair. Other work waits in one of two queues, so that nobody's click waits for a Newton step.
TURN = asyncio.Lock()
COMMANDS, HEAVY_WORK = ThreadPoolExecutor(1, "commands"), ThreadPoolExecutor(1, "heavy")
QUICK = {
    "show",
    "step",
    "tune",
    "edit",
    "export",
    "save",
}  # a thread would take longer than these do
OPEN_SOCKETS: set[WebSocket] = set()


def stage_route() -> WebSocketRoute:
    base = st.get_option("server.baseUrlPath").strip("/")
    return WebSocketRoute(f"/{base}/api/stage" if base else "/api/stage", serve)


def is_own_page(origin: str | None, host: str | None) -> bool:
    """Streamlit's own check would ask an outside service for this machine's address."""
    if not is_host_allowed(host):
        return False
    if origin is None:  # not a browser, so not another site acting through a student
        return True
    listed = {allowed.rstrip("/") for allowed in st.get_option("server.corsAllowedOrigins")}
    with suppress(ValueError):
        return origin in listed or urlsplit(origin).netloc == host
    return False


async def serve(socket: WebSocket) -> None:
    is_welcome = is_own_page(socket.headers.get("origin"), socket.headers.get("host"))
    if not is_welcome or len(OPEN_SOCKETS) >= MOST_SOCKETS:
        await socket.close(status.WS_1008_POLICY_VIOLATION)
        return
    OPEN_SOCKETS.add(socket)
    connection = Connection(HUB, socket.query_params.get("page", "stage"))
    try:
        await socket.accept()
        # Nothing is computed unless the page asks, so a hidden or closed tab costs nothing.
        while (text := (await socket.receive()).get("text")) is not None:
            await socket.send_bytes(await reply(connection, text))
            if connection.should_close:
                await socket.close(status.WS_1008_POLICY_VIOLATION)
                break
    except WebSocketDisconnect:
        pass
    finally:
        OPEN_SOCKETS.discard(socket)


async def reply(connection: Connection, text: str) -> bytes:
    in_thread = asyncio.get_running_loop().run_in_executor
    if len(text) > LONGEST_REQUEST:
        return await in_thread(HEAVY_WORK, connection.reply, text)
    request = connection.admit(text)
    if isinstance(request, bytes):
        return request
    if HUB.is_heavy(request):
        return await in_thread(HEAVY_WORK, connection.answer, request)
    if request.command.kind in QUICK:
        return connection.answer(request)
    if not isinstance(request.command, Play):
        return await in_thread(COMMANDS, connection.answer, request)
    HUB.waiting += 1
    try:
        async with TURN:
            answer = connection.answer(request)
            await asyncio.sleep(0)
    finally:
        HUB.waiting -= 1
    return answer
