"""The websocket route that carries frames. Streamlit guards only its own routes, so this must."""

from collections.abc import Callable, Mapping
from functools import partial

import streamlit as st
from starlette import status
from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from playground.live.server.connection import Connection, Line
from playground.live.server.shared import HUB
from playground.shell.network import is_own_page

# For each page that the hub does not serve: from a visitor's IP address to a new line.
Lines = Mapping[str, Callable[[str], Line]]

MOST_SOCKETS = 1_000
OPEN_SOCKETS: set[WebSocket] = set()


def stage_route(other_pages: Lines) -> WebSocketRoute:
    base = st.get_option("server.baseUrlPath").strip("/")
    path = f"/{base}/api/stage" if base else "/api/stage"
    return WebSocketRoute(path, partial(serve, other_pages))


async def serve(other_pages: Lines, socket: WebSocket) -> None:
    is_welcome = is_own_page(socket.headers.get("origin"), socket.headers.get("host"))
    if not is_welcome or len(OPEN_SOCKETS) >= MOST_SOCKETS:
        await socket.close(status.WS_1008_POLICY_VIOLATION)
        return
    OPEN_SOCKETS.add(socket)
    page, address = (
        socket.query_params.get("page", "stage"),
        socket.client.host if socket.client else "",
    )
    connection = other_pages[page](address) if page in other_pages else Connection(HUB, page)
    try:
        await socket.accept()
        # Nothing is computed unless the page asks, so a hidden or closed tab costs nothing.
        while (text := (await socket.receive()).get("text")) is not None:
            await socket.send_bytes(await connection.reply_in_turn(text))
            if connection.should_close:
                await socket.close(status.WS_1008_POLICY_VIOLATION)
                break
    except WebSocketDisconnect:
        pass
    finally:
        OPEN_SOCKETS.discard(socket)
