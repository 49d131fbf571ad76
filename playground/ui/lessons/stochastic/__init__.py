"""Stochastic gradients: the noise of a batch, and what it does to training."""

from playground.ui.lessons.stochastic import line, networks

VIEWS = line.VIEWS | networks.VIEWS
