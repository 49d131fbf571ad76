"""Mounts the worksheet's bar and the teaching pages, and answers where the socket is blocked."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

import streamlit as st

from playground.live.server.component import answer_through_streamlit
from playground.shell import address
from playground.shell.modules import LIVE_WEB, loader
from playground.teaching.server.connection import TeachingConnection
from playground.teaching.server.school import School

# With no worksheet, its bar takes no room. With one, it replaces the lessons' Previous and Next.
STYLE = """<style>
html:not([data-worksheet]) div:has(> .st-key-worksheet),
html[data-worksheet] div:has(> .st-key-course) { display: none }
.stApp .stMainBlockContainer:has(.st-key-classes) { max-width: none }
</style>"""


@contextmanager
def worksheet_bar(school: School) -> Iterator[None]:
    """Above whichever page runs inside. It also carries the teaching pages' requests."""
    st.html(STYLE)
    place = st.container(key="worksheet")
    yield
    with place:
        _mount_bar(school, is_home=not address.current().page)


def show_page(name: str) -> None:
    st.components.v2.component(name, js=loader(LIVE_WEB, f"teaching/{name}.js"))(key=name)


@st.fragment
def _mount_bar(school: School, is_home: bool) -> None:
    script = loader(LIVE_WEB, "teaching/bar-loader.js", is_home)
    mount = st.components.v2.component("home_bar" if is_home else "bar", js=script)
    reply = st.session_state.pop("worksheet_bar_reply", b"")
    mount(key="worksheet_bar", data=reply, on_request_change=partial(_answer, school))


def _answer(school: School) -> None:
    if "teaching_connection" not in st.session_state:
        visitor = st.context.ip_address or ""
        st.session_state["teaching_connection"] = TeachingConnection(school, visitor)
    answer_through_streamlit("worksheet_bar", st.session_state["teaching_connection"])
