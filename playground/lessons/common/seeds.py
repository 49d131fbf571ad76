"""The control for a lesson's seed."""

from playground.lessons.common import controls

HINT = "Another seed gives other random draws."


def chosen_seed(default: int = 0) -> int:
    return controls.number("Seed", "seed", 0, 999, default, help=HINT)
