"""Copies of the whole club. A backup is one SQLite file, whichever database it came from.

So it can be checked and brought up to date on its own before it replaces anything, and it fits either database.
"""
