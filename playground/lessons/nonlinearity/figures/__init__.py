"""The figures of the lesson on nonlinearity."""
