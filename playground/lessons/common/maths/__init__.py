"""Computations that several lessons use."""
