"""Barron's approximation rates."""
