"""Lets browsers keep the components' scripts, which Streamlit sends with no lifetime.

Without this, every link that a student opens has the server compress plotly.js again: 5 MB.
"""

from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

# Their addresses hold a digest of the files (see modules.py), so a kept copy is never out of date.
COMPONENTS = "/component/playground.ui.modules."


class KeepComponents:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_lifetime(message: Message) -> None:
            if message["type"] == "http.response.start" and message["status"] == 200:
                MutableHeaders(scope=message)["Cache-Control"] = "max-age=31536000, immutable"
            await send(message)

        is_component = COMPONENTS in scope.get("path", "")
        await self.app(scope, receive, send_with_lifetime if is_component else send)
