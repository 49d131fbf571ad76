"""The two views of one study: error against h, and error against p."""

from collections.abc import Iterable

from playground.lessons.barron.figures.rates import (
    ErrorScale,
    error_against_h,
    error_against_p,
    slope_against_p,
)
from playground.lessons.barron.maths import conclusions
from playground.lessons.barron.maths.jobs import doubling_to
from playground.lessons.barron.maths.methods import FIXED_BASES, METHODS
from playground.lessons.barron.maths.results import FIRST_H_OF_SLOPE, FLOOR, Results
from playground.lessons.barron.maths.samples import FRESH_POINTS
from playground.lessons.barron.maths.study import Study
from playground.lessons.barron.maths.tables import command, summary
from playground.lessons.barron.maths.targets import TARGETS
from playground.lessons.barron.views import settings
from playground.lessons.barron.views.computing import measured
from playground.lessons.common import controls
from playground.lessons.common.charts import charts
from playground.lessons.common.formulas import code, key_numbers, paragraph, table
from playground.lessons.common.frame import View, finding
from playground.lessons.common.scene import beside, caption, predict
from playground.wording import counted, number

CHART_HEIGHT = 300
AT_TWO = (
    "At p = 2 the two rates agree, yet the network can win. The rates are for the hardest target. "
    "On a ridge, a network turns all its units to the one direction that matters, while a fixed "
    "basis must spread its terms over both."
)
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

{settings.FORMULAS}
"""


def against_h() -> None:
    target = settings.target()
    with controls.drawer():
        is_side_by_side = controls.toggle("Every p side by side", "every-p")
        training = controls.toggle("Training error too", "training")
        study = settings.study_or_refusal(target, usual_bases=["polynomial"])
    if not study:
        return
    shown, scale = study.dimensions, scale_of(study)
    if not is_side_by_side:
        usual = min(shown, key=lambda p: abs(p - 10))  # the lecture's example
        shown = (controls.stops("Inputs p", "at-p", shown, usual),)
        controls.move_to_front()
    results = measured(study, first_p=shown[0])
    figures = [error_against_h(results, p, scale, training, len(shown) == 1) for p in shown]
    charts(figures, "error-against-h", "Error against h", CHART_HEIGHT, least_width=215)
    offer_table(results, study.h)
    if is_side_by_side:
        caption(settings.about(target))
        conclude(results, study.h, conclusions.slopes(results))
        return
    (p,) = shown
    here = results.only_at(p)
    errors = {
        f"{METHODS[method].label}, h = {study.h}": number(point.error)
        for method in study.methods
        if (point := results.at(method, p, study.h)) and results.has_every_seed(method, p)
    }
    is_ridge_at_two = p == 2 and target == "rough-ridge"
    texts = settings.about(target), AT_TWO if is_ridge_at_two else settings.CONTEST
    beside(key_numbers(errors), *map(paragraph, texts))
    conclude(here, study.h, conclusions.slopes(here))


def against_p() -> None:
    target = settings.target()
    with controls.drawer():
        study = settings.study_or_refusal(target, usual_bases=FIXED_BASES)
    if not study:
        return
    sizes = doubling_to(study.h)
    h = controls.choice("Compare at h", "at", settings.numerals(sizes), sizes[-1])
    results = measured(study)
    figures = [error_against_p(results, h, scale_of(study)), slope_against_p(results)]
    charts(figures, "error-against-p", "Error and slope against p", CHART_HEIGHT, least_width=320)
    offer_table(results, h)
    conclude(results, h, conclusions.effect_of_dimension(results, h))
    if len(study.dimensions) > 1:
        networks, outcomes = results.across_dimensions("network", h), ["Yes", "No"]
        predict(
            f"A network keeps its {counted(h, 'unit')} while the inputs go from "
            f"{study.dimensions[0]} to {study.dimensions[-1]}. Will its error grow more than "
            "tenfold?",
            outcomes,
            outcomes[networks[-1].error <= 10 * networks[0].error] if results.is_complete else None,
        )


def scale_of(study: Study) -> ErrorScale:
    return ErrorScale(TARGETS[study.target].plotted_down_to)


def conclude(results: Results, h: int, trends: Iterable[str]) -> None:
    """Only from all the curves: until then the best fixed basis may be one that is missing."""
    if results.is_complete:
        verdicts = [*conclusions.who_wins(results, h), *conclusions.overfitting(results, h)]
        finding(" ".join([*verdicts, *trends]))


def offer_table(results: Results, h: int) -> None:
    html = paragraph(f"Every error at h = {h}, with its slope.") + table(*summary(results, h))
    if results.is_complete:
        html += paragraph("This command prints the same errors:") + code(command(results.study))
    controls.panel("Table", html)


AGAINST_H = View(
    "Error against h",
    "How fast does the error fall?",
    against_h,
    guide="A network and a polynomial fit the same function of p inputs, and lower is better. "
    "Slide p from 1 to 20, and watch what becomes of each line. Real problems have many "
    "inputs, so this decides which method is of use.",
    notes=NOTES,
)
AGAINST_P = View(
    "Error against p",
    "What do more inputs cost?",
    against_p,
    guide="The size of each model now stays fixed, and the number of inputs grows. Compare the "
    "network with the five fixed bases, then try the other targets. With the Gaussian bump, "
    "choose equal parameters under More: the network does not always win.",
    notes=NOTES,
)
