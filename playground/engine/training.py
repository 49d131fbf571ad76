"""The training loop: take a batch, back-propagate, let the optimizer step."""

from dataclasses import dataclass
from itertools import islice

import numpy as np

from playground.engine.arrays import Array
from playground.engine.batches import batches
from playground.engine.checks import require_inputs, require_targets, require_trainable
from playground.engine.layers import Dropout
from playground.engine.losses import Loss
from playground.engine.network import Network, PassCache
from playground.engine.objective import Objective
from playground.engine.optimizers import OPTIMIZERS, Memory, Optimizer
from playground.engine.penalty import Penalty
from playground.engine.schedules import SCHEDULES
from playground.engine.settings import Settings

# Each use of random numbers has its own stream, seeded by (seed, purpose, epoch or step). So a run
# needs no generator's state to resume, and gives the same result however its steps are grouped.
WEIGHTS, SHUFFLING, DROPOUT = range(3)


@dataclass(frozen=True, slots=True)
class Snapshot:
    """All that a trainer needs to go on from here."""

    step: int
    seen: int  # training points visited so far, repeats included
    w: Array
    settings: Settings
    memory: Memory


class Trainer:
    """Trains a network on the inputs X (inputs × points) and targets T (outputs × points).

    With `shuffle=False`, every epoch takes the points in the order given. An `own_optimizer`
    takes the place of the one that the settings name.
    """

    optimizer: Optimizer

    def __init__(
        self,
        network: Network,
        loss: Loss,
        X: Array,
        T: Array,
        settings: Settings,
        seed: int,
        shuffle: bool = True,
        own_optimizer: type[Optimizer] | None = None,
    ) -> None:
        require_trainable(network.layers[-1], network.output, loss)
        self._own_optimizer = own_optimizer
        self.network, self.loss, self.seed, self.shuffle = network, loss, seed, shuffle
        self._has_dropout = any(isinstance(layer, Dropout) for layer in network.layers)
        self._set_points(X, T)
        self.step = self.seen = 0
        self._set_up(settings, None)

    def train(self, steps: int) -> None:
        """Take this many steps. Overflow is no error: it leaves inf or NaN in the weights."""
        network, penalty, settings = self.network, self.penalty, self.settings
        if self.step == 0:
            self._require_starting_weights()
        rate, share = settings.learning_rate, SCHEDULES[settings.schedule].share
        with np.errstate(all="ignore"):
            for X, T in islice(self._batches, steps):
                points = X.shape[1]
                passes = self._passes[points]
                if self._has_dropout:
                    passes.drop_out(np.random.default_rng([self.seed, DROPOUT, self.step]))
                J = Objective(passes, self.loss, penalty, X, T)
                gradient = J.gradient()
                if settings.schedule != "constant":
                    rate = settings.learning_rate * share(self.step / settings.schedule_steps)
                if penalty.has_l1:
                    before = network.w.copy()
                    self.optimizer.step(gradient, rate, J)
                    penalty.stop_at_zero(network.w, before, gradient)
                else:
                    self.optimizer.step(gradient, rate, J)
                self.step += 1
                self.seen += points
        if self.optimizer.w is not network.w:
            raise ValueError("An optimizer must change w in place: write `self.w -= …`.")

    def change(self, settings: Settings) -> None:
        """Go on under new settings. Another optimizer starts with an empty memory."""
        same_optimizer = settings.optimizer == self.settings.optimizer
        self._set_up(settings, self.optimizer.memory() if same_optimizer else None)

    def change_points(self, X: Array, T: Array) -> None:
        """Go on with other training points, from the start of the present epoch."""
        epoch = self.seen // self.points
        self._set_points(X, T)
        self.seen = epoch * self.points
        self.change(self.settings)

    def _require_starting_weights(self) -> None:
        """Without a hidden layer, zeros are as good a start as any."""
        network = self.network
        if len(network.layers) > 1 and not (network.is_initialized or network.w.any()):
            raise ValueError(
                "The network has no starting weights. First call "
                'initialize(network, INITIALIZERS["glorot"], X, rng), or choose "zeros" there.'
            )

    def _set_points(self, X: Array, T: Array) -> None:
        network, dtype = self.network, self.network.w.dtype
        require_inputs(X := np.asarray(X), network.inputs)
        require_targets(X, T := np.asarray(T), network.layers[-1].units, network.output, self.loss)
        self.X, self.T, self.points = X.astype(dtype, "C"), T.astype(dtype, "C"), X.shape[1]

    def _set_up(self, settings: Settings, memory: Memory | None) -> None:
        if settings.optimizer not in OPTIMIZERS or settings.schedule not in SCHEDULES:
            raise ValueError(
                f"The optimizer must be one of {list(OPTIMIZERS)}, "
                f"and the schedule one of {list(SCHEDULES)}."
            )
        self.settings = settings
        self.batch_size = min(settings.batch_size or self.points, self.points)
        self.penalty = Penalty(self.network.weight_mask(), settings.l1, settings.l2)
        rule = self._own_optimizer or OPTIMIZERS[settings.optimizer]
        self.optimizer = rule(self.network.w, settings)
        if memory:
            self.optimizer.restore(memory)
        self._passes = PassCache(self.network)
        self._resume_batches()

    def _resume_batches(self) -> None:
        seed = [self.seed, SHUFFLING] if self.shuffle else None
        self._batches = batches(self.X, self.T, self.batch_size, self.seen, seed)

    def snapshot(self) -> Snapshot:
        memory = self.optimizer.memory()
        return Snapshot(self.step, self.seen, self.network.w.copy(), self.settings, memory)

    def restore(self, snapshot: Snapshot) -> None:
        self.step, self.seen = snapshot.step, snapshot.seen
        self.network.w[:] = snapshot.w
        if snapshot.settings != self.settings:
            self._set_up(snapshot.settings, None)
        self.optimizer.restore(snapshot.memory)
        self._resume_batches()
