"""The control for a lesson's seed."""

from playground.ui import controls


def chosen_seed(default: int = 0) -> int:
    hint = "Another seed gives other random draws."
    return controls.number("Seed", "seed", 0, 999, default, help=hint)
