"""The fits themselves, where there are few enough inputs to draw them."""

from playground.lessons.barron.figures.fits import gallery
from playground.lessons.barron.maths.conclusions import best_picture
from playground.lessons.barron.maths.jobs import (
    PICTURE_POINTS_PER_AXIS,
    doubling_to,
)
from playground.lessons.barron.maths.study import MOST_UNITS, Study
from playground.lessons.barron.views import settings
from playground.lessons.common import controls
from playground.lessons.common.charts import charts
from playground.lessons.common.frame import View, finding
from playground.lessons.common.scene import results_of

CHART_HEIGHT = 190
HOW_TO_READ = {
    1: "The target is grey behind each fit. The residual, below it, is what the fit misses.",
    2: "A residual is blue where the fit is too low, and orange where too high.",
}
NOTES = f"""
A **residual** is the target minus the fit. All fits share the target's scale, and all residuals
share another. An **error** is the mean squared error on fresh points, over the target's variance.

The network's output is a constant plus a weighted sum of its **units**. With two inputs, a unit is
drawn as the line w·x + b = 0, on which it is steepest. A line that misses the square is not seen.

{settings.BASES}

{settings.FORMULAS}
"""


def show() -> None:
    target = settings.target()
    p = controls.choice("Inputs p", "fit-p", settings.numerals(PICTURE_POINTS_PER_AXIS), 2)
    h = controls.choice("Units h", "fit-h", settings.numerals(doubling_to(MOST_UNITS)), 16)
    with controls.drawer():
        equal_parameters, seed = settings.equal_parameters(), settings.seed()
    study = Study(target=target, dimensions=(p,), h=h, equal_parameters=equal_parameters, seed=seed)
    jobs = study.picture_jobs()
    pictures = {job.method: picture for job, picture in results_of(jobs).items()}
    # The residuals share one scale, which is not known until the last is in.
    figures = gallery(pictures) if len(pictures) == len(jobs) else None
    charts(figures, "fits", "The target, and each fit and residual", CHART_HEIGHT, 290)
    if figures:
        finding(f"{best_picture(pictures)} {HOW_TO_READ[p]}")


VIEW = View(
    "See the fits",
    "What does each fit miss?",
    show,
    guide="With one or two inputs, you can see the fits themselves. Raise h, and look at where "
    "the network puts its units. A fixed basis cannot move its terms to where the target "
    "needs them.",
    notes=NOTES,
)
