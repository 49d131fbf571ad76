"""Warping space"""

from playground.lessons.common.frame import lesson
from playground.lessons.warping.views import VIEWS

if __name__ == "__main__":
    lesson(VIEWS)
