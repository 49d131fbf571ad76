"""Cost functions"""

from playground.ui.lessons.costs import VIEWS
from playground.ui.lessons.frame import lesson

if __name__ == "__main__":
    lesson(VIEWS)
