"""Matchpoints on one board, in one direction (Law 78A), from its frequency table."""

from collections.abc import Mapping
from fractions import Fraction

from scoring.exact import Exact, rounded
from scoring.imps import frequencies
from scoring.outcomes import Artificial, Compared
from scoring.rules import Rules
from scoring.scored import Award


def neuberg(points: Exact, *, results: int, expected: int) -> Fraction:
    """Matchpoints won among `results` scores, as if the board had `expected`. One for a win, a half for a tie."""
    return Fraction((2 * points + 1) * expected - results, 2 * results)


def top(expected: int, rules: Rules) -> int:
    return max(expected - 1, 0) * rules.win


def compare(counts: Mapping[Compared, int], *, expected: int, rules: Rules) -> dict[Compared, Award]:
    """The award for each outcome, given how often it occurred and how many results a full board has."""
    results = sum(counts.values())
    full_top = top(expected, rules)
    if results == 1 and rules.lone_score_percent is not None:
        return dict.fromkeys(counts, _award(Fraction(rules.lone_score_percent * full_top, 100), full_top, rules))

    frequency = frequencies(counts)
    won: dict[int, Exact] = {}
    below: Exact = 0
    for points in sorted(frequency):
        won[points] = below + Fraction(frequency[points] - 1, 2)
        below += frequency[points]

    awards = {}
    for outcome in counts:
        plain = sum(weight * won[points] for points, weight in outcome.parts)
        awards[outcome] = _award(neuberg(plain, results=results, expected=expected) * rules.win, full_top, rules)
    return awards


def artificial(outcome: Artificial, *, own_percent: Fraction | None, full_top: int, rules: Rules) -> Award:
    """`own_percent` is the pair's percentage on the boards that it really played in the session."""
    percent = outcome.percent
    if outcome.variable and own_percent is not None:
        if percent > 50 and rules.raise_average_plus:
            percent = max(percent, own_percent)
        elif percent < 50 and rules.lower_average_minus:
            percent = min(percent, own_percent)
    return _award(percent * full_top / 100, full_top, rules)


def _award(points: Fraction, full_top: int, rules: Rules) -> Award:
    return Award(rounded(points) if rules.round_boards else points, full_top)
