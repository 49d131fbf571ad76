"""Back-propagation"""

from playground.ui.lessons.backprop import VIEWS
from playground.ui.lessons.frame import lesson

lesson(VIEWS)
