"""The engine's optimizers on cost surfaces of two weights."""
