"""Depth and manifolds: what more layers add, and what a narrow one can find."""

from playground.lessons.depth.views import layers, manifold

VIEWS = layers.VIEWS | manifold.VIEWS
