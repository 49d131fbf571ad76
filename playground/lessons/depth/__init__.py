"""Depth and manifolds."""
