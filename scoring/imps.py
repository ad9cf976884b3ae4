"""International Match Points (Law 78B)."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction

from scoring.exact import Exact
from scoring.outcomes import Artificial, Compared

# The least difference worth 1 IMP, 2 IMPs, and so on to 24.
STEPS = (
    *(20, 50, 90, 130, 170, 220, 270, 320, 370, 430, 500, 600),
    *(750, 900, 1100, 1300, 1500, 1750, 2000, 2250, 2500, 3000, 3500, 4000),
)
AVERAGE_PLUS_IMPS = 3


def imps(difference: int) -> int:
    won = bisect_right(STEPS, abs(difference))
    return won if difference > 0 else -won


def swing(one_table: Compared, other_table: Compared) -> Exact:
    """A team's IMPs from its two outcomes. Each part of a weighted score is converted first (Law 12C1c)."""
    return sum(
        share * weight * imps(one + other) for one, share in one_table.parts for other, weight in other_table.parts
    )


def artificial_imps(outcome: Artificial) -> int:
    return AVERAGE_PLUS_IMPS * ((outcome.percent > 50) - (outcome.percent < 50))


def frequencies(counts: Mapping[Compared, int]) -> dict[int, Exact]:
    """How often each score occurred. The parts of a weighted score count as fractions."""
    frequency: dict[int, Exact] = defaultdict(int)
    for outcome, count in counts.items():
        for points, weight in outcome.parts:
            frequency[points] += weight * count
    return frequency


def cross_imps(counts: Mapping[Compared, int]) -> dict[Compared, Fraction]:
    """Each outcome's IMPs against all the other results in its direction, added up but not yet divided."""
    frequency = frequencies(counts)
    won = {mine: sum(count * imps(mine - other) for other, count in frequency.items()) for mine in frequency}
    return {outcome: Fraction(sum(weight * won[points] for points, weight in outcome.parts)) for outcome in counts}
