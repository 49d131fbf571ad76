"""Weights that were set by hand, as a link to the playground."""

from playground.engine.arrays import Array
from playground.experiment.sources import GeneratedData
from playground.experiment.spec import DenseLayer, Experiment
from playground.files.links import Link
from playground.lessons.common.maths.by_hand import as_edits


def with_weights(W: list[Array], activation: str, data: str = "xor") -> Link:
    layers = tuple(DenseLayer(units=layer.shape[1], activation=activation) for layer in W[:-1])
    experiment = Experiment(data=GeneratedData(name=data), layers=layers)
    return Link(experiment, as_edits(W, experiment))
