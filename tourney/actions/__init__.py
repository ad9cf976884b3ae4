"""Every write: a transaction that locks, checks, changes and adds to the history."""
