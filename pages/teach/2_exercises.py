"""Exercises"""

from playground.teaching.exercises import show

show()
