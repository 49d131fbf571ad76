"""A neuron"""

from playground.ui.lessons.frame import lesson
from playground.ui.lessons.neuron import VIEWS

lesson(VIEWS)
