"""A page's settings. The tab's document keeps those of every view, and the address the shown one's.

Streamlit's own binding writes a choice's label into the link, so a reworded label would break it,
and it drops a mistyped value without a word.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Annotated
from urllib.parse import parse_qsl
from uuid import uuid4

import streamlit as st
from pydantic import Field

from playground.errors import InputError
from playground.experiment import limits
from playground.experiment.validation import Record, validated
from playground.files.queries import as_query, is_foreign
from playground.shell.modules import LIVE_WEB, loader
from playground.shell.notices import notice

Text = Annotated[str, Field(max_length=2 * limits.LINK_LENGTH)]
MOST_SETTINGS = 200
RESUME = "resume"  # in a link: keep the settings that the student has made on that page


class Restore(Record):
    """What the tab sends where its document knows better than the server."""

    token: Text
    page: Text
    texts: dict[Text, Text] = Field(max_length=MOST_SETTINGS)
    link: Text | None  # a query to open on top of them


@dataclass
class Visit:
    """One run of a page's script."""

    page: str
    id: str  # the same until the student goes to another page, or the server restarts
    texts: dict[str, str]  # every setting that the student has made here, shown now or not
    # Only in the run that opens a link. The shown view gets what it says, or else the defaults.
    link: dict[str, str] | None = None
    unread: set[str] = field(default_factory=set)  # of the link
    restored: str = ""  # the token of the last `Restore`
    address: dict[str, str] | None = None  # None: the page keeps its own address
    faults: list[str] = field(default_factory=list)  # of the link; shown until the next change

    @property
    def opens_link(self) -> bool:
        return self.link is not None and RESUME not in self.link


_READING = ContextVar[Visit | None]("visit", default=None)


def current() -> Visit:
    return _READING.get() or st.session_state["visit"]


@contextmanager
def reading(visit: Visit) -> Iterator[None]:
    """Makes this the current visit, with or without a Streamlit session."""
    token = _READING.set(visit)
    try:
        yield
    finally:
        _READING.reset(token)


@contextmanager
def visit(page: str, title: str = "") -> Iterator[None]:
    now = st.session_state["visit"] = _begin(page)
    remembered = dict(now.texts)
    linked = {name: text for name, text in (now.link or {}).items() if name != RESUME}
    now.texts |= linked
    now.unread = set(linked)
    yield
    if now.address is None:
        return
    for name in sorted(now.unread):
        now.faults.append(f"This page has no setting {name!r:.40}.")
        del now.texts[name]
    data = {
        "page": page,
        "title": title,
        "visit": now.id,
        "restored": now.restored,
        "remembered": remembered,
        "has_link": now.link is not None,
        "texts": now.texts,
        "query": as_query(now.address),
    }
    with st.container(key="link_notice"):
        if now.faults:
            notice(f"Part of the link was left out. {' '.join(now.faults[:3])}")
    with st.container(key="address"):
        keeper = st.components.v2.component("settings", js=loader(LIVE_WEB, entry="lesson.js"))
        keeper(key="settings_keeper", data=data, on_restore_change=_note_restore)


def _begin(page: str) -> Visit:
    by_page, last = st.session_state.setdefault("settings", {}), st.session_state.get("visit")
    restore: Restore | None = st.session_state.pop("restore", None)
    if not last or last.page != page:
        link = {name: text for name, text in st.query_params.items() if not is_foreign(name)}
        return Visit(page, uuid4().hex, by_page.setdefault(page, {}), link or None)
    if not restore or restore.page != page:
        return Visit(page, last.id, last.texts, restored=last.restored, faults=last.faults)
    by_page[page] = dict(restore.texts)
    now = Visit(page, last.id, by_page[page], restored=restore.token)
    if restore.link is not None:
        pairs = parse_qsl(restore.link, keep_blank_values=True)
        now.link = {name: text for name, text in pairs if not is_foreign(name)}
    return now


def _note_restore() -> None:
    with suppress(InputError):  # after a lost connection, the tab sends anything to get a new run
        sent = st.session_state.get("settings_keeper", {}).get("restore")
        st.session_state["restore"] = validated(Restore, sent)


def as_text(value: object) -> str:
    if isinstance(value, list | tuple):
        return ",".join(map(as_text, value))
    if isinstance(value, bool):
        return "on" if value else "off"
    return f"{value:.10g}" if isinstance(value, float) else str(value)


def put(name: str, value: object) -> None:
    """Change a setting from a callback: of a button, or of a gesture on a chart."""
    current().texts[name] = as_text(value)
    current().faults.clear()


def setting[T](name: str, default: T, read: Callable[[str], T]) -> T:
    """`read` raises ValueError, with a message that completes "It must be …"."""
    now, value = current(), default
    if now.opens_link and name not in (now.link or ()):
        now.texts.pop(name, None)
    if name in now.texts:
        try:
            value = read(now.texts[name])
        except ValueError as wanted:
            if name in now.unread:
                now.faults.append(f"{name} must be {wanted}, not {now.texts.pop(name)!r:.40}.")
    now.unread.discard(name)
    now.address = now.address or {}
    if as_text(value) != as_text(default):
        now.address[name] = as_text(value)
    return value


def keep_together(defaults: Mapping[str, object], missing: Mapping[str, object]) -> None:
    """Once one of these settings is made, the address holds them all. Call it before reading them.

    A link that holds only some gets the others from `missing`, so that it outlasts new defaults.
    """
    now = current()
    made = (now.link or {}) if now.opens_link else now.texts
    if any(name in made for name in defaults):
        usual = missing if now.unread & defaults.keys() else defaults
        whole = {name: made.get(name, as_text(usual[name])) for name in defaults}
        now.texts |= whole
        now.link = now.link and now.link | whole
        now.address = (now.address or {}) | whole
