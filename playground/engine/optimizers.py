"""Optimizers: each one turns the gradient g = ∇J into a change of the weights w.

All of them update their arrays in place, which is why `r ← γr + …` takes two lines.
"""

from dataclasses import dataclass
from typing import ClassVar, Protocol

import numpy as np
from numpy import sqrt

from playground.engine.arrays import Array, constant
from playground.engine.penalty import Penalty
from playground.engine.settings import Settings

FIRST_DAMPING, LEAST_DAMPING, MOST_DAMPING = 0.01, 1e-9, 1e6


class CostFunction(Protocol):
    """What a second-order optimizer asks about J at the present w. `Objective` is one."""

    penalty: Penalty

    def cost(self) -> float: ...
    def hessian(self) -> Array: ...
    def gauss_newton(self) -> Array: ...


@dataclass(frozen=True, slots=True)
class Memory:
    """A copy of all that an optimizer carries from one step to the next."""

    vectors: tuple[Array, ...]
    t: int
    damping: float


class Optimizer:
    label: ClassVar[str]
    formula: ClassVar[str]
    remembers: ClassVar[tuple[str, ...]] = ()
    usual_beta: ClassVar[float | None] = None
    usual_gamma: ClassVar[float | None] = None
    uses_rate: ClassVar[bool] = True

    def __init__(self, w: Array, settings: Settings) -> None:
        self.w, self.settings = w, settings
        self.beta = (self.usual_beta or 0) if settings.beta is None else settings.beta
        self.gamma = (self.usual_gamma or 0) if settings.gamma is None else settings.gamma
        self.epsilon = constant(1e-6, w.dtype)
        self.vectors = tuple(np.zeros_like(w) for _ in self.remembers)
        self.t, self.damping = 0, FIRST_DAMPING

    def step(self, g: Array, rate: float, J: CostFunction) -> None:
        raise NotImplementedError

    def memory(self) -> Memory:
        return Memory(tuple(vector.copy() for vector in self.vectors), self.t, self.damping)

    def restore(self, memory: Memory) -> None:
        self.t, self.damping = memory.t, memory.damping
        for vector, remembered in zip(self.vectors, memory.vectors, strict=True):
            vector[:] = remembered


class GradientDescent(Optimizer):
    label = "gradient descent"
    formula = "w ← w − α ∇J"

    def step(self, g: Array, rate: float, J: CostFunction) -> None:
        self.w -= rate * g


class Momentum(Optimizer):
    label = "momentum (velocity)"
    formula = "v ← βv − α ∇J;   w ← w + v"
    remembers = ("v",)
    usual_beta = 0.9

    def step(self, g: Array, rate: float, J: CostFunction) -> None:
        (v,) = self.vectors
        v *= self.beta
        v -= rate * g
        self.w += v


class AveragedMomentum(Optimizer):
    label = "momentum (average)"
    formula = "G ← (1 − β)G + β ∇J;   w ← w − αG.   Here β weights the new gradient."
    remembers = ("G",)
    usual_beta = 0.1

    def step(self, g: Array, rate: float, J: CostFunction) -> None:
        (G,) = self.vectors
        G *= 1 - self.beta
        G += self.beta * g
        self.w -= rate * G


class AdaGrad(Optimizer):
    label = "AdaGrad"
    formula = "r ← r + ∇J ⊙ ∇J;   w ← w − α ∇J / √(0.01 + r)"
    remembers = ("r",)

    def step(self, g: Array, rate: float, J: CostFunction) -> None:
        (r,) = self.vectors
        r += g * g
        self.w -= rate * g / sqrt(0.01 + r)


class RMSProp(Optimizer):
    label = "RMSProp"
    formula = "r ← γr + (1 − γ) ∇J ⊙ ∇J;   w ← w − α ∇J / √(10⁻⁶ + r)"
    remembers = ("r",)
    usual_gamma = 0.9

    def step(self, g: Array, rate: float, J: CostFunction) -> None:
        (r,) = self.vectors
        r *= self.gamma
        r += (1 - self.gamma) * g * g
        self.w -= rate * g / sqrt(self.epsilon + r)


