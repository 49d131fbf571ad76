"""Layers that share their weights: over the places of an image, or the steps of a sequence."""
