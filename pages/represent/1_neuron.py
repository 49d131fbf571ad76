"""A neuron"""

from playground.lessons.common.frame import lesson
from playground.lessons.neuron.views import VIEWS

if __name__ == "__main__":
    lesson(VIEWS)
