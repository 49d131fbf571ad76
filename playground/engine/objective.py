"""The cost that training lowers: J = the mean loss over a batch + the penalty."""

from numpy import divide

from playground.engine.arrays import Array
from playground.engine.losses import Loss
from playground.engine.network import Network, Pass
from playground.engine.penalty import Penalty


class Objective:
    """J and ∇J on the batch (X_b, T), at whatever the network's weights are now."""

    def __init__(self, passes: Pass, loss: Loss, penalty: Penalty, X_b: Array, T: Array) -> None:
        self.passes, self.output = passes, passes.network.output
        self.loss, self.penalty = loss, penalty
        self.X_b, self.T, self.size = X_b, T, X_b.shape[1]

    def cost(self) -> float:
        Z = self.passes.forward(self.X_b)
        mean_loss = float(self.loss.value(self.output, Z, self.T).sum()) / self.size
        return mean_loss + self.penalty.value(self.passes.network.w)

    def gradient(self) -> Array:
        """Back-propagation. The next call overwrites the array that this one returns."""
        passes = self.passes
        Z = passes.forward(self.X_b)
        divide(self.loss.gradient(self.output, Z, self.T), passes.points, passes.last.delta)
        gradient = passes.backward()
        if self.penalty.is_on:
            self.penalty.add_gradient(passes.network.w, gradient)
        return gradient

    def twin(self, network: Network, penalty: Penalty) -> "Objective":
        """The same batch and dropout masks, on a copy of the network in other arithmetic."""
        passes = Pass(network, self.size)
        for (_, ours), (_, theirs) in zip(self.passes.dropouts, passes.dropouts, strict=True):
            theirs.Z[...] = ours.Z
        return Objective(passes, self.loss, penalty, self.X_b.astype(network.w.dtype), self.T)
