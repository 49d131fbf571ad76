"""A network's layers as the records of a model file, and back."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from playground.engine.activations import ACTIVATIONS
from playground.engine.convolution import Convolution
from playground.engine.layers import Affine, Dense, Radial, Residual
from playground.engine.network import Network, weight_shapes
from playground.engine.outputs import OUTPUTS
from playground.errors import InputError
from playground.experiment.layers import (
    AnyLayer,
    ConvolutionLayer,
    DenseLayer,
    RadialLayer,
    engine_layers,
)
from playground.experiment.validation import validated
from playground.files.model_schema import ConvolutionWeights, DenseWeights, RadialWeights, Weights

ACTIVATION_NAMES = {activation: name for name, activation in ACTIVATIONS.items()}
OUTPUT_NAMES = {output: name for name, output in OUTPUTS.items()}


def layer_records(network: Network) -> Iterator[dict[str, Any]]:
    """Dropout does nothing to a prediction, so only the experiment mentions it."""
    for layer, W in zip(network.layers, network.W, strict=True):
        if isinstance(layer, Radial):
            yield {"kind": "radial", "centers": W[:-1].tolist(), "widths": W[-1].tolist()}
        elif isinstance(layer, Affine):
            record: dict[str, Any] = {
                "kind": "residual" if isinstance(layer, Residual) else "dense",
                "activation": ACTIVATION_NAMES[layer.activation]
                if isinstance(layer, Dense)
                else OUTPUT_NAMES[network.output],
            }
            if isinstance(layer, Convolution):
                record |= {"kind": "convolution", "size": layer.size, "pool": layer.pool}
            yield record | {"weights": W[:-1].tolist(), "biases": W[-1].tolist()}


def network_of(records: Sequence[Weights], inputs: int) -> Network:
    *hidden, last = records
    if not isinstance(last, DenseWeights) or last.activation not in OUTPUTS:
        raise InputError("The last layer must be dense, and linear, sigmoid or softmax.")
    described = [_described(record, index) for index, record in enumerate(hidden)]
    layers = [*engine_layers(described, inputs), Affine(len(last.biases))]
    matrices = [
        [*each.centers, each.widths]
        if isinstance(each, RadialWeights)
        else [*each.weights, each.biases]
        for each in records
    ]
    for index, (rows, units) in enumerate(weight_shapes(inputs, layers)):
        if len(matrices[index]) != rows or any(len(row) != units for row in matrices[index]):
            raise InputError(f"layers[{index}] needs {rows - 1} rows of {units} numbers.")
    network = Network(inputs, layers, OUTPUTS[last.activation], np.float64)
    for W, matrix in zip(network.W, matrices, strict=True):
        W[...] = matrix
    return network


def _described(record: Weights, index: int) -> AnyLayer:
    if isinstance(record, RadialWeights):
        if 0 in record.widths:
            raise InputError(f"layers[{index}] has a width of zero.")
        return RadialLayer(units=len(record.widths))
    if record.activation not in ACTIVATIONS:
        raise InputError(f"layers[{index}] is hidden, so it cannot be a softmax.")
    fields = {"units": len(record.biases), "activation": record.activation}
    if isinstance(record, ConvolutionWeights):
        return validated(ConvolutionLayer, fields | {"size": record.size, "pool": record.pool})
    return validated(DenseLayer, fields | {"skip": record.kind == "residual"})
