"""Compare: variants of one experiment, trained side by side and then repeated over seeds."""
