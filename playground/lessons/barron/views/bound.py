"""Barron's bound with its constant, beside a fitted network."""

import streamlit as st

from playground.experiment.spec import Experiment
from playground.lessons.barron.figures.bounds import bound_beside_measurement
from playground.lessons.barron.maths import conclusions
from playground.lessons.barron.maths.results import Results
from playground.lessons.barron.maths.study import MOST_UNITS, Study
from playground.lessons.barron.maths.targets import TARGETS
from playground.lessons.barron.views import settings
from playground.lessons.barron.views.computing import watch_study
from playground.lessons.barron.views.related import LINK_LABEL, related_case
from playground.lessons.common import controls
from playground.lessons.common.charts import charts
from playground.lessons.common.frame import CHART_HEIGHT, View, finding

THEOREM = (
    "**Barron's bound:** some network of $h$ units has a mean squared error of at most $4C^2/h$."
)
NOTES = r"""
The bound holds on the cube [−1, 1]ᵖ. The theorem does not say how to find the network.

Write the target as a sum of waves with frequencies $\omega$. Its **Barron constant** $C$ adds up
each wave's amplitude times $\|\omega\|_1$. Another sum that agrees with it on the cube may give a
smaller $C$.

The **worst case of a fixed basis** comes from counting. The waves $\cos(\pi k \cdot x)$ and
$\sin(\pi k \cdot x)$ are orthogonal on the cube, and $h$ functions cannot come close to many more
than $h$ of them.

The variance is measured on the fresh points.
"""


def show() -> Experiment:
    with controls.row():
        target = settings.target()
        p, h = settings.p_and_h()
    study = Study(target=target, dimensions=(p,), methods=("network",), h=min(h, MOST_UNITS))

    def draw(results: Results) -> None:
        picture, words = st.columns([3, 2], gap="medium")
        with picture:
            least = TARGETS[target].plotted_down_to
            figures = [bound_beside_measurement(results, least)] if results.is_complete else None
            charts(figures, "bound", "The bound and a fitted network", CHART_HEIGHT, 280)
        with words:
            for sentence in conclusions.looseness(results):
                finding(sentence)
            if h > study.h:
                st.caption(f"Networks are fitted only up to h = {study.h}.")
            with st.expander("Does it beat the worst case of a fixed basis?", type="compact"):
                finding(conclusions.both_bounds(p, h))

    watch_study(settings.heading(target, THEOREM), study, draw)
    return related_case(study.h)


VIEW = View(
    "The bound",
    "How loose is the bound?",
    show,
    notes=NOTES,
    link_label=LINK_LABEL,
)
