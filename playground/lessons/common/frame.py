"""A lesson's page: the question and the choice of view, the scene, and a row of links."""

import streamlit as st

from playground.lessons.common import controls, course, footer
from playground.lessons.common.component import show_scene
from playground.lessons.common.scene import View, finding
from playground.shell.address import current, setting
from playground.shell.navigation import hide_menu

__all__ = ["CHART_HEIGHT", "TALL_CHART", "View", "finding", "lesson"]

CHART_HEIGHT, TALL_CHART = 340, 380  # in pixels, on a narrow screen
ASKED = "asked"  # the views whose prediction was made or skipped. It stays out of the address.


def lesson(views: dict[str, View]) -> None:
    """The keys of `views` are in teachers' links."""
    visit, is_embedded = current(), st.context.is_embedded
    with st.container(horizontal=True, vertical_alignment="center", key="lesson"):
        heading = st.empty()
        labels, first = {name: view.label for name, view in views.items()}, next(iter(views))
        if is_embedded or len(views) == 1:
            name = setting("view", first, controls.one_of(labels))
        else:
            name = controls.choice("View", "view", labels, first, label_visibility="collapsed")
    view = views[name]
    heading.subheader(view.question, anchor=False)

    asked = set(filter(None, visit.texts.get(ASKED, "").split(",")))
    once_asked = {ASKED: ",".join(sorted(asked | {name}))}
    if visit.opens_link:
        visit.texts |= once_asked
    is_due = name not in asked and not visit.opens_link
    scene = show_scene(name, view, visit, skip_prediction=once_asked if is_due else None)

    with footer.row():
        footer.playground_link(view, scene)
        footer.notes(view)
        if not is_embedded:
            footer.share(visit.page, {"view": name} | (visit.address or {}), view.question)
            course.previous_and_next(visit.page, list(views), name)
    if is_embedded:
        hide_menu()
