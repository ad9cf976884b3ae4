"""Files in and out: bytes to scoring's values and back, with no database."""
