"""Optimizers: a race, each rule at work, the size of a step, and Newton's method."""

from playground.lessons.optimizers.views import race, steps

VIEWS = race.VIEWS | steps.VIEWS
