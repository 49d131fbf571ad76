"""Barron's bound with its constant, beside a fitted network."""

from playground.lessons.barron.figures.bounds import bound_beside_measurement
from playground.lessons.barron.maths import conclusions
from playground.lessons.barron.maths.study import MOST_UNITS, Study
from playground.lessons.barron.maths.targets import TARGETS
from playground.lessons.barron.views import settings
from playground.lessons.barron.views.computing import measured
from playground.lessons.common.charts import charts
from playground.lessons.common.formulas import paragraph
from playground.lessons.common.frame import CHART_HEIGHT, View, finding
from playground.lessons.common.scene import beside

THEOREM = "**Barron's bound:** some network of h units has a mean squared error of at most 4C²/h."
NOTES = r"""
The bound holds on the cube [−1, 1]ᵖ. The theorem does not say how to find the network.

Write the target as a sum of waves with frequencies $\omega$. Its **Barron constant** $C$ adds up
each wave's amplitude times $\|\omega\|_1$. Another sum that agrees with it on the cube may give a
smaller $C$.

The **worst case of a fixed basis** comes from counting. The waves $\cos(\pi k \cdot x)$ and
$\sin(\pi k \cdot x)$ are orthogonal on the cube, and $h$ functions cannot come close to many more
than $h$ of them.

The variance is the target's own, worked out from its formula.
"""


def show() -> None:
    target = settings.target()
    p, h = settings.p_and_h(slow=True)
    study = Study(target=target, dimensions=(p,), methods=("network",), h=min(h, MOST_UNITS))
    results, least = measured(study), TARGETS[target].plotted_down_to
    figures = [bound_beside_measurement(results, least)] if results.is_complete else None
    charts(figures, "bound", "The bound and a fitted network", CHART_HEIGHT, 280)
    beside(*map(paragraph, [THEOREM, settings.about(target), conclusions.both_bounds(p, h)]))
    limit = f"Networks are fitted only up to h = {study.h}. " * (h > study.h)
    finding(limit + "".join(conclusions.looseness(results)))


VIEW = View(
    "The bound",
    "How loose is the bound?",
    show,
    guide="A bound is a guarantee for every target of a kind, not a forecast for one of them. "
    "Compare the dashed line with what a fitted network reaches, then try the product of "
    "sines. See how much depends on the constant C.",
    notes=NOTES,
)
