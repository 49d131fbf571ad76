"""Generalisation: width, time and penalties against the error on new points."""

from playground.lessons.generalisation.views import stopping, sweeps

VIEWS = {
    "width": sweeps.WIDTH,
    "stopping": stopping.VIEW,
    "penalties": sweeps.PENALTIES,
    "bias-variance": sweeps.BIAS_AND_VARIANCE,
}
