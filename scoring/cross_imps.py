"""Cross-IMPs on one board, in one direction: each score against every other, from the frequency table."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from math import isqrt

from scoring.exact import Exact, brief
from scoring.groups import Group, frequencies
from scoring.imps import STEPS, imps
from scoring.outcomes import Compared
from scoring.rules import Rules
from scoring.scored import Award
from scoring.wording import counted, in_imps, share, signed

DIVISORS = {
    "comparisons": "divided by the number of comparisons",
    "results": "divided by the number of results",
    "ebu": "divided by the square root of half of results × comparisons",
    "none": "not divided",
}
_ROOT_UNIT = 10**6  # a square root is not exact, so it is cut to six decimals


@dataclass(frozen=True, slots=True)
class _Swings:
    """One score against the field."""

    times: Mapping[int, Exact]  # how often it won each number of IMPs, best first
    won: Exact


@dataclass(frozen=True, slots=True)
class _Working:
    outcome: Compared
    swings: Mapping[int, _Swings]
    group: Group
    won: Exact
    divisor: Exact
    points: Fraction

    def explain(self) -> str:
        if self.group.results == 1:
            return f"With no other score to compare, it gets {in_imps(self.points)}."
        parts = self.outcome.parts
        if len(parts) > 1:
            terms = " and ".join(
                f"{share(weight)} of {signed(score)} (worth {signed(self.swings[score].won)})"
                for score, weight in parts
            )
        else:
            terms = ", ".join(
                signed(won) if times == 1 else f"{signed(won)} × {brief(times)}"
                for won, times in self.swings[parts[0][0]].times.items()
                if times
            )
        text = f"{self.group.preface}IMPs against {counted(self.group.results - 1, 'other score')}: {terms}"
        if self.divisor == 1:
            return f"{text}, so {in_imps(self.points)}."
        return (
            f"{text}. That is {signed(self.won)} in all; divided by {brief(self.divisor, 4)}, {in_imps(self.points)}."
        )


def compare(counts: Mapping[Compared, int], group: Group, rules: Rules) -> dict[Compared, Award]:
    frequency = frequencies(counts)
    scores, below = list(frequency), [0, *accumulate(frequency.values())]
    swings = {score: _swings(score, scores, below) for score in scores}
    divisor = _divisor(group.results, rules.cross_divisor)
    awards = {}
    for outcome in counts:
        won = sum(weight * swings[score].won for score, weight in outcome.parts)
        points = rules.kept(Fraction(won, divisor))
        awards[outcome] = Award(points, 0, _Working(outcome, swings, group, won, divisor, points))
    return awards


def _swings(mine: int, scores: Sequence[int], below: Sequence[Exact]) -> _Swings:
    """Takes all the scores in one step of the IMP scale at once, so there are at most 49 turns in any field."""
    times: dict[int, Exact] = {}
    start = 0
    while start < len(scores):
        won = imps(mine - scores[start])
        if won > 0:
            end = bisect_right(scores, mine - STEPS[won - 1], start)
        else:
            end = bisect_left(scores, mine + STEPS[-won], start) if -won < len(STEPS) else len(scores)
        times[won] = below[end] - below[start]
        start = end
    times[0] -= 1  # itself
    return _Swings(times, sum(won * count for won, count in times.items()))


def _divisor(results: int, kind: str) -> Exact:
    if results == 1 or kind == "none":
        return 1
    if kind == "ebu":
        return Fraction(isqrt(results * (results - 1) // 2 * _ROOT_UNIT**2), _ROOT_UNIT)
    return results if kind == "results" else results - 1
