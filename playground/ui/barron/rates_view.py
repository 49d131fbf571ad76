"""The two views of one study: error against h, and error against p."""

from collections.abc import Iterable

import streamlit as st

from playground.approximation import conclusions
from playground.approximation.jobs import doubling_to
from playground.approximation.methods import METHODS
from playground.approximation.results import FIRST_H_OF_SLOPE, FLOOR, Results
from playground.approximation.samples import FRESH_POINTS
from playground.approximation.study import Study
from playground.approximation.targets import TARGETS
from playground.figures.barron.rates import (
    ErrorScale,
    error_against_h,
    error_against_p,
    slope_against_p,
)
from playground.ui.barron import controls
from playground.ui.barron.computing import watch_study
from playground.ui.charts import charts
from playground.wording import number, signed

CHART_HEIGHT = 290


def against_h() -> None:
    with controls.row():
        settings = controls.study_settings()
        training = st.toggle("Training error too", **controls.kept("training"))
    if not (study := controls.study_or_refusal(settings)):
        return
    scale = ErrorScale(TARGETS[study.target].plotted_down_to)

    def draw(results: Results, is_running: bool) -> None:
        figures = [error_against_h(results, p, scale, training) for p in study.dimensions]
        charts(figures, "against_h", "Error against h, for each p", CHART_HEIGHT, least_width=215)
        if not is_running:
            conclude(results, study.h, conclusions.slopes(results))

    watch_study(controls.target_heading(study.target), study, draw)


def against_p() -> None:
    row = controls.row()
    with row:
        settings = controls.study_settings()
    if not (study := controls.study_or_refusal(settings)):
        return
    with row:
        sizes = controls.numbers(doubling_to(study.h))
        h = controls.choice("Compare at h", f"at_h_to_{study.h}", sizes, study.h)
    scale = ErrorScale(TARGETS[study.target].plotted_down_to)

    def draw(results: Results, is_running: bool) -> None:
        figures = [error_against_p(results, h, scale), slope_against_p(results)]
        charts(figures, "against_p", "Error and slope against p", CHART_HEIGHT, least_width=320)
        if not is_running:
            conclude(results, h, conclusions.effect_of_dimension(results, h))

    watch_study(controls.target_heading(study.target), study, draw)


def conclude(results: Results, h: int, trends: Iterable[str]) -> None:
    study = results.study
    verdicts = [*conclusions.who_wins(results, h), *conclusions.overfitting(results, h)]
    for column, sentences in zip(st.columns(2), [verdicts, trends], strict=True):
        column.markdown("\n".join(f"- {sentence}" for sentence in sentences))
    st.markdown(f"##### Error at h = {h}, and slope")
    with st.container(key="barron_table"):
        st.markdown(table(results, h))
    seeds = (
        f"Lines are medians of {study.seeds} seeds, and bands span the best seed to the worst. "
        if study.seeds > 1
        else ""
    )
    st.caption(
        f"Each model is given {study.points:,} points of the cube [−1, 1]ᵖ. Its error is the mean "
        f"squared error on {FRESH_POINTS:,} fresh points, over the target's variance. {seeds}"
        f"A slope is fitted to three or more points with h ≥ {FIRST_H_OF_SLOPE} and an error above "
        f"{number(FLOOR)}. Of the grey guides, only the slope has a meaning. A grid needs 2ᵖ terms "
        "or more, so it may not fit within h. This command prints the same figures:"
    )
    st.code(command(study), "bash", wrap_lines=True)


def table(results: Results, h: int) -> str:
    dimensions = results.study.dimensions
    rows = [["Method", *(f"p = {p}" for p in dimensions)], ["---"] * (len(dimensions) + 1)]
    for method in results.study.methods:
        rows.append([METHODS[method].label, *(cell(results, method, p, h) for p in dimensions)])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def cell(results: Results, method: str, p: int, h: int) -> str:
    point, slope = results.at(method, p, h), results.slope(method, p)
    if not point:
        return "*does not fit*" if results.has_tried(method, p) else "*stopped*"
    return number(point.error) + ("" if slope is None else f" ({signed(slope)})")


def command(study: Study) -> str:
    words = [
        f"neural-playground barron --target {study.target}",
        f"--dimensions {','.join(map(str, study.dimensions))} --max-h {study.h}",
        f"--points {study.points} --seed {study.seed} --seeds {study.seeds}",
    ]
    if study.methods != controls.USUAL.methods:
        words.append(f"--methods {','.join(study.methods)}")
    if study.equal_parameters:
        words.append("--equal-parameters")
    return " ".join(words)
