"""The figures of the lesson on depth."""
