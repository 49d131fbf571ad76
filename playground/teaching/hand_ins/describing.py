"""A run's settings in a few words each."""

from typing import NamedTuple
from zlib import crc32

import numpy as np

from playground.engine.activations import ACTIVATIONS
from playground.engine.losses import LOSSES
from playground.engine.optimizers import OPTIMIZERS
from playground.experiment.data.generators import DATA_SETS
from playground.experiment.exercise import widths
from playground.experiment.problem import Problem
from playground.experiment.sources import GeneratedData
from playground.experiment.spec import DenseLayer, DropoutLayer, HiddenLayer
from playground.files.fingerprint import fingerprint
from playground.runs.changes import captions
from playground.runs.run import Run


class Description(NamedTuple):
    """The fields are columns of the CSV."""

    task: str
    data: str
    points_id: str  # the same for files with the same points, split and scaled alike
    holdout: float
    features: str
    layers: str
    hidden_units: int
    loss: str
    optimizer: str  # this and the next four are those in force at the end
    learning_rate: float | None
    batch_size: str
    l1: float
    l2: float
    seed: int
    changes: str


def described(run: Run) -> Description:
    experiment, training = run.experiment, run.training
    optimizer = OPTIMIZERS[training.optimizer]
    return Description(
        task="classification" if experiment.data.class_count else "regression",
        data=_data(run.problem),
        points_id=_points_id(run.problem),
        holdout=experiment.holdout,
        features=", ".join(experiment.features),
        layers=", ".join(map(_layer, experiment.layers)) or "none",
        hidden_units=sum(widths(experiment)),
        loss=LOSSES[experiment.loss].label,
        optimizer=optimizer.label,
        learning_rate=training.learning_rate if optimizer.uses_rate else None,
        batch_size=str(training.batch_size or "full"),
        l1=training.l1,
        l2=training.l2,
        seed=experiment.seed,
        changes=_changes(run),
    )


def _data(problem: Problem) -> str:
    data, drawing, points = problem.experiment.data, problem.drawing, problem.points
    if isinstance(data, GeneratedData):
        generator = DATA_SETS[data.name]
        name = generator.label
        knobs = [f"{knob} {getattr(data, knob):g}" for knob in generator.knobs if knob != "size"]
    else:
        names = points.input_names
        inputs = " and ".join(names) if len(names) <= 2 else f"{len(names)} inputs"
        name, knobs = f"{points.target_name} from {inputs}", []
    counts = {
        "points": len(points.targets),
        "drawn": len(drawing.added),
        "erased": len(set(drawing.erased)),
    }
    sizes = [f"{count:,} {what}" for what, count in counts.items() if count]
    return f"{name}: {', '.join([*sizes, *knobs])}"


def _points_id(problem: Problem) -> str:
    with np.errstate(all="ignore"):  # a file with no fingerprint may have any scaling
        digits = f"{fingerprint(problem):z.4f}"
    return f"p{crc32(digits.encode()):08x}"  # a spreadsheet keeps it as text


def _layer(layer: HiddenLayer) -> str:
    if isinstance(layer, DropoutLayer):
        return f"dropout {layer.rate:g}"
    kind = ACTIVATIONS[layer.activation].label if isinstance(layer, DenseLayer) else layer.kind
    return f"{layer.units} {kind}"


def _changes(run: Run, most: int = 5) -> str:
    by_step = captions(run.experiment.training, run.changes)
    said = [f"step {step:,}: {words}" for step, words in by_step.items() if words]
    return "; ".join(said[:most]) + (f"; and {len(said) - most:,} more" if said[most:] else "")
