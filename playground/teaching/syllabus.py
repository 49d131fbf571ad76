"""Each topic of a lecture, in the lecture's order, with a link to the view that shows it."""

from html import escape
from pathlib import Path

import streamlit as st

from playground.lessons.common import controls
from playground.lessons.common.catalog import views_by_lesson
from playground.lessons.common.footer import full_address
from playground.shell.address import put, setting
from playground.shell.navigation import entries
from playground.teaching.lectures import LECTURES, parts
from playground.teaching.presenting import present

STYLE = """<style>
.syllabus { width: 100%; border-collapse: collapse; max-width: 60rem; font-size: 0.95rem; }
.syllabus tr { border-bottom: 1px solid #8883; }
.syllabus :is(th, td) { padding: 0.25rem 1rem 0.25rem 0; text-align: left; }
.syllabus th { padding-top: 1.2rem; font-size: 1.1rem; }
.syllabus td:last-child { width: 6rem; padding-right: 0; }
.syllabus a { color: inherit; }
.syllabus button { width: 6rem; border: 1px solid #8886; border-radius: 0.5rem; background: none; }
@media (width < 700px) {
  .syllabus tr { display: grid; grid-template-columns: 1fr auto; align-items: center; }
  .syllabus td:first-child { grid-column: span 2; padding-bottom: 0; }
}
</style>"""
SCRIPT = Path(__file__).with_suffix(".js")


def show(pages: Path) -> None:
    titles = {name: lecture.title for name, lecture in LECTURES.items()}
    name = setting("lecture", "A", controls.one_of(titles))
    if number := controls.numbers("slide", 0, len(LECTURES[name].slides), [0])[0]:
        present(pages, name, number)
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader("Syllabus", anchor=False)
        controls.choice("Lecture", "lecture", titles, "A", label_visibility="collapsed")
        st.button("Present", type="primary", on_click=put, args=("slide", 1))
    st.markdown(
        "A link for each slide, in order. **Present** shows them all in this tab: the arrow keys "
        "turn the slides, the space bar reveals each finding, and Escape comes back here."
    )
    sections = (section(pages, *each) for each in LECTURES[name].sections.items())
    table = f'<table class="syllabus">{"".join(sections)}</table>'
    script = f"<script>{SCRIPT.read_text()}</script>"
    st.html(STYLE + table + script, unsafe_allow_javascript=True)


def section(pages: Path, heading: str, topics: dict[str, str]) -> str:
    rows = "".join(row(pages, topic, address) for topic, address in topics.items())
    return f'<tbody><tr><th colspan="3" scope="rowgroup">{escape(heading)}</th></tr>{rows}</tbody>'


def row(pages: Path, topic: str, address: str) -> str:
    lesson, view, _ = parts(address)
    where = escape(f"{entries(pages)[lesson].title} › {views_by_lesson(pages)[lesson][view].label}")
    url = escape(full_address(address))
    link = f'<a href="{url}" target="_blank">{where}</a>'
    cells = (escape(topic), link, "<button>Copy link</button>")
    return f"<tr>{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>"
