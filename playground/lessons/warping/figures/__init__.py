"""The figures of the lesson on warping."""
