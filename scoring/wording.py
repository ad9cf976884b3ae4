"""Figures as the explanations of a score write them."""

from scoring.exact import Exact, brief


def signed(value: Exact) -> str:
    text = brief(value)
    return text if text == "0" or value < 0 else f"+{text}"


def counted(number: Exact, noun: str) -> str:
    """1 board, 3 boards."""
    return f"{brief(number)} {noun}{'' if number == 1 else 's'}"


def in_imps(value: Exact) -> str:
    return f"{signed(value)} IMP{'' if abs(value) == 1 else 's'}"


def share(weight: Exact) -> str:
    return f"{brief(100 * weight)}%"
