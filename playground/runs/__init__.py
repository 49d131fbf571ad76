"""A run over time: its scores, its timeline, and what can be said about how it is going."""
