"""A teacher's open board, and the students' reports to it, as their pages send them."""

import asyncio
import json
import secrets
from base64 import b64encode
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from time import perf_counter

from websockets.asyncio.client import ClientConnection, connect

from benchmarks.student import Student
from playground.live.common.wire import Json, unpack
from playground.teaching.worksheets.worksheet import Worksheet, write_worksheet

REPORT_EVERY, REFRESH_EVERY = 2, 0.5  # seconds


async def ask(socket: ClientConnection, kind: str, seat: str | None = None, **more: object) -> Json:
    await socket.send(json.dumps({"session": seat, "command": {"kind": kind, **more}}))
    if "error" in (reply := unpack(await socket.recv(decode=False))):
        raise RuntimeError(reply["error"])
    return reply


class Board:
    def __init__(self, port: int, stack: AsyncExitStack) -> None:
        self._port, self._stack = port, stack
        self._class: Json = {}
        self._reports: list[float] = []  # when each was sent
        self.tasks: list[asyncio.Task[None]] = []
        self.ages: list[float] = []  # of the oldest card, each time that the board is replaced

    async def start(self) -> None:
        socket, worksheet = await self._dial(), Worksheet.of("", [{"question": "Why?"}])
        content = b64encode(write_worksheet(worksheet)).decode()
        self._class = await ask(socket, "start", content=content)
        self.tasks.append(asyncio.create_task(self._watch(socket)))

    async def admit(self, student: Student) -> None:
        socket = await self._dial()
        secret = {"class_id": self._class["class_id"], "token": secrets.token_hex(16)}
        await ask(socket, "join", name="Student", **secret)

        async def report() -> None:
            while True:
                # The minutes number the reports, so that a card tells how old it is.
                fields = secret | {"part": 0, "done": [False], "minutes": len(self._reports)}
                self._reports.append(perf_counter())
                sent = ask(socket, "report", student.seat["session"], **fields)
                await asyncio.gather(sent, asyncio.sleep(REPORT_EVERY))

        self.tasks.append(asyncio.create_task(report()))

    async def _watch(self, socket: ClientConnection) -> None:
        board: Json = {"revision": 0, "cards": []}
        while True:
            pause = asyncio.create_task(asyncio.sleep(REFRESH_EVERY))
            shown = [card["minutes"] for card in board["cards"] if card["minutes"] is not None]
            board = await ask(socket, "board", key=self._class["key"], since=board["revision"])
            if shown:
                self.ages.append(perf_counter() - self._reports[min(shown)])
            await pause

    async def _dial(self) -> ClientConnection:
        url = f"ws://127.0.0.1:{self._port}/api/stage?page=teaching"
        dialing = connect(url, max_size=None, proxy=None, open_timeout=60)
        return await self._stack.enter_async_context(dialing)


@asynccontextmanager
async def open_board(port: int) -> AsyncIterator[Board]:
    async with AsyncExitStack() as stack:
        await (board := Board(port, stack)).start()
        yield board
        for task in board.tasks:
            if not task.cancel():
                task.result()  # it has failed, so the figures are of no open board