class Adam(Optimizer):
    label = "Adam"
    formula = (
        "s ← βs + (1 − β) ∇J;   r ← γr + (1 − γ) ∇J ⊙ ∇J;   "
        "ŝ = s / (1 − βᵗ);   r̂ = r / (1 − γᵗ);   w ← w − α ŝ / √(10⁻⁶ + r̂)"
    )
    remembers = ("s", "r")
    usual_beta = 0.9
    usual_gamma = 0.999

    def step(self, g: Array, rate: float, J: CostFunction) -> None:
        s, r = self.vectors
        self.t += 1
        s *= self.beta
        s += (1 - self.beta) * g
        r *= self.gamma
        r += (1 - self.gamma) * g * g
        s_hat = s / (1 - self.beta**self.t)
        r_hat = r / (1 - self.gamma**self.t)
        self.w -= rate * s_hat / sqrt(self.epsilon + r_hat)


class SecondOrder(Optimizer):
    """Steps to the bottom of a quadratic model of J, so it needs no rate."""

    uses_rate = False

    def damped_step(self, H: Array, g: Array, J: CostFunction) -> None:
        """w ← w - (H + λI)⁻¹ g, raising λ until J falls. If no λ helps, w stays where it is."""
        w, penalty = self.w, J.penalty
        before, cost_before = w.copy(), J.cost()
        held = penalty.held_at_zero(w, g)
        H[held] = H[:, held] = 0
        diagonal = H.diagonal().copy()
        while True:
            # The second term keeps the system solvable where H dwarfs λ.
            np.fill_diagonal(H, diagonal + self.damping + 1e-12 * diagonal.max())
            w -= np.linalg.solve(H, g)
            penalty.stop_at_zero(w, before, g)
            if J.cost() < cost_before:
                self.damping = max(self.damping / 3, LEAST_DAMPING)
                return
            w[:] = before
            if self.damping >= MOST_DAMPING:
                # Left this high, λ would freeze w even after J has changed: by an edit, say.
                self.damping = FIRST_DAMPING
                return
            self.damping *= 5


class Newton(SecondOrder):
    label = "Newton"
    formula = (
        "w ← w − H⁻¹ ∇J, with the true Hessian H.   Undamped, it heads for maxima and saddles too. "
        "Damping adds λI to H, with λ large enough that H curves upwards and J falls."
    )

    def step(self, g: Array, rate: float, J: CostFunction) -> None:
        H = J.hessian()
        if not np.isfinite(H).all():
            self.w[:] = np.nan  # the trainer reports this as divergence
        elif self.settings.damped:
            lowest_curvature = min(np.linalg.eigvalsh(H)[0], 0)
            self.damped_step(H - lowest_curvature * np.eye(len(H)), g, J)
        else:
            self.w -= np.linalg.lstsq(H, g)[0]  # H⁻¹g, and defined for a singular H too


class LevenbergMarquardt(SecondOrder):
    label = "Levenberg-Marquardt"
    formula = (
        "w ← w − (Ĥ + λI)⁻¹ ∇J, where Ĥ is the mean of ∇y ∇yᵀ times the loss's curvature.   "
        "λ shrinks after a step that lowers J, and grows until one does."
    )

    def step(self, g: Array, rate: float, J: CostFunction) -> None:
        self.damped_step(J.gauss_newton(), g, J)


OPTIMIZERS: dict[str, type[Optimizer]] = {
    "sgd": GradientDescent,
    "momentum": Momentum,
    "momentum-average": AveragedMomentum,
    "adagrad": AdaGrad,
    "rmsprop": RMSProp,
    "adam": Adam,
    "newton": Newton,
    "levenberg-marquardt": LevenbergMarquardt,
}
