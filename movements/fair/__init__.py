"""Movements found by searching for the best balance."""
