"""The lecture's two rates, as a calculator."""

import streamlit as st

from playground.experiment.spec import Experiment
from playground.lessons.barron.figures.bounds import rates_alone
from playground.lessons.barron.maths import theory
from playground.lessons.barron.maths.shallow import parameter_count
from playground.lessons.barron.maths.study import MOST_UNITS
from playground.lessons.barron.views import settings
from playground.lessons.barron.views.related import LINK_LABEL, related_case
from playground.lessons.common import controls
from playground.lessons.common.charts import charts
from playground.lessons.common.frame import CHART_HEIGHT, View, finding
from playground.wording import number

CAVEAT = (
    "These are **rates without constants**, so neither is a forecast. $1/h$ is an upper bound, for "
    "targets whose Barron constant $C$ is finite. $h^{-2/p}$ is a **worst case**: every fixed "
    "basis has a hardest such target, and others can be far easier."
)
NOTES = r"""
Both constants are set to 1. Equal accuracy means $n^{-2/p} = 1/h$, so a fixed basis needs
$n = h^{p/2}$ terms, rounded up.

The lecture writes $O(h^{-2/p})$ for a fixed basis. That rate is a lower bound for the hardest
target, so we write $\Omega$. The lecture's $O(1/h)$ leaves out $C$, which can grow exponentially
with $p$. *The bound* puts the constants back.
"""


def show() -> Experiment:
    with controls.row():
        p, h = settings.p_and_h()
    picture, words = st.columns(2, gap="medium")
    terms = theory.terms_for_equal_rate(p, h)
    with words:
        with st.container(horizontal=True):
            st.metric("Network, $1/h$", number(theory.network_rate(h)))
            st.metric("Fixed basis, $h^{-2/p}$", number(theory.fixed_basis_rate(p, h)))
            st.metric("Terms for equal accuracy", f"{terms:,}" if terms < 1e8 else number(terms))
        finding(f"{exponents(p)} {cost_of_units(p, h)}")
        finding(CAVEAT)
    with picture:
        charts([rates_alone(p, h)], "rates", "The two rates", CHART_HEIGHT, least_width=280)
    return related_case(min(h, MOST_UNITS))


def exponents(p: int) -> str:
    if p == 2:
        return "At p = 2 **the exponents agree**: both are −1. The errors need not."
    favoured = "network" if p > 2 else "fixed basis"
    return f"The exponents are −1 and −{2 / p:.2g}, which favours the {favoured}."


def cost_of_units(p: int, h: int) -> str:
    return f"A term has one parameter, but this network has {parameter_count(p, h):,} in all."


VIEW = View(
    "The arithmetic",
    "What do the two rates say?",
    show,
    notes=NOTES,
    link_label=LINK_LABEL,
)
