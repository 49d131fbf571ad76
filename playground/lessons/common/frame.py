"""What every lesson has: a question, a few controls, a picture, a finding and a link."""

from collections.abc import Callable
from dataclasses import dataclass

import streamlit as st

from playground.experiment.spec import Experiment
from playground.files.links import Link, link_fields
from playground.lessons.common import controls
from playground.lessons.common.terms import glossary
from playground.shell.navigation import HOME, link_to

CHART_HEIGHT = 340  # leaves room for the rest of a lesson on a projector's 720 lines
TALL_CHART = 380  # the same, where nothing plays and so no bar is needed


@dataclass(frozen=True, slots=True)
class View:
    label: str
    question: str
    # Draws the controls, the picture and the finding. Returns the case for the playground.
    show: Callable[[], Experiment | Link]
    # Markdown, a click away: the method, and where we depart from a slide and why.
    # The rarer words of terms.py are explained in the views whose question or notes use them.
    notes: str = ""
    # Say "a related case" where the playground cannot run the very one.
    link_label: str = "Open this case in the playground"


def lesson(views: dict[str, View]) -> None:
    """The keys of `views` are in teachers' links."""
    name = next(iter(views))
    with st.container(horizontal=True, vertical_alignment="center", key="lesson"):
        heading = st.empty()
        if len(views) > 1:
            labels = {name: view.label for name, view in views.items()}
            name = controls.choice("View", "view", labels, name, label_visibility="collapsed")
    view = views[name]
    heading.subheader(view.question, anchor=False)
    case = view.show()
    with st.container(horizontal=True, vertical_alignment="center"):
        link_to(HOME, view.link_label, link_fields(case if isinstance(case, Link) else Link(case)))
        with st.container(horizontal=True, width="content"):
            if view.notes:
                aside("Notes", "info", view.notes)
            aside("Terms", "menu_book", glossary(f"{view.question} {view.notes}"))


def aside(label: str, icon: str, text: str) -> None:
    st.popover(label, icon=f":material/{icon}:", type="tertiary").markdown(text, width=560)


def finding(sentence: str) -> None:
    """What the picture shows. Build it from the numbers, so that it holds for any setting."""
    st.markdown(sentence)
