"""The two rates as a calculator, and what happens when the constants are put back."""

import streamlit as st

from playground.approximation import theory
from playground.approximation.results import Results
from playground.approximation.study import MOST_DIMENSIONS, MOST_UNITS, Study
from playground.approximation.targets import TARGETS
from playground.figures.barron.bounds import bound_beside_measurement, rates_alone
from playground.ui.barron import controls
from playground.ui.barron.computing import watch_study
from playground.ui.charts import charts
from playground.wording import number

LARGEST_H = 100_000
CHART_HEIGHT = 260


def show() -> None:
    with controls.row():
        p = st.number_input("Inputs p", 1, MOST_DIMENSIONS, 10, width=140, **controls.kept("sum_p"))
        h = st.number_input("Units h", 1, LARGEST_H, 21, width=140, **controls.kept("sum_h"))
        target = controls.target()
    show_rates(p, h)
    study = Study(target=target, dimensions=(p,), methods=("network",), h=min(h, MOST_UNITS))
    heading = f"##### The bound itself\n{controls.target_heading(target)}"
    watch_study(heading, study, lambda results, is_running: show_bound(results, h))


def show_rates(p: int, h: int) -> None:
    st.markdown("##### Rates without their constants")
    words, picture = st.columns(2, gap="medium")
    terms = theory.terms_for_equal_rate(p, h)
    with words:
        with st.container(horizontal=True):
            st.metric("Network, $1/h$", number(theory.network_rate(h)))
            st.metric("Fixed basis, $h^{-2/p}$", number(theory.fixed_basis_rate(p, h)))
            st.metric("Terms for equal accuracy", f"{terms:,.0f}" if terms < 1e9 else number(terms))
        st.markdown(
            f"- {exponents(p)}\n"
            "- Both constants are set to 1, so these numbers **predict no error**.\n"
            "- $1/h$ is an upper bound, $O(1/h)$, for targets whose Barron constant $C$ is "
            "finite.\n"
            r"- $h^{-2/p}$ is a **worst case**, $\Omega(h^{-2/p})$: every fixed basis has a "
            "hardest "
            "such target. Others can be far easier."
        )
    with picture:
        charts([rates_alone(p, h)], "rates", "The two rates", CHART_HEIGHT, least_width=280)


def exponents(p: int) -> str:
    if p == 2:
        return "At p = 2 **the exponents agree**: both are −1. The errors need not."
    favoured = "network" if p > 2 else "fixed basis"
    return f"The exponents are −1 and −{2 / p:.2g}, which favours the {favoured}."


def show_bound(results: Results, h: int) -> None:
    study = results.study
    words, picture = st.columns(2, gap="medium")
    sentences = [
        "Some network of $h$ units has a mean squared error of at most $4C^2/h$ on the cube. "
        "The theorem does not say how to find it."
    ]
    figures = None
    for job, curve in results.curves.items():  # the study's one curve, once it is in
        constant = job.task.draw_target().barron_constant
        at_one_unit = theory.network_bound(constant, 1) / curve.variance
        bound, error = at_one_unit / study.h, curve.scores[-1].error
        sentences.append(
            f"Here $C$ = {number(constant)} and the variance is {number(curve.variance)}. At "
            f"h = {study.h} the bound is {number(bound)} times the variance, and a fitted network "
            f"reaches {number(error)}: **the bound is {number(bound / error)} times as high**. It "
            f"beats predicting the mean only from about h = {number(at_one_unit)}."
        )
        least = TARGETS[study.target].plotted_down_to
        figures = [bound_beside_measurement(results, at_one_unit, least)]
    sentences.append(both_bounds(study.dimensions[0], h))
    words.markdown("\n".join(f"- {sentence}" for sentence in sentences))
    with picture:
        charts(figures, "bound", "The bound and a fitted network", CHART_HEIGHT, least_width=280)


def both_bounds(p: int, h: int) -> str:
    network, basis = theory.network_bound(1, h), theory.fixed_basis_bound(p, h)
    verdict = "**That separates them.**" if network < basis else "**That does not separate them**"
    if network >= basis:
        parting = theory.h_where_bounds_part(p)
        verdict += f" until h = {parting:,}." if parting else " at any h."
    return (
        f"Over all targets with $C$ = 1, at h = {h:,}: a network can always reach "
        f"{number(network)}, and any fixed basis has a target on which its error is at least "
        f"{number(basis)}. {verdict}"
    )
