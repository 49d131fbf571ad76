"""Cost functions"""

from playground.ui.lessons.costs import VIEWS
from playground.ui.lessons.frame import lesson

lesson(VIEWS)
