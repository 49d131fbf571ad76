"""Universal approximation"""

from playground.ui.lessons.frame import lesson
from playground.ui.lessons.universal import VIEWS

if __name__ == "__main__":
    lesson(VIEWS)
