"""Beyond dense layers"""

from playground.ui.lessons.beyond_dense import VIEWS
from playground.ui.lessons.frame import lesson

if __name__ == "__main__":
    lesson(VIEWS)
