"""A lecture in one tab: the view of each slide in turn, with no menu and in large type."""

from pathlib import Path
from urllib.parse import parse_qsl

import streamlit as st

from playground.files.queries import as_query
from playground.lessons.common import footer
from playground.lessons.common.catalog import views_of
from playground.lessons.common.component import show_scene
from playground.shell.address import Visit, current, put
from playground.shell.navigation import entries, hide_menu
from playground.teaching.lectures import LECTURES, parts


def present(pages: Path, lecture: str, number: int) -> None:
    """Slides count from 1. Each keeps what the teacher has changed on it."""
    slides = LECTURES[lecture].slides
    topic, address = slides[number - 1]
    lesson, name, settings = parts(address)
    view, kept_as = views_of(entries(pages)[lesson])[name], f"{lecture}:{number}"
    settings |= parse_qsl(current().texts.get(kept_as, ""), keep_blank_values=True)

    with st.container(horizontal=True, vertical_alignment="center", key="slide"):
        st.subheader(view.question, anchor=False)
        st.text(topic)
    scene = show_scene(
        name,
        view,
        Visit(lesson, "", settings),
        on_change=lambda: put(kept_as, as_query(settings)),
        slide={"number": number, "count": len(slides)},
        on_slide=lambda wanted: put("slide", wanted),
    )
    with footer.row():
        footer.playground_link(view, scene)
        footer.notes(view)
        with footer.navigation():
            st.button("Exit", type="tertiary", on_click=put, args=("slide", 0))
            st.button("Previous", on_click=put, args=("slide", number - 1), disabled=number == 1)
            footer.position(f"Slide {number} of {len(slides)}", number / len(slides), 1)
            is_last = number == len(slides)
            st.button("Next", on_click=put, args=("slide", number + 1), disabled=is_last)
    hide_menu()
