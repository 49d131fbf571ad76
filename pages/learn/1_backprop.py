"""Back-propagation"""

from playground.ui.lessons.backprop import VIEWS
from playground.ui.lessons.frame import lesson

if __name__ == "__main__":
    lesson(VIEWS)
