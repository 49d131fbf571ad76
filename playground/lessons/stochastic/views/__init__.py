"""Stochastic gradients: the noise of a batch, and what it does to training."""

from playground.lessons.stochastic.views import line, networks

VIEWS = line.VIEWS | networks.VIEWS
