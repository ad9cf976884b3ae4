"""Who sits where, against whom, with which boards. Plain Python: start at `catalogue`."""
