"""Cost functions"""

from playground.lessons.common.frame import lesson
from playground.lessons.costs.views import VIEWS

if __name__ == "__main__":
    lesson(VIEWS)
