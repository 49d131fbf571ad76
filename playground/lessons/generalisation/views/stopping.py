"""One sample learned over time, and the rule that says when to stop."""

from playground.files.links import Link
from playground.lessons.common import controls
from playground.lessons.common.charts import Playback, charts
from playground.lessons.common.frame import CHART_HEIGHT, View, finding
from playground.lessons.generalisation import figures as pictures
from playground.lessons.generalisation.maths import (
    CHECKS,
    STEPS,
    TEST,
    VALIDATION,
    Study,
    over_time,
    stop_early,
)
from playground.lessons.generalisation.views.settings import choose_data, choose_sample
from playground.wording import number, step_captions


def stopping() -> Link:
    patience = controls.stops(
        "Patience, in steps",
        "patience",
        (1, 10, 30, 100, 300, 1000),
        300,
        help="How long the validation error may fail to improve before training stops.",
    )
    study, sample = choose_data(), choose_sample()
    fits = over_time(study, sample)
    stop = stop_early(fits.errors[:, VALIDATION], CHECKS, patience)
    charts(
        pictures.early_stopping(study, sample, fits, stop),
        "stopping",
        "A wide network's fit as it trains, and its training, validation and test errors",
        CHART_HEIGHT,
        380,
        Playback(captions=step_captions(CHECKS), seconds=8),
    )
    ends = (
        "has not stopped by the end"
        if stop.noticed is None
        else f"stops at step {CHECKS[stop.noticed]:,}"
    )
    finding(
        f"The rule {ends}, and keeps the weights of step {CHECKS[stop.kept]:,}. Their error on "
        f"fresh points is **{number(fits.errors[stop.kept, TEST])}**, against "
        f"**{number(fits.errors[-1, TEST])}** after all {STEPS:,} steps."
    )
    return Link(study.experiment(sample), step=int(CHECKS[stop.kept]))


VIEW = View(
    "Early stopping",
    "When should training stop?",
    stopping,
    guide="A wide network goes on improving on its training points for a long time. Watch the fit "
    "and the validation error together, then change the patience. Stopping at the right "
    "time is the cheapest guard against overfitting.",
    notes=f"""
A network of {Study().units} units learns the broad shape first and the noise later. **Validation**
points are not trained on, but only watched. The rule keeps the weights with the least validation
error so far, and stops once there have been no better ones for a while. We check at every step at
first, and later at gaps of 4%. The run goes on past the stop, to show what would have followed.

Lecture A stops on the *test* set. Points that choose the step flatter it, so we stop on validation
points and keep the test points for the score. The slide also stops as soon as nothing improves,
which is a patience of 1: one wobble is then enough to end training.

A few validation points are a noisy guide, so on some samples the rule does not help.
""",
)
