"""Beyond dense layers"""

from playground.lessons.beyond_dense.views import VIEWS
from playground.lessons.common.frame import lesson

if __name__ == "__main__":
    lesson(VIEWS)
