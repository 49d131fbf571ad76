"""Mounts the stage, and answers its requests where a host blocks the websocket route."""

import hashlib
from pathlib import Path

import streamlit as st
from streamlit.components.v1 import declare_component

from playground.live.connection import Connection
from playground.ui.stage import HUB

WEB = Path(__file__).with_name("web")
# In the modules' address, so that no browser mixes cached modules of two releases.
RELEASE = hashlib.sha256(b"".join(map(Path.read_bytes, sorted(WEB.rglob("*.*"))))).hexdigest()[:12]

# Streamlit sends a component's script again with every update, so this one only loads the rest.
LOADER = """
export default function (component) {
  const root = new URL(location.pathname.replace(/\\/?$/, "/"), location.origin);
  const loading = import(new URL("component/FOLDER/main.js", root));
  loading.then((stage) => stage.update(component, root));
  return () => loading.then((stage) => stage.unmount(component));
}
"""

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
    # Declared only to have Streamlit serve the folder: custom routes may be blocked, this is not.
    folder = declare_component(RELEASE, path=WEB).name
    _mount(LOADER.replace("FOLDER", folder))


@st.fragment
def _mount(loader: str) -> None:
    mount = st.components.v2.component("stage", js=loader)
    mount(key="stage", data=st.session_state.pop("stage_reply", b""), on_request_change=_answer)


def _answer() -> None:
    connection = st.session_state.setdefault("stage_connection", Connection(HUB))
    match st.session_state["stage"].request:
        case [int(number), str(text)]:
            # The number tells this reply from a repeat of the last, which Streamlit may send.
            st.session_state["stage_reply"] = f"{number % 10**8:08}".encode() + connection.reply(
                text
            )
