"""The playground has two inputs and targets of its own, so it can only show a related case."""

from playground.experiment.amending import amended
from playground.experiment.presets import dense, preset
from playground.experiment.spec import Experiment

LINK_LABEL = "Open a related case in the playground"


def related_case(*widths: int, optimizer: str = "levenberg-marquardt") -> Experiment:
    patch = {"layers": dense("tanh", *widths), "training": {"optimizer": optimizer}}
    return amended(preset("second-order"), patch)
