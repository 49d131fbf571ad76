"""Rate schedules: the share of the learning rate that is used after n steps."""

import math
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Schedule:
    label: str
    formula: str
    share: Callable[[float], float]  # of n / τ, where τ is the schedule's length in steps


SCHEDULES = {
    "constant": Schedule("constant", "αₙ = α", lambda u: 1),
    "step": Schedule("step decay", "αₙ = α, halved after every τ steps", lambda u: 0.5 ** int(u)),
    "exponential": Schedule("exponential", "αₙ = α · 2^(−n/τ)", lambda u: 0.5**u),
    "inverse-time": Schedule("inverse time", "αₙ = α / (1 + n/τ)", lambda u: 1 / (1 + u)),
    "cosine": Schedule(
        "cosine, restarting",
        "αₙ = α (1 + cos(πn/τ)) / 2, starting again after every τ steps",
        lambda u: (1 + math.cos(math.pi * (u % 1))) / 2,
    ),
}
