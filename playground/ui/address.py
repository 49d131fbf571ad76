"""A page's settings, kept in its address and for as long as the student stays.

Streamlit's own binding writes a choice's label into the link, so a reworded label would break it,
and it drops a mistyped value without a word.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TypeVar

import streamlit as st

from playground.files.queries import as_query, is_foreign
from playground.ui.notices import notice

T = TypeVar("T")
# Unlike st.query_params, this leaves no trail of entries for the Back button to wade through.
WRITER = """
export default ({ data }) =>
  history.replaceState(history.state, "", location.pathname + (data.query && "?" + data.query));
"""


@dataclass
class Visit:
    """One run of a page's script."""

    page: str
    texts: dict[str, str]  # every setting that the student has made here, shown now or not
    unread: set[str]  # of the link that brought the student
    address: dict[str, str] | None = None  # None: the page keeps its own address
    faults: list[str] = field(default_factory=list)


def current() -> Visit:
    return st.session_state["visit"]


@contextmanager
def visit(page: str) -> Iterator[None]:
    by_page = st.session_state.setdefault("settings", {})
    has_arrived = "visit" not in st.session_state or current().page != page
    linked = {name: text for name, text in st.query_params.items() if not is_foreign(name)}
    if has_arrived and linked:
        by_page[page] = linked
    now = Visit(page, by_page.setdefault(page, {}), set(linked) if has_arrived else set())
    st.session_state["visit"] = now
    yield
    if now.address is None:
        return
    now.faults.extend(f"This page has no setting {name!r:.40}." for name in sorted(now.unread))
    with st.container(key="address"):
        if now.faults:
            notice(f"Part of the link was left out. {' '.join(now.faults[:3])}")
        writer = st.components.v2.component("address", js=WRITER)
        writer(key="address_writer", data={"query": as_query(now.address)}, height=0)


def as_text(value: object) -> str:
    if isinstance(value, list | tuple):
        return ",".join(map(as_text, value))
    if isinstance(value, bool):
        return "on" if value else "off"
    return f"{value:.10g}" if isinstance(value, float) else str(value)


def put(name: str, value: object) -> None:
    """Change a setting from a callback: of a button, or of a gesture on a chart."""
    current().texts[name] = as_text(value)


def setting(name: str, default: T, read: Callable[[str], T]) -> T:
    """`read` raises ValueError, with a message that completes "It must be …"."""
    now, value = current(), default
    if name in now.texts:
        try:
            value = read(now.texts[name])
        except ValueError as wanted:
            if name in now.unread:
                now.faults.append(f"{name} must be {wanted}, not {now.texts[name]!r:.40}.")
    now.unread.discard(name)
    now.address = now.address or {}
    if as_text(value) != as_text(default):
        now.address[name] = as_text(value)
    return value
