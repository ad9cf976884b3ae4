"""Small games that use what a plain night does not."""

from dataclasses import replace
from fractions import Fraction

from scoring.game import Adjustment, Entrant, Game, Method, Stratum
from scoring.match import Match
from scoring.rules import RULE_SETS
from tests.support.games import game_of, line


def two_sections(**more):
    """Three tables each, scored apart over two boards. North-South make 100%, 50% and 0% in A; 75%, 75%, 0% in B."""
    scores = {"A": [[450, 420, 400], [140, 110, 90]], "B": [[450, 420, 400], [110, 140, 90]]}
    lines = [
        line(board, f"{section}{table}NS", f"{section}{table}EW", typed, section=section)
        for section, boards in scores.items()
        for board, results in enumerate(boards, 1)
        for table, typed in enumerate(results, 1)
    ]
    game = game_of(lines, pools={"A": "A", "B": "B"}, strata=(Stratum("X"), Stratum("Y", 500)), **more)
    entrants = [
        replace(entrant, section=entrant.id[0], stratum="X" if entrant.id[1] == "1" else "Y")
        for entrant in game.entrants
    ]
    return replace(game, entrants=tuple(entrants))


def with_entrants(game, changes):
    return replace(game, entrants=tuple(replace(entrant, **changes.get(entrant.id, {})) for entrant in game.entrants))


def penalty(pair, points, reason):
    return Adjustment(pair, -Fraction(points), reason)


def swiss_pairs(method=Method.MATCHPOINTS, boards=6):
    """One round at two tables. Pair 1 outscores pair 3 in the same direction on all but the last board."""
    numbers = tuple(range(1, boards + 1))
    lines = [
        line(board, ns, ew, 110 if (ns == 1) == (board < boards) else 90, round=1, table=table)
        for board in numbers
        for table, ns, ew in ((1, 1, 2), (2, 3, 4))
    ]
    matches = Match(1, "1", "2", numbers, tables=(1, 0)), Match(1, "3", "4", numbers, tables=(2, 0))
    entrants = tuple(Entrant(key) for key in "1234")
    return Game(entrants, tuple(lines), method=method, rules=RULE_SETS["ebu"], matches=matches)
