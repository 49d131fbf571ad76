"""Showing a study's curves as they are computed."""

from collections.abc import Callable

from playground.approximation.results import Results
from playground.approximation.study import Study
from playground.approximation.tables import medians_csv
from playground.ui.computing import watch


def watch_study(heading: str, study: Study, draw: Callable[[Results], None]) -> None:
    watch(
        heading,
        study.jobs(),
        lambda curves, is_running: draw(Results(study, curves)),
        lambda curves: medians_csv(Results(study, curves)),
    )
