"""Universal approximation"""

from playground.lessons.common.frame import lesson
from playground.lessons.universal.views import VIEWS

if __name__ == "__main__":
    lesson(VIEWS)
