"""The choices that may change in the middle of a run."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Settings:
    optimizer: str = "adam"
    learning_rate: float = 0.03
    batch_size: int | None = None  # None: every training point
    schedule: str = "constant"
    schedule_steps: int = 500
    l1: float = 0
    l2: float = 0
    beta: float | None = None  # None: the optimizer's usual value
    gamma: float | None = None
    damped: bool = True
