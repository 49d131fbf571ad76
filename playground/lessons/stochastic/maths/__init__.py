"""Gradients from small batches: their noise, their worth, and what they assume."""
