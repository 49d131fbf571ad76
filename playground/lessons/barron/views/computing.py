"""Showing a study's curves as they are computed."""

from collections.abc import Callable

from playground.lessons.barron.maths.results import Results
from playground.lessons.barron.maths.study import Study
from playground.lessons.barron.maths.tables import medians_csv
from playground.shell.computing import watch


def watch_study(heading: str, study: Study, draw: Callable[[Results], None]) -> None:
    watch(
        heading,
        study.jobs(),
        lambda curves, is_running: draw(Results(study, curves)),
        lambda curves: medians_csv(Results(study, curves)),
    )
