"""Bridge scoring in plain Python: a `Game` goes into `engine.score`, and a `ScoredGame` comes out."""
