"""A neuron"""

from playground.ui.lessons.frame import lesson
from playground.ui.lessons.neuron import VIEWS

if __name__ == "__main__":
    lesson(VIEWS)
