"""Worksheets: their files and links, the ready-made ones, and the file that a student hands in."""
