"""Barron's rates"""

from playground.ui.lessons.barron import VIEWS
from playground.ui.lessons.frame import lesson

if __name__ == "__main__":
    lesson(VIEWS)
