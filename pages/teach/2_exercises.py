"""Exercises"""

from playground.ui.exercises import show

show()
