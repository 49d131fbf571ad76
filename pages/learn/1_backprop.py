"""Back-propagation"""

from playground.lessons.backprop.views import VIEWS
from playground.lessons.common.frame import lesson

if __name__ == "__main__":
    lesson(VIEWS)
