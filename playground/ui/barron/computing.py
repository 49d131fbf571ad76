"""Showing a study's curves as they are computed."""

from collections.abc import Callable

from playground.approximation.jobs import Curve, CurveJob
from playground.approximation.results import Results
from playground.approximation.study import Study
from playground.approximation.tables import medians_csv
from playground.ui.computing import watch


def watch_study(heading: str, study: Study, draw: Callable[[Results, bool], None]) -> None:
    def draw_curves(curves: dict[CurveJob, Curve], is_running: bool) -> None:
        draw(Results(study, curves), is_running)

    watch(heading, study.jobs(), draw_curves, lambda curves: medians_csv(Results(study, curves)))
