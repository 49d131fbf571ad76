"""The routes that lessons add to the app."""

import streamlit as st
from starlette.routing import BaseRoute, WebSocketRoute

from playground.lessons.common.redraws import serve

_BASE = st.get_option("server.baseUrlPath").strip("/")
LESSON_ROUTES: list[BaseRoute] = [
    WebSocketRoute(f"/{_BASE}/api/lesson" if _BASE else "/api/lesson", serve)
]
