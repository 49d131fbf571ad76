"""Why nonlinearity"""

from playground.ui.lessons.frame import lesson
from playground.ui.lessons.nonlinearity import VIEWS

if __name__ == "__main__":
    lesson(VIEWS)
