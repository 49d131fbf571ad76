"""Universal approximation"""

from playground.ui.lessons.frame import lesson
from playground.ui.lessons.universal import VIEWS

lesson(VIEWS)
