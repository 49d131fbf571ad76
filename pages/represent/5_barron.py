"""Barron's rates"""

from playground.ui.barron.page import show

show()
