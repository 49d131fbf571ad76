"""Depth and manifolds: what more layers change, and how few numbers a picture can need."""
