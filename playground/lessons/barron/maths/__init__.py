"""Barron's approximation rates, measured: how error falls with h, for networks and fixed bases.

Read in this order: targets, samples, bases, growing, refining, methods, jobs, study, results.

Symbols: p inputs, h hidden units (or terms), C the target's Barron constant. As in the engine, X
holds one column a point.
"""
