"""The training loop: take a batch, back-propagate, let the optimizer step."""

from dataclasses import dataclass
from functools import cache, partial
from itertools import islice

import numpy as np

from playground.engine.arrays import Array, with_ones
from playground.engine.batches import batches
from playground.engine.losses import Loss
from playground.engine.network import Network, Pass
from playground.engine.objective import Objective
from playground.engine.optimizers import OPTIMIZERS, Memory, Optimizer
from playground.engine.penalty import Penalty
from playground.engine.schedules import SCHEDULES
from playground.engine.settings import Settings

# Each use of chance has its own stream, named by (seed, purpose, epoch or step). So a run needs no
# generator's state to resume, and gives the same result however its steps are grouped.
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
    """Trains a network on the inputs X (inputs × points) and targets T (outputs × points)."""

    optimizer: Optimizer

    def __init__(
        self, network: Network, loss: Loss, X: Array, T: Array, settings: Settings, seed: int
    ) -> None:
        self.network, self.loss, self.seed = network, loss, seed
        self._take(X, T)
        self.step = self.seen = 0
        self._set_up(settings, None)

    def train(self, steps: int) -> None:
        """Take this many steps. Overflow is no error: it leaves inf or NaN in the weights."""
        optimizer, penalty, settings = self.optimizer, self.penalty, self.settings
        share, rate = SCHEDULES[settings.schedule].share, settings.learning_rate
        is_scheduled = settings.schedule != "constant"
        with np.errstate(all="ignore"):
            for batch in islice(self._batches, steps):
                if batch.passes.dropouts:
                    batch.passes.drop_out(np.random.default_rng([self.seed, DROPOUT, self.step]))
                gradient = batch.gradient()
                if is_scheduled:
                    rate = settings.learning_rate * share(self.step / settings.schedule_steps)
                if penalty.has_corner:
                    before = self.network.w.copy()
                    optimizer.step(gradient, rate, batch)
                    penalty.stop_at_zero(self.network.w, before, gradient)
                else:
                    optimizer.step(gradient, rate, batch)
                self.step += 1
                self.seen += batch.size

    def change(self, settings: Settings) -> None:
        """Go on under new settings. Another optimizer starts with an empty memory."""
        same_optimizer = settings.optimizer == self.settings.optimizer
        self._set_up(settings, self.optimizer.memory() if same_optimizer else None)

    def change_points(self, X: Array, T: Array) -> None:
        """Go on with other training points, from the start of the present epoch."""
        epoch = self.seen // self.points
        self._take(X, T)
        self.seen = epoch * self.points
        self.change(self.settings)

    def _take(self, X: Array, T: Array) -> None:
        dtype = self.network.w.dtype
        self.X_b, self.T, self.points = with_ones(X).astype(dtype), T.astype(dtype), X.shape[1]

    def _set_up(self, settings: Settings, memory: Memory | None) -> None:
        self.settings = settings
        self.batch_size = min(settings.batch_size or self.points, self.points)
        self.penalty = Penalty(self.network.weight_mask(), settings.l1, settings.l2)
        self.optimizer = OPTIMIZERS[settings.optimizer](self.network.w, settings)
        if memory:
            self.optimizer.recall(memory)
        self._passes = cache(partial(Pass, self.network))  # one for each size of batch
        self._resume_batches()

    def _resume_batches(self) -> None:
        passes, loss, penalty = self._passes, self.loss, self.penalty

        def as_objective(X_b: Array, T: Array) -> Objective:
            return Objective(passes(X_b.shape[1]), loss, penalty, X_b, T)

        self._batches = batches(
            self.X_b, self.T, self.batch_size, self.seen, [self.seed, SHUFFLING], as_objective
        )

    def snapshot(self) -> Snapshot:
        memory = self.optimizer.memory()
        return Snapshot(self.step, self.seen, self.network.w.copy(), self.settings, memory)

    def restore(self, snapshot: Snapshot) -> None:
        self.step, self.seen = snapshot.step, snapshot.seen
        self.network.w[:] = snapshot.w
        if snapshot.settings != self.settings:
            self._set_up(snapshot.settings, None)
        self.optimizer.recall(snapshot.memory)
        self._resume_batches()
