"""Each topic of a lecture, in the lecture's order, with a link to the view that shows it."""

from html import escape
from pathlib import Path
from urllib.parse import parse_qs, urljoin

import streamlit as st

from playground.lessons.common import controls
from playground.lessons.common.catalog import views_by_lesson
from playground.shell.navigation import entries
from playground.shell.network import address_for_others
from playground.teaching.lectures import LECTURES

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
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader("Syllabus", anchor=False)
        titles = {name: lecture.title for name, lecture in LECTURES.items()}
        name = controls.choice("Lecture", "lecture", titles, "A", label_visibility="collapsed")
    st.markdown("A link for each slide, in order. Each opens in a new tab.")
    sections = (section(pages, *each) for each in LECTURES[name].sections.items())
    table = f'<table class="syllabus">{"".join(sections)}</table>'
    script = f"<script>{SCRIPT.read_text()}</script>"
    st.html(STYLE + table + script, unsafe_allow_javascript=True)


def section(pages: Path, heading: str, topics: dict[str, str]) -> str:
    rows = "".join(row(pages, topic, address) for topic, address in topics.items())
    return f'<tbody><tr><th colspan="3" scope="rowgroup">{escape(heading)}</th></tr>{rows}</tbody>'


def row(pages: Path, topic: str, address: str) -> str:
    lesson, _, query = address.partition("?")
    view = views_by_lesson(pages)[lesson][parse_qs(query)["view"][0]]
    where = escape(f"{entries(pages)[lesson].title} › {view.label}")
    url = escape(urljoin(address_for_others(here := st.context.url or "") or here, address))
    link = f'<a href="{url}" target="_blank">{where}</a>'
    cells = (escape(topic), link, "<button>Copy link</button>")
    return f"<tr>{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>"
