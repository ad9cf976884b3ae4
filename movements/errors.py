"""The error for a movement that cannot be made or used."""


class MovementError(ValueError):
    """A request that no movement meets. The message is meant for the director."""
