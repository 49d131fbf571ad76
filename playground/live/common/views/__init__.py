"""The views into a network. Each is computed only while it is open."""
