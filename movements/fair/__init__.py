"""Movements found by searching for the best balance."""

KIND = "balanced"  # begins the kind, and so the key, of every one of them
