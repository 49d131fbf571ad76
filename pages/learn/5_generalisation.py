"""Generalisation"""

from playground.ui.lessons.frame import lesson
from playground.ui.lessons.generalisation import VIEWS

lesson(VIEWS)
