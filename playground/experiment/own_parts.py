"""A student's own activation, loss or optimizer. An experiment cannot hold them: they are code."""

from dataclasses import dataclass, replace

from playground.engine.activations import Activation
from playground.engine.layers import Dense, Layer
from playground.engine.losses import Loss
from playground.engine.optimizers import Optimizer


@dataclass(frozen=True, slots=True)
class OwnParts:
    """Each one that is given takes the place of what the experiment names."""

    activation: Activation | None = None
    loss: Loss | None = None
    optimizer: type[Optimizer] | None = None

    def __bool__(self) -> bool:
        return bool(self.activation or self.loss or self.optimizer)

    def in_layer(self, layer: Layer) -> Layer:
        if self.activation and isinstance(layer, Dense):
            return replace(layer, activation=self.activation)
        return layer


NO_OWN_PARTS = OwnParts()
