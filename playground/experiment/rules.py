"""Which choices go together. An objection is the reason why not; 0 classes means regression."""

from collections.abc import Iterable

from playground.engine.losses import LOSSES
from playground.engine.network import Network
from playground.engine.optimizers import OPTIMIZERS, LevenbergMarquardt
from playground.experiment import limits
from playground.experiment.data.features import FEATURES


def usual_loss(classes: int) -> str:
    return "cross-entropy" if classes else "squared"


def usual_output(classes: int, loss: str) -> str:
    if not classes or LOSSES[loss].outputs == ("linear",):
        return "linear"
    return "sigmoid" if classes == 2 else "softmax"


def feature_objection(inputs: int, features: Iterable[str]) -> str | None:
    for name in features:
        if (needed := FEATURES[name].inputs_needed) > inputs:
            lacking = "a second input" if needed == 2 else f"{needed} inputs"
            return f"The feature {name} needs {lacking}."
    return None


def loss_objection(classes: int, loss: str) -> str | None:
    if not classes and LOSSES[loss].needs_classes:
        return f"The {LOSSES[loss].label} loss needs classes, and this data has values to predict."
    return None


def output_objection(classes: int, loss: str, output: str) -> str | None:
    if not classes and output != "linear":
        return f"Regression needs a linear output: a {output} cannot leave the range 0 to 1."
    if output not in (outputs := LOSSES[loss].outputs):
        return f"The {LOSSES[loss].label} loss needs a {' or '.join(outputs)} output."
    return None


def optimizer_objection(optimizer: str, loss: str, network: Network, batch: int) -> str | None:
    if optimizer not in limits.SECOND_ORDER:
        return None
    label, parameters = OPTIMIZERS[optimizer].label, network.w.size
    most_parameters, most_work = limits.SECOND_ORDER[optimizer]
    if OPTIMIZERS[optimizer] is LevenbergMarquardt and LOSSES[loss].curvature is None:
        return f"{label} needs a loss that curves, and {LOSSES[loss].label} is piecewise linear."
    if parameters > most_parameters:
        return (
            f"{label} builds and solves a matrix with a row and a column for each parameter, so it "
            f"is limited to {most_parameters:,} parameters. This network has {parameters:,}."
        )
    largest_batch = most_work // (parameters * network.layers[-1].units)
    if batch > largest_batch:
        return (
            f"On this network {label} is limited to batches of {largest_batch:,} points, "
            f"and the batch has {batch:,}. Choose a smaller batch or network."
        )
    return None
