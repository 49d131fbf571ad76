"""The fits themselves, where there are few enough inputs to draw them."""

import streamlit as st

from playground.approximation.jobs import PICTURE_POINTS_PER_AXIS, Picture, PictureJob, doubling_to
from playground.approximation.methods import METHODS
from playground.approximation.study import MOST_UNITS, Study
from playground.figures.barron.fits import gallery
from playground.ui.barron import controls
from playground.ui.charts import charts
from playground.ui.computing import watch
from playground.wording import listing

HOW_TO_READ = {
    1: "The target is grey behind each fit. The network's output is a weighted sum of its units.",
    2: "Each unit is drawn as the line a·x + b = 0, along which it is steepest; a line that misses "
    "the square is not seen. A residual is blue where the fit is too low and orange where it is "
    "too high.",
}


def show() -> None:
    with controls.row():
        target = controls.target()
        p = controls.choice("Inputs p", "fit_p", controls.numbers([*PICTURE_POINTS_PER_AXIS]), 2)
        h = controls.choice("h", "fit_h", controls.numbers(doubling_to(MOST_UNITS)), 16)
        equal_parameters, seed = controls.equal_parameters(), controls.seed()
    study = Study(target=target, dimensions=(p,), h=h, equal_parameters=equal_parameters, seed=seed)
    jobs = study.picture_jobs()

    def draw(finished: dict[PictureJob, Picture | None], is_running: bool) -> None:
        pictures = {job.method: picture for job, picture in finished.items() if picture}
        # The residuals share one scale, which is not known until the last is in.
        figures = gallery(pictures) if len(finished) == len(jobs) else None
        charts(figures, "fits", "The target, and each fit and residual", 215, least_width=270)
        too_large = [METHODS[job.method].label for job in finished if job.method not in pictures]
        st.caption(
            f"{HOW_TO_READ[p]} The residuals, target − fit, share one scale."
            + (f" {listing(too_large)}: no grid is this small." if too_large else "")
        )

    watch(controls.target_heading(target), jobs, draw)
