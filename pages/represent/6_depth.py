"""Depth and manifolds"""

from playground.ui.lessons.depth import VIEWS
from playground.ui.lessons.frame import lesson

if __name__ == "__main__":
    lesson(VIEWS)
