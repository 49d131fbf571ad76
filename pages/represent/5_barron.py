"""Barron's rates"""

from playground.ui.lessons.barron import VIEWS
from playground.ui.lessons.frame import lesson

lesson(VIEWS)
