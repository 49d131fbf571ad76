"""Syllabus"""

from pathlib import Path

from playground.ui.syllabus import show

show(Path(__file__).parents[1])
