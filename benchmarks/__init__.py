"""Measures Tourney against its targets: `python -m benchmarks [NAME ...]`."""
