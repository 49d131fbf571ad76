"""Warping space"""

from playground.ui.lessons.frame import lesson
from playground.ui.lessons.warping import VIEWS

lesson(VIEWS)
