"""An experiment made concrete: its points as arrays, and a trainer at its starting weights."""

from dataclasses import replace

import numpy as np

from playground.engine.arrays import Array
from playground.engine.convolution import Convolution
from playground.engine.initializers import INITIALIZERS, initialize
from playground.engine.layers import Affine, Dropout, Layer
from playground.engine.losses import LOSSES
from playground.engine.network import Network
from playground.engine.outputs import OUTPUTS
from playground.engine.training import WEIGHTS, Trainer
from playground.errors import InputError
from playground.experiment import limits
from playground.experiment.data.features import Encoder, spread
from playground.experiment.data.points import held_out
from playground.experiment.drawing import Drawing, drawn_on
from playground.experiment.layers import engine_layers
from playground.experiment.model import Model
from playground.experiment.own_parts import NO_OWN_PARTS, OwnParts
from playground.experiment.rules import optimizer_objection
from playground.experiment.sources import TableData
from playground.experiment.spec import Experiment, Training


class Problem:
    """The training points come first in `inputs`, `targets`, X and T; the held-out ones follow."""

    def __init__(
        self, experiment: Experiment, encoder: Encoder | None = None, own: OwnParts = NO_OWN_PARTS
    ) -> None:
        """An `encoder` gives the center and the scale of a run that was saved."""
        self.experiment, self.own, data = experiment, own, experiment.data
        self.points = points = data.points()
        split = np.random.default_rng([data.seed, 1])
        self._is_held_out = held_out(points, experiment.holdout, split)
        # The scaling is that of the data's own training points, so drawing leaves it as it is.
        self.encoder = Encoder.fitted_to(
            points, ~self._is_held_out, experiment.features, experiment.scaling
        )
        if encoder:
            self.encoder = replace(self.encoder, center=encoder.center, scale=encoder.scale)
        targets = points.targets[~self._is_held_out]
        self.target_center, self.target_scale = 0.0, 1.0
        if isinstance(data, TableData) and not points.classes:  # built-in targets are of size 1
            self.target_center, self.target_scale = float(targets.mean()), float(spread(targets))
        self.loss, output = own.loss or LOSSES[experiment.loss], OUTPUTS[experiment.output]
        self.redraw(experiment.drawing)

        layers = [*map(own.in_layer, hidden_layers(experiment)), Affine(len(self.T))]
        self.network = Network(len(self.X), layers, output)
        self.units = sum(map(_units_computed, layers))
        if self.network.w.size > limits.PARAMETERS:
            raise InputError(
                f"The network has {self.network.w.size:,} parameters, and the limit is "
                f"{limits.PARAMETERS:,}. Use fewer units or filters, or pooling."
            )
        if len(self.targets) * self.units > limits.ROWS_TIMES_UNITS:
            raise InputError(
                f"{len(self.targets):,} rows × {self.units:,} units is past the limit of "
                f"{limits.ROWS_TIMES_UNITS:,}. Use fewer of either."
            )
        self.require(experiment.training)

    def redraw(self, drawing: Drawing) -> None:
        """Take the data's own points as this drawing changes them. A refusal changes nothing."""
        points, classes = self.points, len(self.points.classes)
        inputs, targets, is_held_out = drawn_on(
            points, self._is_held_out, drawing, self.experiment.holdout
        )
        kept = np.delete(np.arange(len(targets)), drawing.erased)
        if is_held_out[kept].all():
            raise InputError("At least one training point must stay.")
        self.drawing, self.numbers = drawing, kept[np.argsort(is_held_out[kept], kind="stable")]
        self._inputs_by_number, self.targets = inputs, targets[self.numbers]
        self.train_count = int((~is_held_out[kept]).sum())
        self.X = np.ascontiguousarray(self.encoder.encode(self.inputs))
        if classes:
            self.T = OUTPUTS[self.experiment.output].targets(self.targets, classes)
        else:
            self.T = (self.targets[None] - self.target_center) / self.target_scale

    @property
    def inputs(self) -> Array:
        """Points × inputs, with missing ones filled in. It is not kept, as a table may be large."""
        return self.encoder.filled(self._inputs_by_number[self.numbers])

    @property
    def training_points(self) -> tuple[Array, Array]:
        return self.X[:, : self.train_count], self.T[:, : self.train_count]

    def objection(self, training: Training) -> str | None:
        batch = min(training.batch_size or self.train_count, self.train_count)
        return optimizer_objection(training.optimizer, self.experiment.loss, self.network, batch)

    def require(self, training: Training) -> None:
        if objection := self.objection(training):
            raise InputError(objection)

    def start(self) -> Trainer:
        """Draw the starting weights, and return a trainer that stands at step 0."""
        experiment, (X, T) = self.experiment, self.training_points
        rng = np.random.default_rng([experiment.seed, WEIGHTS])
        initialize(self.network, INITIALIZERS[experiment.initializer], X, rng)
        settings = experiment.training.settings()
        return Trainer(
            self.network,
            self.loss,
            X,
            T,
            settings,
            experiment.seed,
            own_optimizer=self.own.optimizer,
        )

    def model(self) -> Model:
        """The network as it stands, with its last layer rescaled to the targets' own units."""
        network = self.network.astype(np.float64)
        network.W[-1] *= self.target_scale
        network.W[-1][-1] += self.target_center
        points, data = self.points, self.experiment.data
        is_text = isinstance(data, TableData) and data.has_text_labels
        names, target = points.input_names, points.target_name
        return Model(names, self.encoder, network, points.classes, target, is_text)

    def weights_of(self, model: Model) -> np.ndarray:
        """The inverse of `model`: `w` for our network, from a model of the same shape."""
        network = self.network.astype(np.float64)
        network.w[:] = model.network.w
        network.W[-1][-1] -= self.target_center
        network.W[-1] /= self.target_scale
        return network.w


def hidden_layers(experiment: Experiment) -> list[Layer]:
    return engine_layers(experiment.layers, len(experiment.features))


def _units_computed(layer: Layer) -> int:
    """For each point. A filter counts once for each place where it is used."""
    if isinstance(layer, Convolution):
        return layer.units * layer.map_side**2
    return 0 if isinstance(layer, Dropout) else layer.units
