"""Depth and manifolds"""

from playground.lessons.common.frame import lesson
from playground.lessons.depth.views import VIEWS

if __name__ == "__main__":
    lesson(VIEWS)
