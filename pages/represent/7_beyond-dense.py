"""Beyond dense layers"""

from playground.ui.lessons.beyond_dense import VIEWS
from playground.ui.lessons.frame import lesson

lesson(VIEWS)
