"""Exact arithmetic: adding many fractions quickly, rounding where a rule says so, and showing a figure."""

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from math import lcm

Exact = Fraction | int


def total(values: Iterable[Exact]) -> Fraction:
    """The sum. Adding by denominator reduces once, where `sum` would reduce at every step."""
    numerators: dict[int, int] = defaultdict(int)
    for value in values:
        numerator, denominator = value.as_integer_ratio()
        numerators[denominator] += numerator
    common = lcm(*numerators)
    return Fraction(sum(numerator * (common // below) for below, numerator in numerators.items()), common)


def _units(value: Exact, places: int) -> int:
    numerator, denominator = value.as_integer_ratio()
    units: int = (2 * abs(numerator) * 10**places + denominator) // (2 * denominator)
    return -units if numerator < 0 else units


def rounded(value: Exact, places: int = 2) -> Fraction:
    """Halves go away from zero; Python's own `round` would send them to the even digit."""
    return Fraction(_units(value, places), 10**places)


def fixed(value: Exact, places: int = 2) -> str:
    """With every decimal place: 61.30."""
    return f"{_units(value, places) / 10**places:.{places}f}"


def brief(value: Exact, places: int = 2) -> str:
    """Without trailing zeros: 3, 3.5, 5.69."""
    text = fixed(value, places)
    return text.rstrip("0").rstrip(".") if places else text
