"""Stochastic gradients"""

from playground.ui.lessons.frame import lesson
from playground.ui.lessons.stochastic import VIEWS

lesson(VIEWS)
