"""Checking the model files that students hand in: for the page, and for the `check` command."""
