"""Each topic of a lecture, in the lecture's order, with the address that shows it."""

from html import escape
from pathlib import Path
from urllib.parse import parse_qs, urljoin

import streamlit as st

from playground.ui import controls
from playground.ui.lectures import LECTURES
from playground.ui.lessons.catalog import views_by_lesson
from playground.ui.navigation import entries

STYLE = """<style>
.syllabus { width: 100%; border-collapse: collapse; table-layout: fixed; font-size: 0.95rem; }
.syllabus :is(th, td) { padding: 0.3rem 1rem 0.3rem 0; border-bottom: 1px solid #8883; }
.syllabus th { text-align: left; }
.syllabus tbody th { padding-top: 1.2rem; font-size: 1.1rem; }
.syllabus thead th:nth-child(2) { width: 24%; }
.syllabus thead th:nth-child(3) { width: 44%; }
.syllabus a { color: inherit; }
.syllabus code { color: inherit; background: none; font: inherit; user-select: all; }
.syllabus td { overflow-wrap: anywhere; }
@media (width < 700px) {
  .syllabus thead { display: none; }
  .syllabus :is(tr, th, td) { display: block; }
  .syllabus td:not(:last-child) { padding-bottom: 0; border: 0; }
}
</style>"""
HEAD = "<thead><tr><th>Topic</th><th>Shown in</th><th>Address</th></tr></thead>"


def show(pages: Path) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader("Syllabus", anchor=False)
        titles = {name: lecture.title for name, lecture in LECTURES.items()}
        name = controls.choice("Lecture", "lecture", titles, "A", label_visibility="collapsed")
    st.markdown("A link for each slide, in order. Click an address to select it, then copy it.")
    sections = (section(pages, *each) for each in LECTURES[name].sections.items())
    st.html(f'{STYLE}<table class="syllabus">{HEAD}{"".join(sections)}</table>')


def section(pages: Path, heading: str, topics: dict[str, str]) -> str:
    rows = "".join(row(pages, topic, address) for topic, address in topics.items())
    return f'<tbody><tr><th colspan="3" scope="rowgroup">{escape(heading)}</th></tr>{rows}</tbody>'


def row(pages: Path, topic: str, address: str) -> str:
    lesson, _, query = address.partition("?")
    view = views_by_lesson(pages)[lesson][parse_qs(query)["view"][0]]
    where = escape(f"{entries(pages)[lesson].title} › {view.label}")
    url = escape(urljoin(st.context.url or "", address))
    cells = (escape(topic), f'<a href="{url}">{where}</a>', f"<code>{url}</code>")
    return f"<tr>{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>"
