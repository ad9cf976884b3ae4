"""The error for what an operator can mend. Anything else raised is a bug."""


class TourneyError(Exception):
    """Its message says what is wrong, where, and how to put it right."""
