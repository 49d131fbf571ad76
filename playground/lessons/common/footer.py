"""The row under a view: its case in the playground, its notes, and ways to share it."""

from html import escape
from urllib.parse import urljoin

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from playground.files.links import link_fields
from playground.files.queries import as_query
from playground.lessons.common.scene import Scene, View
from playground.lessons.common.terms import glossary
from playground.shell.navigation import HOME, link_to
from playground.shell.network import address_for_others


def row() -> DeltaGenerator:
    return st.container(horizontal=True, vertical_alignment="center", key="footer")


def navigation() -> DeltaGenerator:
    return st.container(
        horizontal=True, vertical_alignment="center", horizontal_alignment="right", key="course"
    )


def position(words: str, done: float, pieces: int) -> None:
    """The words, over a bar of so many pieces, of which `done` are filled."""
    shares = (min(max(done - piece, 0), 1) for piece in range(pieces))
    bar = "".join(f'<i style="--done: {share:.0%}"></i>' for share in shares)
    st.html(
        f'<div class="course-position">{escape(words)}<span>{bar}</span></div>', width="content"
    )


def playground_link(view: View, scene: Scene) -> None:
    with st.container(key="case", width="content"):
        if scene.link:
            link_to(HOME, view.link_label, link_fields(scene.link))


def notes(view: View) -> None:
    if view.notes:
        _popover("Notes", "info").markdown(view.notes, width=560)
    terms = glossary(f"{view.question} {view.guide} {view.notes}")
    _popover("Terms", "menu_book").markdown(terms, width=560)


def share(lesson: str, settings: dict[str, str], title: str) -> None:
    url = full_address(f"{lesson}?{as_query(settings)}")
    with _popover("Share", "share").container(width=560):
        st.markdown("**Link.** It opens this view as it is now, and asks for no prediction.")
        st.code(url, None, wrap_lines=True)
        st.markdown("**Embed code.** Paste it into a course page, to show this view alone.")
        st.code(embed_code(url, title), None, wrap_lines=True)
        st.markdown("To download a figure, use the PNG or SVG button in its corner.")


def full_address(address: str) -> str:
    """As other computers reach it, where they can."""
    here = st.context.url or ""
    return urljoin(address_for_others(here) or here, address)


def embed_code(url: str, title: str) -> str:
    source = escape(f"{url}&embed=true")
    size = 'width="100%" height="600" style="border: 0"'
    return f'<iframe src="{source}" title="{escape(title)}" {size}></iframe>'


def _popover(label: str, icon: str) -> DeltaGenerator:
    return st.popover(label, icon=f":material/{icon}:", type="tertiary")
