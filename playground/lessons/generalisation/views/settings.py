"""The controls that the views share."""

from playground.lessons.common import controls
from playground.lessons.generalisation.maths import SAMPLES, Study


def choose_data() -> Study:
    points = controls.stops(
        "Training points", "points", (10, 20, 50, 100), Study().points, slow=True
    )
    noise = controls.stops(
        "Noise",
        "noise",
        (0.1, 0.2, 0.3, 0.5),
        Study().noise,
        help="The standard deviation of what is added to each target.",
        slow=True,
    )
    return Study(points=points, noise=noise)


def choose_sample() -> int:
    return (
        controls.number("Sample", "sample", 1, SAMPLES, 1, help="Another draw of the points.") - 1
    )
