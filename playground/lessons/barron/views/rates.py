"""The two views of one study: error against h, and error against p."""

from collections.abc import Iterable

import streamlit as st

from playground.experiment.spec import Experiment
from playground.lessons.barron.figures.rates import (
    ErrorScale,
    error_against_h,
    error_against_p,
    slope_against_p,
)
from playground.lessons.barron.maths import conclusions
from playground.lessons.barron.maths.jobs import doubling_to
from playground.lessons.barron.maths.results import FIRST_H_OF_SLOPE, FLOOR, Results
from playground.lessons.barron.maths.samples import FRESH_POINTS
from playground.lessons.barron.maths.study import Study
from playground.lessons.barron.maths.tables import command, summary_markdown
from playground.lessons.barron.maths.targets import TARGETS
from playground.lessons.barron.views import settings
from playground.lessons.barron.views.computing import watch_study
from playground.lessons.barron.views.related import LINK_LABEL, related_case
from playground.lessons.common import controls
from playground.lessons.common.charts import charts
from playground.lessons.common.frame import View, finding
from playground.wording import number

CHART_HEIGHT = 270
TABLE_STYLE = "<style>.st-key-barron_table { overflow-x: auto; white-space: nowrap }</style>"
NOTES = f"""
**Barron's theorem:** some network of h units has a mean squared error of at most $4C^2/h$, however
many inputs p there are. $C$ is the target's Barron constant.

Every model is fitted to points of the cube [−1, 1]ᵖ. Its **error** is the mean squared error on
{FRESH_POINTS:,} fresh points, over the target's variance, so predicting the mean scores 1.

The **network** has one layer of h tanh units, and learns their directions from the points alone.
{settings.BASES} A grid needs 2ᵖ terms or more, so it may not fit within h.

Each seed draws new points, and a new target if that has random parts. A line is the median over
the seeds, and its band spans the best seed to the worst.

A **slope** is fitted to three or more points with h ≥ {FIRST_H_OF_SLOPE}. It leaves out errors
below {number(FLOOR)}, where a network's error shows only where its fitter stopped.

Of the grey guides, only the slope has a meaning. $1/h$ is an upper bound, and $h^{{-2/p}}$ is the
worst case of a fixed basis, so a measured curve may fall faster than either. These fits illustrate
the theorems, and do not prove them.
"""


def against_h() -> Experiment:
    with controls.row():
        chosen = settings.study_settings()
        training = controls.toggle("Training error too", "training")

    def draw(results: Results) -> None:
        study, scale = results.study, scale_of(results.study)
        figures = [error_against_h(results, p, scale, training) for p in study.dimensions]
        charts(figures, "against_h", "Error against h, for each p", CHART_HEIGHT, least_width=215)
        conclude(results, study.h, conclusions.slopes(results))

    if study := settings.study_or_refusal(chosen):
        watch_study(settings.heading(study.target), study, draw)
    return related_case((study or settings.USUAL).h)


def against_p() -> Experiment:
    row = controls.row()
    with row:
        chosen = settings.study_settings()
    study = settings.study_or_refusal(chosen)
    with row:
        sizes = doubling_to((study or settings.USUAL).h)
        h = controls.choice("Compare at h", "at", settings.numerals(sizes), sizes[-1])

    def draw(results: Results) -> None:
        figures = [error_against_p(results, h, scale_of(results.study)), slope_against_p(results)]
        charts(figures, "against_p", "Error and slope against p", CHART_HEIGHT, least_width=320)
        conclude(results, h, conclusions.effect_of_dimension(results, h))

    if study:
        watch_study(settings.heading(study.target), study, draw)
    return related_case(h)


def scale_of(study: Study) -> ErrorScale:
    return ErrorScale(TARGETS[study.target].plotted_down_to)


def conclude(results: Results, h: int, trends: Iterable[str]) -> None:
    """Only from all the curves: until then the best fixed basis may be one that is missing."""
    if results.is_complete:
        verdicts = [*conclusions.who_wins(results, h), *conclusions.overfitting(results, h)]
        finding(f"{' '.join(verdicts)}  \n{' '.join(trends)}")
    else:
        st.caption("The conclusions follow when every curve is in.")
    with st.expander(f"Every error at h = {h}, with its slope", type="compact"):
        st.html(TABLE_STYLE)
        st.container(key="barron_table").markdown(summary_markdown(results, h))
        if results.is_complete:
            st.caption("This command prints the same errors:")
            st.code(command(results.study), "bash", wrap_lines=True)


AGAINST_H = View(
    "Error against h",
    "How fast does the error fall?",
    against_h,
    notes=NOTES,
    link_label=LINK_LABEL,
)
AGAINST_P = View(
    "Error against p",
    "What do more inputs cost?",
    against_p,
    notes=NOTES,
    link_label=LINK_LABEL,
)
