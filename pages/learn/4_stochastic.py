"""Stochastic gradients"""

from playground.ui.lessons.frame import lesson
from playground.ui.lessons.stochastic import VIEWS

if __name__ == "__main__":
    lesson(VIEWS)
