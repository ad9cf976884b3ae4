"""The lines, and the matches, on which a file's own points are not ours."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from scoring.comparison.arithmetic import SLACK, step_of
from scoring.comparison.variants import Sums, line_awards
from scoring.engine import score
from scoring.game import Both, Line, LineKey, Method, Points
from scoring.match import Match
from scoring.scored import ScoredGame

Figures = tuple[float | None, float | None]  # North-South's and East-West's; None for a side with no score
_PERCENT = 0.0  # in place of a multiple of our points


class LineDifference(NamedTuple):
    line: Line
    ours: Figures  # in the file's units
    theirs: Points
    explained: bool


class MatchDifference(NamedTuple):
    match: Match
    ours: Both
    theirs: Both


class _Reading(NamedTuple):
    """Our points, in a unit that the file may use."""

    figures: Mapping[LineKey, Figures]
    leeway: float
    unit: float

    def alike(self, theirs: Mapping[LineKey, Points]) -> set[LineKey]:
        return _alike(self.figures, theirs, self.leeway)


def differing_lines(scored: ScoredGame, as_theirs: tuple[ScoredGame, Sums] | None) -> Iterator[LineDifference]:
    """`as_theirs` is the game under the other program's variants, if any were found."""
    theirs = scored.game.published_points
    if not any(map(any, theirs.values())):
        return
    step = step_of(figure for points in theirs.values() for figure in points)
    ours, leeway, unit = max(_readings(scored, Sums(), step), key=lambda reading: len(reading.alike(theirs)))
    same = _alike(ours, theirs, leeway)
    if len(same) == len(theirs):
        return
    if scored.game.method is Method.MATCHPOINTS and not as_theirs:
        # Some programs show a short board's points before they factor it, which changes no total.
        same |= _alike(_figures(scored, Sums(short="own top"), unit), theirs, leeway)
    explained = {key for reading in _readings(*as_theirs, step) for key in reading.alike(theirs)} if as_theirs else ()
    adjusted = {(extra.session, extra.entrant) for extra in scored.game.adjustments}
    for line in sorted(scored.game.lines, key=lambda line: (line.session, line.board)):
        # What a ruling gave beyond its result is in the totals.
        made_up = line.reason and any((line.session, entrant) in adjusted for entrant in line.everyone)
        if line.key in theirs and line.key not in same and not made_up:
            yield LineDifference(line, ours.get(line.key, (None, None)), theirs[line.key], line.key in explained)


def _readings(scored: ScoredGame, sums: Sums, step: float) -> Iterator[_Reading]:
    game = scored.game
    for unit in (1.0,) if game.method.in_imps else (1.0, 2.0, 0.5, _PERCENT):
        yield _Reading(_figures(scored, sums, unit), _leeway(step, unit), unit)
    if game.method is Method.CROSS_IMPS and not game.type.has_matches:
        # Some programs show a line's IMPs undivided, and divide only the totals.
        for factored in (True, False):
            undivided = replace(game, rules=replace(game.rules, cross_divisor="none", cross_factored=factored))
            yield _Reading(_figures(score(undivided), sums, 1.0), _leeway(step, 1.0), 1.0)


def differing_matches(scored: ScoredGame) -> Iterator[MatchDifference]:
    for played in scored.matches:
        home, away, theirs = played.home.vps, played.away.vps, played.match.published
        if not theirs or home is None or away is None:
            continue
        if max(abs(home - theirs[0]), abs(away - theirs[1])) > Fraction(1, 100):
            yield MatchDifference(played.match, (home, away), theirs)


def _leeway(step: float, unit: float) -> float:
    """Whole matchpoints are exact, but whole percentages are rounded, and a last decimal may be cut off."""
    if step < 0.5:
        return step + (0.005 if unit == 2 else 0) + SLACK
    return step / 2 + SLACK if unit == _PERCENT else 0.011


def _figures(scored: ScoredGame, sums: Sums, unit: float) -> dict[LineKey, Figures]:
    if scored.game.type.is_teams:
        boards = (board for match in scored.matches for board in match.boards)
        return {
            board.home_table.key: (float(board.swings[0]) * unit, float(board.swings[1]) * unit)
            for board in boards
            if board.home_table and board.swings
        }

    def figure(award: tuple[Fraction, int] | None) -> float | None:
        if award is None or (unit == _PERCENT and not award[1]):
            return None
        return float(award[0]) * (100 / award[1] if unit == _PERCENT else unit)

    return {key: (figure(ns), figure(ew)) for key, (ns, ew) in line_awards(scored, sums).items()}


def _alike(ours: Mapping[LineKey, Figures], theirs: Mapping[LineKey, Points], leeway: float) -> set[LineKey]:
    return {
        key
        for key, points in theirs.items()
        if all(abs((own or 0) - other) <= leeway for own, other in zip(ours.get(key, (0, 0)), points, strict=True))
    }
