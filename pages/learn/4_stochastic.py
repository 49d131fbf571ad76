"""Stochastic gradients"""

from playground.lessons.common.frame import lesson
from playground.lessons.stochastic.views import VIEWS

if __name__ == "__main__":
    lesson(VIEWS)
