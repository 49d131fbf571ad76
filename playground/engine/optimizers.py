"""Optimizers: each one turns the gradient g = ∇J into a change of the weights w.

All of them update their arrays in place, which is why `r ← γr + …` takes two lines.
"""

from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
from numpy import sqrt, square

from playground.engine.arrays import Array, aligned_zeros
from playground.engine.curvature import gauss_newton, hessian
from playground.engine.objective import Objective
from playground.engine.settings import Settings

STABILISER = 1e-6
FIRST_DAMPING, LEAST_DAMPING, MOST_DAMPING = 0.01, 1e-9, 1e6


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
        self.vectors = tuple(np.zeros_like(w) for _ in self.remembers)
        self.t, self.damping = 0, FIRST_DAMPING

    def step(self, g: Array, rate: float, objective: Objective) -> None:
        raise NotImplementedError

    def memory(self) -> Memory:
        return Memory(tuple(vector.copy() for vector in self.vectors), self.t, self.damping)

    def recall(self, memory: Memory) -> None:
        self.t, self.damping = memory.t, memory.damping
        for vector, remembered in zip(self.vectors, memory.vectors, strict=True):
            vector[:] = remembered


class GradientDescent(Optimizer):
    label = "gradient descent"
    formula = "w ← w − α ∇J"

    def step(self, g: Array, rate: float, objective: Objective) -> None:
        self.w -= rate * g


class Momentum(Optimizer):
    label = "momentum (velocity)"
    formula = "v ← βv − α ∇J;   w ← w + v"
    remembers = ("v",)
    usual_beta = 0.9

    def step(self, g: Array, rate: float, objective: Objective) -> None:
        (v,) = self.vectors
        v *= self.beta
        v -= rate * g
        self.w += v


class AveragedMomentum(Optimizer):
    label = "momentum (average)"
    formula = "G ← (1 − β)G + β ∇J;   w ← w − αG.   Here β weights the new gradient."
    remembers = ("G",)
    usual_beta = 0.1

    def step(self, g: Array, rate: float, objective: Objective) -> None:
        (G,) = self.vectors
        G *= 1 - self.beta
        G += self.beta * g
        self.w -= rate * G


class AdaGrad(Optimizer):
    label = "AdaGrad"
    formula = "r ← r + ∇J ⊙ ∇J;   w ← w − α ∇J / √(0.01 + r)"
    remembers = ("r",)

    def step(self, g: Array, rate: float, objective: Objective) -> None:
        (r,) = self.vectors
        r += g * g
        self.w -= rate * g / sqrt(0.01 + r)


class RMSProp(Optimizer):
    label = "RMSProp"
    formula = "r ← γr + (1 − γ) ∇J ⊙ ∇J;   w ← w − α ∇J / √(10⁻⁶ + r)"
    remembers = ("r",)
    usual_gamma = 0.9

    def step(self, g: Array, rate: float, objective: Objective) -> None:
        (r,) = self.vectors
        r *= self.gamma
        r += (1 - self.gamma) * g * g
        self.w -= rate * g / sqrt(STABILISER + r)


class Adam(Optimizer):
    label = "Adam"
    formula = (
        "s ← βs + (1 − β) ∇J;   r ← γr + (1 − γ) ∇J ⊙ ∇J;   "
        "ŝ = s / (1 − βᵗ);   r̂ = r / (1 − γᵗ);   w ← w − α ŝ / √(10⁻⁶ + r̂)"
    )
    remembers = ("s", "r")
    usual_beta = 0.9
    usual_gamma = 0.999

    def __init__(self, w: Array, settings: Settings) -> None:
        super().__init__(w, settings)
        beta, gamma = self.beta, self.gamma
        # Until the last one, each line of Adam is a weighted sum of the same five vectors. So one
        # matrix product does them all, in far less time than a numpy call for each term.
        self.table = np.array(
            [  # s     r      ∇J        ∇J ⊙ ∇J    1
                [beta, 0,     1 - beta, 0,         0],           # the new s
                [0,    gamma, 0,        1 - gamma, 0],           # the new r
                [0,    0,     0,        0,         0],           # α ŝ: `step` fills it in
                [0,    0,     0,        0,         STABILISER],  # 10⁻⁶ + r̂: likewise
            ],
            w.dtype,
        )  # fmt: skip
        width = w.size + -w.size % 16  # so that every row is aligned
        self.terms, self.sums = aligned_zeros(5, width, w.dtype), aligned_zeros(4, width, w.dtype)
        s, r, g, self.g_squared, ones = self.terms[:, : w.size]
        ones.fill(1)
        self.vectors = s, r
        self.above, self.below = self.sums[2:, : w.size]
        # `.data` is an array's plain memory: the quickest way to write one number, or to copy.
        self.cells: Any = self.table.data
        self.g: Any = g.data
        self.s_and_r, self.new_s_and_r = self.terms[:2].ravel().data, self.sums[:2].ravel().data

    def step(self, g: Array, rate: float, objective: Objective) -> None:
        beta, gamma, cells, above, below = self.beta, self.gamma, self.cells, self.above, self.below
        self.t += 1
        of_s, of_r = rate / (1 - beta**self.t), 1 / (1 - gamma**self.t)  # the bias corrections
        cells[2, 0], cells[2, 2] = of_s * beta, of_s * (1 - beta)
        cells[3, 1], cells[3, 3] = of_r * gamma, of_r * (1 - gamma)
        self.g[:] = g
        square(g, self.g_squared)
        self.table.dot(self.terms, self.sums)
        self.s_and_r[:] = self.new_s_and_r
        above /= sqrt(below, below)  # α ŝ / √(10⁻⁶ + r̂)
        self.w -= above


class SecondOrder(Optimizer):
    """Steps to the bottom of a quadratic model of J, so it needs no rate."""

    uses_rate = False

    def damped_step(self, H: Array, g: Array, objective: Objective) -> None:
        """w ← w - (H + λI)⁻¹ g, raising λ until J falls. If no λ helps, w stays where it is."""
        w, penalty = self.w, objective.penalty
        before, cost_before = w.copy(), objective.cost()
        held = penalty.held_at_zero(w, g)
        H[held] = H[:, held] = 0
        diagonal = H.diagonal().copy()
        while True:
            # The second term keeps the system solvable where H dwarfs λ.
            np.fill_diagonal(H, diagonal + self.damping + 1e-12 * diagonal.max())
            w -= np.linalg.solve(H, g)
            penalty.stop_at_zero(w, before, g)
            if objective.cost() < cost_before:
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

    def step(self, g: Array, rate: float, objective: Objective) -> None:
        self.step_with(hessian(objective), g, objective)

    def step_with(self, H: Array, g: Array, objective: Objective) -> None:
        if not np.isfinite(H).all():
            self.w[:] = np.nan  # the trainer reports this as divergence
        elif self.settings.damped:
            most_downward = min(np.linalg.eigvalsh(H)[0], 0)
            self.damped_step(H - most_downward * np.eye(len(H)), g, objective)
        else:
            self.w -= np.linalg.lstsq(H, g)[0]  # H⁻¹g, and defined for a singular H too


class LevenbergMarquardt(SecondOrder):
    label = "Levenberg-Marquardt"
    formula = (
        "w ← w − (Ĥ + λI)⁻¹ ∇J, where Ĥ is the mean of ∇y ∇yᵀ times the loss's curvature.   "
        "λ shrinks after a step that lowers J, and grows until one does."
    )

    def step(self, g: Array, rate: float, objective: Objective) -> None:
        self.damped_step(gauss_newton(objective), g, objective)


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
