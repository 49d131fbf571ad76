"""Optimizers"""

from playground.ui.lessons.frame import lesson
from playground.ui.lessons.optimizers import VIEWS

lesson(VIEWS)
