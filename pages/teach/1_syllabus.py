"""Syllabus"""

from pathlib import Path

from playground.teaching.syllabus import show

show(Path(__file__).parents[1])
