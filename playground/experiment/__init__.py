"""The validated description of a run, and the network and data that follow from it."""
