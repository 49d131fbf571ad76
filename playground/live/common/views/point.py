"""One data point: its values on the way forward, its error on the way back, and the chain rule."""

import numpy as np

from playground.engine.arrays import Array
from playground.engine.layers import Affine, Residual
from playground.engine.network import Pass
from playground.engine.sharing import Shared
from playground.experiment.problem import Problem
from playground.live.common.wire import Json


class PointView:
    def __init__(self, problem: Problem) -> None:
        self.problem, self.network = problem, problem.network.astype(np.float64)
        self.passes = Pass(self.network, 1)

    def __call__(self, index: int, edges: Array, unit: tuple[int, int] | None) -> Json:
        """`edges` are places in w. The loss is this point's alone, with no penalty.

        A filter has a value and an error at many places. It shows the largest, and their sum.
        """
        problem, network, passes = self.problem, self.network, self.passes
        index = min(index, len(problem.targets) - 1)
        network.w[:] = problem.network.w
        X, T = problem.X[:, [index]], problem.T[:, [index]]
        Z = passes.forward(X)
        Y = network.output.function(Z)
        passes.backward(problem.loss.gradient(network.output, Z, T))

        layers = [at for at in passes.values if at.W.size]
        values = [at.V.reshape(at.layer.units, -1).max(axis=1) for at in layers[:-1]]
        forward, back = np.zeros((2, network.w.size))
        for at, sent, returned in zip(
            passes.values, *map(network.split, (forward, back)), strict=True
        ):
            if isinstance(at.layer, Affine) and not isinstance(at.layer, Shared):
                sent[:], returned[:] = at.W * at.X_b, at.W * at.dZ.T
        point = {
            "index": index,
            "targets": T,
            "outputs": Y,
            "loss": float(problem.loss.value(network.output, Z, T).sum()),
            "values": np.concatenate([X[:, 0], *values, Y[:, 0]]),
            "errors": np.concatenate([at.dZ.sum(axis=1) for at in layers]),
            "forward": forward.take(edges).astype(np.float32),
            "back": back.take(edges).astype(np.float32),
        }
        return point | ({"chain": self._chain(*unit)} if unit else {})

    def _chain(self, layer: int, unit: int) -> Json:
        """∂loss/∂w = ∂loss/∂v · ∂v/∂z · ∂z/∂w, for each of a unit's parameters."""
        at = self.passes.values[layer]
        if isinstance(at.layer, Shared):
            return {"places": at.Z.shape[1], "dloss_dw": at.dW[:, unit].copy()}
        ones = np.ones_like(at.Z)
        chain = {
            "z": at.Z[unit, 0].item(),
            "dloss_dz": at.dZ[unit, 0].item(),
            "dz_dw": at.layer.point_gradients(at.W, at.X_b, at.Z, ones)[:, unit, 0].copy(),
            "dloss_dw": at.dW[:, unit].copy(),
        }
        if at is not self.passes.values[-1]:
            slopes, _ = at.layer.backward(at.W, at.X_b, at.Z, at.V, ones)
            chain |= {"dv_dz": slopes[unit, 0].item(), "dloss_dv": self._dV(layer)[unit, 0].item()}
        return chain

    def _dV(self, layer: int) -> Array:
        after = self.passes.values[layer + 1]
        dV = after.layer.input_gradient(after.W, after.X_b, after.dZ)
        if isinstance(after.layer, Residual):
            dV += after.layer.skip_gradient(after.X_b, self._dV(layer + 1))
        return dV
