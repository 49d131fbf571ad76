"""The lessons as one course: every view in turn, with Previous and Next."""

import streamlit as st

from playground.lessons.common import footer
from playground.lessons.common.catalog import lesson_entries, views_of
from playground.shell.address import RESUME, put
from playground.shell.navigation import HOME, go_to, pages_folder


def previous_and_next(lesson: str, views: list[str], view: str) -> None:
    lessons = lesson_entries(pages_folder())
    names, place = list(lessons), views.index(view)
    number = names.index(lesson)

    def move(step: int) -> None:
        if 0 <= place + step < len(views):
            put("view", views[place + step])
            st.rerun()
        if number + step == len(names):
            go_to(HOME)
        other = names[number + step]
        theirs = list(views_of(lessons[other]))
        go_to(other, {"view": theirs[0 if step > 0 else -1], RESUME: "on"})

    is_last = (number, place) == (len(names) - 1, len(views) - 1)
    with footer.navigation():
        if st.button("Previous", key="previous", disabled=number == place == 0):
            move(-1)
        done = number + (place + 1) / len(views)
        words = f"Lesson {number + 1} of {len(names)}: {lessons[lesson].title}"
        footer.position(words, done, len(names))
        if st.button("Finish" if is_last else "Next", key="next", type="primary"):
            move(1)
