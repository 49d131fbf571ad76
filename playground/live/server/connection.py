"""One page's line to the hub: text in, bytes out, within limits of size and rate."""

import asyncio
import logging
import threading
from abc import ABC, abstractmethod
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from time import monotonic

from pydantic import ValidationError

from playground.experiment import limits
from playground.experiment.validation import as_sentence
from playground.live.common.requests import Play, Request
from playground.live.common.wire import Json, pack
from playground.live.compare.requests import CompareRequest
from playground.live.server.hub import Hub
from playground.live.train.requests import TrainRequest

LONGEST_REQUEST = 8_000
LONGEST_WITH_A_FILE = limits.FILE_BYTES * 4 // 3 + LONGEST_REQUEST  # in base64
REQUESTS_PER_SECOND, BURST = 100, 200
FLOOD = 50  # requests in a row that ignore the wait they were given
BYTES_PER_REQUEST = 50_000  # a file counts as one request for each of these
THREADS_TURN = threading.Lock()  # threads that compute frames side by side only slow each other

# Light frames are computed on the event loop, a request at a time, which is the quickest and is
# fair. Other work waits in one of two queues, so that nobody's click waits for a Newton step.
TURN = asyncio.Lock()
COMMANDS, HEAVY_WORK = ThreadPoolExecutor(1, "commands"), ThreadPoolExecutor(1, "heavy")
# A thread would take longer than these do.
QUICK = {"show", "step", "tune", "edit", "export", "save"}


class Line(ABC):
    """The limits that hold for every page, whatever it asks."""

    record: type[Request]
    long_kinds: tuple[str, ...]  # commands that may be longer than LONGEST_REQUEST

    def __init__(self) -> None:
        self._allowance, self._allowed_at = float(BURST), monotonic()
        self._too_soon = 0
        self.should_close = False  # it has sent what no page of ours would

    @abstractmethod
    def reply(self, text: str) -> bytes:
        """For a caller with a thread of its own."""

    @abstractmethod
    async def reply_in_turn(self, text: str) -> bytes:
        """For the socket, on the event loop."""

    @abstractmethod
    def respond(self, request: Request) -> bytes: ...

    def admit(self, text: str) -> Request | bytes:
        """The request, or else the reply that refuses it."""
        now = monotonic()
        earned = (now - self._allowed_at) * REQUESTS_PER_SECOND
        self._allowance, self._allowed_at = min(self._allowance + earned, BURST), now
        if self._allowance < 1:
            self._too_soon += 1
            self.should_close |= self._too_soon >= FLOOD
            wait = (1 - self._allowance) / REQUESTS_PER_SECOND
            return pack({"again": wait, "error": f"Over {REQUESTS_PER_SECOND} requests a second."})
        self._allowance -= 1 + len(text) / BYTES_PER_REQUEST
        self._too_soon = 0
        if len(text) > LONGEST_WITH_A_FILE:
            self.should_close = True
            return refusal(f"The file is larger than the limit of {limits.FILE_BYTES // 10**6} MB.")
        # Checked before parsing, so that a long request cannot be a long list of small things.
        if sum(map(text.count, ",[{")) > LONGEST_REQUEST // 4:
            return refusal("The request has too many parts.")
        try:
            request = self.record.model_validate_json(text)
        except ValidationError as error:
            self.should_close |= error.errors()[0]["type"] == "json_invalid"
            return refusal(as_sentence(error.errors()[0]))
        may_be_long = request.parts or request.command.kind in self.long_kinds
        if len(text) > LONGEST_REQUEST and not may_be_long:
            return refusal(f"The request is longer than {LONGEST_REQUEST:,} characters.")
        if request.command.kind == "hello":
            self._allowance -= BURST / 4  # it may take a seat, and seats are few
        return request

    def answer(self, request: Request) -> bytes:
        try:
            return self.respond(request)
        except Exception:
            # Hanging up would only make the page reconnect and ask the same again.
            logging.getLogger(__name__).exception("Could not answer %s", request.command.kind)
            return refusal("The server could not do that. Its log has the reason.")


class Connection(Line):
    """The line of the playground or of Compare."""

    long_kinds = ("link", "model", "table", "restore")

    def __init__(self, hub: Hub, page: str = "stage") -> None:
        super().__init__()
        self.hub = hub
        self.record = CompareRequest if page == "compare" else TrainRequest

    def respond(self, request: Request) -> bytes:
        return self.hub.answer(request, line=self)

    def reply(self, text: str) -> bytes:
        request = self.admit(text)
        if isinstance(request, bytes):
            return request
        is_light_play = isinstance(request.command, Play) and not self.hub.is_heavy(request)
        with THREADS_TURN if is_light_play else nullcontext():
            return self.answer(request)

    async def reply_in_turn(self, text: str) -> bytes:
        in_thread = asyncio.get_running_loop().run_in_executor
        if len(text) > LONGEST_REQUEST:
            return await in_thread(HEAVY_WORK, self.reply, text)
        request = self.admit(text)
        if isinstance(request, bytes):
            return request
        if self.hub.is_heavy(request):
            return await in_thread(HEAVY_WORK, self.answer, request)
        if request.command.kind in QUICK:
            return self.answer(request)
        if not isinstance(request.command, Play):
            return await in_thread(COMMANDS, self.answer, request)
        if self.hub.is_sharing(request):  # in the queue, it would lower the others' rate
            return self.answer(request)
        self.hub.waiting += 1
        try:
            async with TURN:
                answer = self.answer(request)
                await asyncio.sleep(0)
        finally:
            self.hub.waiting -= 1
        return answer


def refusal(message: str) -> bytes:
    reply: Json = {"error": message}
    return pack(reply)
