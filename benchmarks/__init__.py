"""Timings of Loss Atlas beside its peers. Run `python -m benchmarks`."""
