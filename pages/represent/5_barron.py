"""Barron's rates"""

from playground.lessons.barron.views import VIEWS
from playground.lessons.common.frame import lesson

if __name__ == "__main__":
    lesson(VIEWS)
