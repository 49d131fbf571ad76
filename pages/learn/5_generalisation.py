"""Generalisation"""

from playground.ui.lessons.frame import lesson
from playground.ui.lessons.generalisation import VIEWS

if __name__ == "__main__":
    lesson(VIEWS)
