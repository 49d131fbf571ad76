"""Weights that were set by hand, as a link to the playground."""

import numpy as np

from playground.engine.arrays import Array
from playground.experiment.sources import GeneratedData, TableData
from playground.experiment.spec import DenseLayer, Experiment
from playground.files.links import Link
from playground.lessons.common.maths.by_hand import as_edits
from playground.lessons.nonlinearity.maths import truth_table_inputs

TIE_BREAK = 0.001  # a step gives 1 at z = 0, and so must the playground after its rounding


def as_table(T: Array) -> TableData:
    """The truth table whose answers are T."""
    p = int(np.log2(len(T)))
    return TableData(
        input_names=tuple(f"x{i + 1}" for i in range(p)),
        target_name="t",
        inputs=truth_table_inputs(p).tolist(),
        targets=T.tolist(),
        classes=("0", "1"),
    )


def with_weights(W: list[Array], activation: str, data: GeneratedData | TableData) -> Link:
    layers = tuple(DenseLayer(units=layer.shape[1], activation=activation) for layer in W[:-1])
    features = tuple(f"x{i + 1}" for i in range(len(W[0]) - 1))
    experiment = Experiment(data=data, holdout=0, features=features, layers=layers)
    if activation == "step":
        W = [np.vstack([layer[:-1], layer[-1] + TIE_BREAK]) for layer in W]
    return Link(experiment, as_edits(W, experiment))
