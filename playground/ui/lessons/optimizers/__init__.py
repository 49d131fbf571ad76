"""Optimizers: a race, each rule at work, the size of a step, and Newton's method."""

from playground.ui.lessons.optimizers import race, steps

VIEWS = race.VIEWS | steps.VIEWS
