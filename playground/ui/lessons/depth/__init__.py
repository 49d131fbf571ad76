"""Depth and manifolds: what more layers add, and what a narrow one can find."""

from playground.ui.lessons.depth import layers, manifold

VIEWS = layers.VIEWS | manifold.VIEWS
