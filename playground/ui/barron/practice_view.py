"""What the theorem does and does not mean, an experiment at a time."""

import streamlit as st

from playground.approximation.practice import LESSONS
from playground.approximation.results import Results
from playground.approximation.targets import TARGETS
from playground.figures.barron.rates import ErrorScale, error_against_h
from playground.ui.barron import controls
from playground.ui.barron.computing import watch_study
from playground.ui.barron.rates_view import command
from playground.ui.charts import charts


def show() -> None:
    titles = {name: lesson.title for name, lesson in LESSONS.items()}
    question = "Barron's rate does not depend on p. What does that mean in practice?"
    lesson = LESSONS[controls.choice(question, "lesson", titles, next(iter(titles)))]
    study, scale = lesson.study, ErrorScale(lesson.plotted_down_to)
    (p,) = study.dimensions

    def draw(results: Results, is_running: bool) -> None:
        picture, words = st.columns([3, 2], gap="medium")
        with picture:
            figure = error_against_h(results, p, scale, lesson.shows_training_error)
            charts([figure], "lesson", lesson.title, height=380, least_width=280)
        with words:
            st.markdown(
                f"**{TARGETS[study.target].label}** in {p} dimensions, {study.points:,} training "
                f"points, median of {study.seeds} seeds."
            )
            st.markdown(lesson.setup)
            if len(results.curves) == len(study.jobs()):
                st.info(lesson.finding(results))
                st.code(command(study), "bash", wrap_lines=True)

    watch_study(f"##### {lesson.claim}", study, draw)
