"""A single neuron."""
