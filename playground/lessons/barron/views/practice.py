"""What the theorem does and does not mean, an experiment at a time."""

import streamlit as st

from playground.experiment.spec import Experiment
from playground.lessons.barron.figures.rates import ErrorScale, error_against_h
from playground.lessons.barron.maths.practice import CLAIMS
from playground.lessons.barron.maths.results import Results
from playground.lessons.barron.maths.tables import command
from playground.lessons.barron.maths.targets import TARGETS
from playground.lessons.barron.views.computing import watch_study
from playground.lessons.barron.views.rates import NOTES
from playground.lessons.barron.views.related import LINK_LABEL, related_case
from playground.lessons.common import controls
from playground.lessons.common.charts import charts
from playground.lessons.common.frame import CHART_HEIGHT, View, finding

FITTER = """
*Network* is grown a few units at a time and refined by Levenberg-Marquardt. It uses validation
points against overfitting.
"""


def show() -> Experiment:
    titles = {name: claim.title for name, claim in CLAIMS.items()}
    premise = "Barron's exponent does not depend on the number of inputs."
    name = controls.choice(premise, "claim", titles, next(iter(titles)))
    claim = CLAIMS[name]
    study, scale = claim.study, ErrorScale(claim.plotted_down_to)
    (p,) = study.dimensions

    def draw(results: Results) -> None:
        picture, words = st.columns([3, 2], gap="medium")
        with picture:
            figure = error_against_h(results, p, scale, claim.shows_training_error)
            charts([figure], "claim", claim.title, CHART_HEIGHT, least_width=280)
        with words:
            st.markdown(
                f"**{TARGETS[study.target].label}** with {p} inputs, {study.points:,} training "
                f"points, median of {study.seeds} seeds. {claim.setup}"
            )
            if results.is_complete:
                finding(claim.finding(results))
                with st.expander("The command for these errors", type="compact"):
                    st.code(command(study), "bash", wrap_lines=True)

    watch_study(claim.statement, study, draw)
    if name == "training":
        return related_case(study.h, optimizer="adam")
    return related_case(8, 3) if name == "depth" else related_case(study.h)


VIEW = View(
    "In practice",
    "What does it mean in practice?",
    show,
    notes=NOTES + FITTER,
    link_label=LINK_LABEL,
)
