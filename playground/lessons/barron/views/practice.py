"""What the theorem does and does not mean, an experiment at a time."""

from playground.lessons.barron.figures.rates import ErrorScale, error_against_h
from playground.lessons.barron.maths.practice import CLAIMS
from playground.lessons.barron.maths.tables import command
from playground.lessons.barron.maths.targets import TARGETS
from playground.lessons.barron.views.computing import measured
from playground.lessons.barron.views.rates import NOTES
from playground.lessons.common import controls
from playground.lessons.common.charts import charts
from playground.lessons.common.formulas import code, paragraph
from playground.lessons.common.frame import CHART_HEIGHT, View, finding
from playground.lessons.common.scene import beside

FITTER = """
*Network* is grown a few units at a time and refined by Levenberg-Marquardt. It uses validation
points against overfitting.
"""


def show() -> None:
    titles = {name: claim.title for name, claim in CLAIMS.items()}
    premise = "Barron's exponent does not depend on the number of inputs."
    name = controls.choice(premise, "claim", titles, next(iter(titles)))
    claim = CLAIMS[name]
    study, scale = claim.study, ErrorScale(claim.plotted_down_to)
    (p,) = study.dimensions
    results = measured(study)
    figure = error_against_h(results, p, scale, claim.shows_training_error)
    charts([figure], "claim", claim.title, CHART_HEIGHT, least_width=280)
    setup = (
        f"**{TARGETS[study.target].label}** with {p} inputs, {study.points:,} training points, "
        f"median of {study.seeds} seeds. {claim.setup}"
    )
    beside(paragraph(claim.statement), paragraph(setup))
    controls.panel("Command", paragraph("This prints the same errors:") + code(command(study)))
    if results.is_complete:
        finding(claim.finding(results))


VIEW = View(
    "In practice",
    "What does it mean in practice?",
    show,
    guide="A theorem is easy to read too much into. Go through the four claims, each of which has "
    "an experiment of its own. They mark out what Barron's result promises, and what it "
    "leaves open.",
    notes=NOTES + FITTER,
)
