"""Movements for individuals, in which every player changes partner."""
