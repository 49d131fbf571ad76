"""The figures of the lesson on optimizers."""
