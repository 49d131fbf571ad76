"""Each topic of the two lectures, with the address of the view that shows it."""

from collections.abc import Iterator
from html import escape
from pathlib import Path
from urllib.parse import urljoin

import streamlit as st

from playground.ui import controls
from playground.ui.lessons.catalog import views_by_lesson
from playground.ui.navigation import entries

LECTURES = {
    "A": "Lecture A: approximation and training",
    "B": "Lecture B: deep neural networks",
}
STYLE = """<style>
.syllabus { width: 100%; border-collapse: collapse; font-size: 0.95rem; }
.syllabus :is(th, td) { padding: 0.3rem 1rem 0.3rem 0; border-top: 1px solid #8883; }
.syllabus th { text-align: left; }
.syllabus a { color: inherit; font-weight: 600; }
.syllabus code { color: inherit; background: none; user-select: all; overflow-wrap: anywhere; }
@media (width < 700px) { .syllabus :is(th, td):last-child { display: none; } }
</style>"""


def show(pages: Path) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader("Syllabus", anchor=False)
        lecture = controls.choice("Lecture", "lecture", LECTURES, "A", label_visibility="collapsed")
    st.markdown("One link for each slide. Click an address to select it, then copy it.")
    head = "<tr><th>Topic</th><th>Shown in</th><th>Address</th></tr>"
    st.html(f'{STYLE}<table class="syllabus">{head}{"".join(rows(pages, lecture))}</table>')


def rows(pages: Path, lecture: str) -> Iterator[str]:
    for name, views in views_by_lesson(pages).items():
        for key, view in views.items():
            url = escape(urljoin(st.context.url or "", f"{name}?view={key}"))
            where = escape(f"{entries(pages)[name].title} › {view.label}")
            if topics := [escape(topic) for its, topic in view.topics if its == lecture]:
                link = f'<a href="{url}">{where}</a>'
                cells = ("<br>".join(topics), link, f"<code>{url}</code>")
                yield f"<tr>{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>"
