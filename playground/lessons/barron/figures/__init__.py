"""The figures of the Barron page."""
