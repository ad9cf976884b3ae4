"""Tourney: the Django app, its project settings and its commands."""
