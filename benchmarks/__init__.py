"""Reproduces the figures in the docs. `python -m benchmarks` runs them all."""
