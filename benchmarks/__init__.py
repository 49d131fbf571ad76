"""Speed measurements. Run one with `python -m benchmarks.NAME`; docs/speed.md has the figures."""
