"""Mounts the stage, and answers its requests where a host blocks the websocket route."""

from pathlib import Path

import streamlit as st

from playground.live.connection import Connection
from playground.ui.modules import loader
from playground.ui.stage import HUB

WEB = Path(__file__).with_name("web")

# The stage fills the window below Streamlit's header.
PAGE_STYLE = """
<style>
[data-testid="stMainBlockContainer"] { padding: 3.875rem 1rem 0; max-width: none; }
[data-testid="stMainBlockContainer"] [data-stale] { opacity: 1 !important; }
[data-testid="stStatusWidget"] { display: none; }
</style>
"""


def stage() -> None:
    st.html(PAGE_STYLE)
    _mount(loader(WEB, is_home=True))


@st.fragment
def _mount(script: str) -> None:
    mount = st.components.v2.component("stage", js=script)
    mount(key="stage", data=st.session_state.pop("stage_reply", b""), on_request_change=_answer)


def _answer() -> None:
    connection = st.session_state.setdefault("stage_connection", Connection(HUB))
    match st.session_state["stage"].request:
        case [int(number), str(text)]:
            # The number tells this reply from a repeat of the last, which Streamlit may send.
            stamp = f"{number % 10**8:08}".encode()
            st.session_state["stage_reply"] = stamp + connection.reply(text)
