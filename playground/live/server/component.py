"""Mounts a live page, and answers its requests where a host blocks the websocket route."""

from functools import partial

import streamlit as st

from playground.live.server.connection import Connection, Line
from playground.live.server.shared import HUB
from playground.shell.modules import LIVE_WEB, loader

# The stage fills the window below Streamlit's header.
PAGE_STYLE = """
<style>
[data-testid="stMainBlockContainer"] { padding: 3.875rem 1rem 0; max-width: none; }
[data-testid="stMainBlockContainer"] [data-stale] { opacity: 1 !important; }
[data-testid="stStatusWidget"] { display: none; }
@media (width < 640px) { [data-testid="stMainBlockContainer"] { padding-inline: 0.5rem; } }
</style>
"""
# With chosen panels, the page is embedded in another, which has a menu of its own.
EMBEDDED_STYLE = """
<style>
[data-testid="stHeader"], [data-testid="stSidebar"] { display: none; }
[data-testid="stMainBlockContainer"] { padding: 0.5rem 0.5rem 0; }
</style>
"""


def stage() -> None:
    st.html(PAGE_STYLE + (EMBEDDED_STYLE if st.query_params.get("panels") else ""))
    _mount("stage", loader(LIVE_WEB, is_home=True))


def compare() -> None:
    st.html(PAGE_STYLE)
    _mount("compare", loader(LIVE_WEB, entry="compare/main.js"))


@st.fragment
def _mount(page: str, script: str) -> None:
    mount = st.components.v2.component(page, js=script)
    reply = st.session_state.pop(f"{page}_reply", b"")
    mount(key=page, data=reply, on_request_change=partial(_answer, page))


def _answer(page: str) -> None:
    connection = st.session_state.setdefault(f"{page}_connection", Connection(HUB, page))
    answer_through_streamlit(page, connection)


def answer_through_streamlit(key: str, line: Line) -> None:
    """Leaves the reply to that component's request in the session, for its next data."""
    match st.session_state.get(key, {}).get("request"):  # gone, if the student has left the page
        case [int(number), str(text)]:
            # The number tells this reply from a repeat of the last, which Streamlit may send.
            stamp = f"{number % 10**8:08}".encode()
            st.session_state[f"{key}_reply"] = stamp + line.reply(text)
