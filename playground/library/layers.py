"""Hidden layers from the three short ways to ask for them, in Python and on the command line."""

from collections.abc import Sequence
from typing import Any

from playground.engine.activations import ACTIVATIONS
from playground.experiment.amending import amended
from playground.experiment.presets import dense
from playground.experiment.spec import ConvolutionLayer, DenseLayer, Experiment
from playground.experiment.validation import known_name
from playground.files.links.settings import read_layers


def layers_asked_for(
    experiment: Experiment, hidden: Sequence[int] | None, listed: str | None, activation: str | None
) -> list[Any]:
    """`listed` is written as in a link. What is not given stays as the experiment has it."""
    if activation is not None:
        activation = known_name("activation", list(ACTIVATIONS), activation)
    layers = experiment.layers
    if listed is not None:
        layers = amended(experiment, {"layers": read_layers(listed)}).layers
    if hidden is not None:
        used = (layer.activation for layer in experiment.layers if isinstance(layer, DenseLayer))
        return dense(activation or next(used, "tanh"), *hidden)
    return [
        dict(layer, activation=activation)
        if activation and isinstance(layer, DenseLayer | ConvolutionLayer)
        else layer
        for layer in layers
    ]
