"""Warping space"""

from playground.ui.lessons.frame import lesson
from playground.ui.lessons.warping import VIEWS

if __name__ == "__main__":
    lesson(VIEWS)
