"""A model as a Python script that needs nothing from this package."""
