"""Synthetic parts and sketches for the demo, tests, benchmarks and training."""
