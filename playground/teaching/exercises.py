"""The ready-made exercises, and the way to the builder."""

import streamlit as st

from playground.files.links import Link, link_fields
from playground.shell.navigation import HOME, link_to
from playground.teaching.exercise_bank import ReadyExercise, exercise_bank

ACROSS = 4


def show() -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader("Exercises", anchor=False)
        link_to(HOME, "Build your own", {"build": "exercise"})
        link_to("worksheets", "Put several on a worksheet")
    st.markdown(
        "Open one and press **Share** for its link and QR code, or to edit it. "
        "Students press **Hand in**, and send you the file."
    )
    bank = list(exercise_bank().values())
    for first in range(0, len(bank), ACROSS):
        for column, ready in zip(st.columns(ACROSS, border=True), bank[first:], strict=False):
            with column.container(height="stretch"):
                card(ready)


def card(ready: ReadyExercise) -> None:
    idea, start, exercise = ready
    fields = link_fields(Link(start, exercise=exercise))
    goal = exercise.goal.sentence(not start.data.class_count) if exercise.goal else "none"
    link_to(HOME, exercise.title, fields)
    st.markdown(f"**{idea}**  \nGoal: {goal}")
    st.space("stretch")
    link_to("hand-ins", "Check its hand-ins", fields)
