"""The hidden layers that an experiment can describe, and the engine's layers that they become."""

import math
from collections.abc import Iterable
from operator import not_
from typing import Annotated, Literal

from pydantic import Field

from playground.engine.activations import ACTIVATIONS
from playground.engine.convolution import Convolution
from playground.engine.layers import Dense, Dropout, Layer, Radial, Residual
from playground.engine.network import outputs_of
from playground.engine.settings import Range
from playground.errors import InputError
from playground.experiment import limits, names
from playground.experiment.validation import Record, Within

Units = Annotated[int, Within("Units", Range(1, limits.UNITS))]
FilterSize = Annotated[int, Within("A filter's size", Range(1, limits.IMAGE_SIDE))]
PoolSize = Annotated[int, Within("The pool", Range(1, limits.IMAGE_SIDE))]


class DenseLayer(Record):
    kind: Literal["dense"] = "dense"
    units: Units
    activation: names.ActivationName = "tanh"
    skip: bool = Field(
        default=False, exclude_if=not_, description="Unit i adds input i to its output."
    )


class RadialLayer(Record):
    kind: Literal["radial"] = "radial"
    units: Units


class DropoutLayer(Record):
    kind: Literal["dropout"] = "dropout"
    rate: Annotated[float, Within("The dropout share", Range(0, 0.9))] = 0.2


class ConvolutionLayer(Record):
    """Each unit is a filter. Pooling keeps the largest value of each pool × pool block of a map."""

    kind: Literal["convolution"] = "convolution"
    units: Annotated[int, Within("Filters", Range(1, limits.FILTERS))]
    activation: names.ActivationName = "relu"
    size: FilterSize = 3
    pool: PoolSize = 1


AnyLayer = DenseLayer | RadialLayer | DropoutLayer | ConvolutionLayer


def engine_layers(described: Iterable[AnyLayer], inputs: int) -> list[Layer]:
    layers: list[Layer] = []
    channels: int | None = 1  # None once the values are no longer an image
    for layer in described:
        width = outputs_of(layers[-1]) if layers else inputs
        if isinstance(layer, DropoutLayer):
            layers.append(Dropout(width, layer.rate))
        elif isinstance(layer, ConvolutionLayer):
            layers.append(_convolution(layer, width, channels))
            channels = layer.units
        elif isinstance(layer, DenseLayer):
            kind = Residual if layer.skip else Dense
            layers.append(kind(layer.units, ACTIVATIONS[layer.activation]))
            channels = None
        else:
            layers.append(Radial(layer.units))
            channels = None
    return layers


def _convolution(layer: ConvolutionLayer, width: int, channels: int | None) -> Convolution:
    if channels is None:
        raise InputError(
            "A convolution needs an image, so no dense or radial layer can precede it."
        )
    side, activation = math.isqrt(width // channels), ACTIVATIONS[layer.activation]
    if channels * side**2 != width:
        raise InputError(f"A convolution needs a square image, and {width} inputs are none.")
    try:
        return Convolution(layer.units, activation, side, layer.size, layer.pool, channels)
    except ValueError as misfit:
        raise InputError(str(misfit)) from None
