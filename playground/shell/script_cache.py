"""Scripts that never change are read and compressed once, however many students ask for them.

Streamlit sends its own uncompressed, and compresses plotly.js, 5 MB, again for every visit.
"""

import asyncio
import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware.gzip import GZipMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from playground.background.cache import sized_cache

# These addresses hold a digest of the files (see modules.py), so a copy is never out of date.
UNCHANGING = re.compile(r"/static/(js|css|media)/|/component/playground\.shell\.modules\.")
MOST_BYTES = 16_000_000


class KeepScripts:
    def __init__(self, app: ASGIApp) -> None:
        self.app, self._compressing = app, GZipMiddleware(app, compresslevel=6)
        self._responses, self._turn = sized_cache(MOST_BYTES), asyncio.Lock()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "GET" or not UNCHANGING.search(scope["path"]):
            await self.app(scope, receive, send)
            return
        encoding = b"gzip" if "gzip" in Headers(scope=scope).get("accept-encoding", "") else b""
        key = scope["path"], encoding
        messages = self._responses[key] if key in self._responses else await self._fetch(scope, key)
        for message in messages:
            await send(message)

    async def _fetch(self, scope: Scope, key: tuple[str, bytes]) -> list[Message]:
        messages: list[Message] = []

        async def collect(message: Message) -> None:
            messages.append(message)

        async with self._turn:  # a class asks all at once, and only the first should cost anything
            if key in self._responses:
                return self._responses[key]
            # Everyone gets this response, so nothing of this student may shape it or cut it short.
            anonymous = {**scope, "headers": [(b"accept-encoding", key[1])]}
            await self._compressing(anonymous, asyncio.Future, collect)
            headers = MutableHeaders(scope=messages[0])
            # Not the status: for a missing script, Streamlit sends its home page with a 200.
            if "public" in headers.get("Cache-Control", ""):
                headers["Cache-Control"] = "max-age=31536000, immutable"
                self._responses[key] = messages
        return messages
